from gamenight.rulebook.bid import full, one_page
from gamenight.rulebook.contract import GameRulebook

RULEBOOK = GameRulebook(
    full=full.rules,
    summary=one_page.summary,
    reference=one_page.reference,
    sheet=one_page.score_sheet,
    option_groups={
        "The deals": ("max_cards", "start_low", "down_and_up", "trump"),
        "Bidding and scoring": (
            "dealer_restriction",
            "bonus",
            "made_trick_points",
            "missed_trick_points",
            "miss_penalty",
        ),
    },
)
