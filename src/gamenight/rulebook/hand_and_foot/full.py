"""Hand and Foot's full rules."""

from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.words import count
from gamenight.rulebook.blocks import Section, reading, section
from gamenight.rulebook.hand_and_foot import examples, phrases


def rules(options: HandAndFootOptions, players: int) -> list[Section]:
    return [
        _table(options, players),
        _deal(options),
        _cards(),
        _turn(),
        _melds(),
        _books(options),
        _opening(options),
        _pile(options),
        _red_threes(options),
        _foot(),
        _going_out(options, players),
        _stock(options),
        _scoring(options),
    ]


def _table(options: HandAndFootOptions, players: int) -> Section:
    six = "three pairs" if options.six_as_pairs else "two teams of three"
    return section(
        "Getting started",
        "Collect cards of a kind, build them into books of seven, and get rid of two sets of cards: "
        "first your Hand, then your Foot.",
        phrases.seating(options, players),
        reading(
            f"Four people make two pairs, and six make {six}. At a table of two, three or five, "
            "each player is a team of one.",
            "six_as_pairs",
        ),
        phrases.decks(options, players),
        reading(
            "Your rules use that many at any table that they can deal to."
            if options.decks
            else "The number of decks is always the number of players plus one.",
            "decks",
        ),
        rule="table",
    )


def _deal(options: HandAndFootOptions) -> Section:
    return section(
        "The deal",
        f"Deal everyone {options.hand_size} cards for a Hand and {options.foot_size} for a Foot. "
        "Pick up your Hand, and do not look at your Foot. The cards left over are the stock.",
        reading(
            "Turn over the stock’s top card to begin the discard pile. If it is a wild or a red 3, put it "
            "under the stock and turn another. A black 3 stays."
            if options.turned_card
            else "No card is turned over. The first discard begins the pile.",
            "turned_card",
        ),
        f"A game is {count(len(options.minimums), 'round')}, and play passes to the left.",
        reading("Chance picks who starts. In each new round, the next player on the left does."),
        rule="deal",
    )


def _cards() -> Section:
    return section(
        "The cards",
        "Jokers and 2s are wild, and can stand in for any rank. Cards from 4 up to ace are naturals.",
        phrases.card_values(pictured=True),
        "A black 3 is only good for discarding: it keeps the next player from taking the pile.",
        rule="cards",
    )


def _turn() -> Section:
    return section(
        "Your turn",
        "First, either draw two cards from the stock or take the discard pile.",
        "Next, if you want to, lay down new melds and add to your team’s old ones.",
        "Last, put one card on the discard pile.",
        rule="turn",
    )


def _melds() -> Section:
    return section(
        "Melds",
        "To start a meld, lay down at least three cards of the same rank. Suits do not matter. "
        "3s cannot be melded, and wilds cannot make a meld by themselves.",
        "Up to half of a meld may be wilds, and no more, at every stage.",
        reading(
            "Your team can build only one meld of a rank at a time. When it is a book, you may start another."
        ),
        examples.melds(),
        rule="melds",
    )


def _books(options: HandAndFootOptions) -> Section:
    return section(
        "Books",
        f"Seven cards turn a meld into a book. All naturals make it clean, for a bonus of "
        f"{options.clean_bonus:,}. Even one wild makes it dirty, for {options.dirty_bonus:,}.",
        reading(
            "Naturals may still be added to a book. Any wilds must be among its first seven cards."
            if options.add_to_books
            else "A finished book is closed, and you cannot lay cards that would take a meld past seven. "
            "Finish the book, and keep the others or start a new meld with them.",
            "add_to_books",
        ),
        "With no open meld of their rank, one or two naturals go on your latest book of it. "
        "Three or more laid together start a new meld."
        if options.add_to_books
        else None,
        examples.books(options),
        rule="books",
    )


def _opening(options: HandAndFootOptions) -> Section:
    return section(
        "Opening",
        "In each round, the first cards that your team lays down have to reach a minimum.",
        phrases.minimums(options),
        reading(
            "One player must reach it in one go, with one meld or several. Add up only the cards: "
            "a book’s bonus does not help."
        ),
        examples.opening(options),
        rule="opening",
    )


