from gamenight.engine.rulebook import GameRulebook, Reading, StartingPoint
from gamenight.games.bid.rulebook import full, one_page

RULEBOOK = GameRulebook(
    full=full.rules,
    summary=one_page.summary,
    reference=one_page.reference,
    sheet=one_page.score_sheet,
    readings={
        "largest-deal": Reading("The largest deal", "max_cards", (None, 7)),
        "dealer": Reading("The dealer’s bid", "dealer_restriction", ("always", "not_one_card", "never")),
        "ties": Reading("A tie"),
    },
    leading_options=("max_cards", "start_low", "down_and_up", "trump", "dealer_restriction"),
    option_groups={"Scoring": ("bonus", "made_trick_points", "missed_trick_points", "miss_penalty")},
    starting_points={
        "up-and-down": StartingPoint(
            "Oh Hell, up and down",
            "From one card up to the largest deal, and back down to one.",
            {"start_low": True, "down_and_up": True},
        ),
        "every-trick": StartingPoint(
            "Oh Hell, every trick counts",
            "Down to one card and up again. Each trick scores 1, even when the bid is missed.",
            {"down_and_up": True, "missed_trick_points": 1},
        ),
        "rotating": StartingPoint(
            "Trumps in turn",
            "Seven cards down to one, with spades, hearts, diamonds, clubs and no trump in turn.",
            {"max_cards": 7, "trump": "rotating"},
        ),
        "penalties": StartingPoint(
            "A miss costs you",
            "A made bid scores 20, and 10 a trick. A miss loses 10 for each trick over or under.",
            {"bonus": 20, "made_trick_points": 10, "miss_penalty": 10},
        ),
    },
    other_names={"dealer": ("hook", "screw the dealer"), "play": ("follow suit", "lead", "renege", "revoke")},
    example_search="trump",
)