def _pile(options: HandAndFootOptions) -> Section:
    easier = phrases.easier_takes(options)
    whole = options.pile_taken == "whole"
    return section(
        "Taking the pile",
        "You can take the pile instead of drawing if you hold two naturals of the same rank as its top card.",
        easier,
        "It cannot be taken while a wild or a black 3 is on top.",
        reading(
            "Meld the top card right away, with the cards that matched it. Then "
            + (
                "all the other cards of the pile go into your hand."
                if whole
                else "the next six cards go into your hand, or as many as there are. Any others stay."
            ),
            "pile_taken",
        ),
        reading(
            "There is always room for the top card and the two that took it, even if your meld then makes "
            "a book of eight or nine."
            + ("" if options.add_to_books else " Any other take must stop at seven.")
        ),
        reading(
            "You may open by taking the pile. The top card counts toward the minimum, but the cards beneath "
            "it do not: you get them only after laying down."
        ),
        "Discarding a wild freezes the pile, and it stays frozen for as long as a wild is in it.",
        reading(
            "A frozen pile can only be taken with two matching naturals."
            if easier
            else "A frozen pile needs two matching naturals. Here every pile does, so the freeze is shown "
            "but makes no further difference.",
            "take_with_wild",
        ),
        examples.take(options),
        rule="pile",
    )


def _red_threes(options: HandAndFootOptions) -> Section:
    return section(
        "Red 3s",
        "You never hold a red 3. Put it face up in front of your team, and draw a card in its place.",
        reading(phrases.red_threes(options), "red_three_only_if_caught"),
        reading(
            "After the deal, players replace theirs in turn, beginning with whoever starts. Red 3s in a Foot "
            "wait until it is picked up. If the new card is another red 3, replace that too."
        ),
        rule="red-threes",
    )


def _foot() -> Section:
    return section(
        "Your Foot",
        "If you meld away all of your Hand, take up your Foot and continue with the same turn.",
        "If the last card of your Hand is your discard, take up your Foot at the start of your next turn, "
        "before you draw.",
        reading("While it waits there, you do not yet count as being in your Foot."),
        reading("After you take the pile, you move on to your Foot only if the pile left you with no cards."),
        rule="foot",
    )


def _going_out(options: HandAndFootOptions, players: int) -> Section:
    return section(
        "Going out",
        "Discard the final card of your Foot and you have gone out, which ends the round. It has to be a "
        "discard, and never a meld."
        + (" You need no permission from your team." if phrases.in_teams(options, players) else ""),
        phrases.books_to_go_out(options),
        reading("A spare clean book is no substitute for a dirty one.") if options.dirty_books else None,
        reading(phrases.feet_to_go_out(options, players), "in_their_foot"),
        reading(
            "In your Foot, you must have two cards left after melding or taking the pile: one to discard "
            "and one to hold. One is enough only if you can go out, counting any books that you just made."
        ),
        rule="going-out",
    )


def _stock(options: HandAndFootOptions) -> Section:
    when = "If the stock is empty as a turn begins, or when a card must be drawn, "
    return section(
        "When the stock runs out",
        reading(
            f"{when}leave the pile’s top card and shuffle the others into a new stock. If there are no "
            "others, the round is over."
            if options.reshuffle
            else f"{when}the round is over.",
            "reshuffle",
        ),
        "Nobody gets the going-out bonus for such a round, and a card just drawn counts against its holder.",
        reading(
            "A turn checks the stock before a waiting Foot is picked up. If that Foot’s red 3s then use up "
            "the stock, its owner can still take the pile."
        ),
        rule="stock",
    )


def _scoring(options: HandAndFootOptions) -> Section:
    return section(
        "Scoring and winning",
        "Every team counts up after each round, whoever went out.",
        phrases.round_score(options),
        examples.counted_round(options),
        "After the final round, the top total wins.",
        reading("Teams that tie for the top total share the win."),
        rule="scoring",
    )
