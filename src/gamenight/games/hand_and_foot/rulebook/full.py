"""Hand and Foot's full rules."""

from gamenight.engine.rulebook import Bullet, FinePrint, Section, reading, section
from gamenight.engine.words import count
from gamenight.games.hand_and_foot.rulebook import examples, phrases
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions


def rules(options: HandAndFootOptions, players: int) -> list[Section]:
    return [
        _objective(options),
        _table(options, players),
        _deal(options),
        _cards(options),
        _turn(options),
        _melds(options),
        _books(options),
        _opening(options),
        _pile(options),
        _red_threes(options),
        _foot(),
        _going_out(options, players),
        _stock(options),
        _scoring(options),
    ]


def _objective(options: HandAndFootOptions) -> Section:
    return section(
        "Objective",
        "Collect cards of a kind, build them into books of seven, and get rid of two sets of cards: "
        "first your Hand, then your Foot. "
        f"The most points after {count(len(options.minimums), 'round')} win.",
        rule="objective",
    )


def _other_tables(options: HandAndFootOptions) -> list[str | Bullet]:
    if options.teams:
        return [
            f"There are {options.teams} teams at any table, so it takes at least {options.teams} players. "
            "The teams need not be the same size."
        ]
    return [
        "The game is written for four, but up to eight can play. Four and eight play in pairs. "
        "Two, three, five or seven each play alone.",
        reading("teams", f"Six play as {'three pairs' if options.six_as_pairs else 'two teams of three'}."),
    ]


def _table(options: HandAndFootOptions, players: int) -> Section:
    return section(
        "What you need",
        phrases.seating(options, players),
        *_other_tables(options),
        phrases.decks(options, players),
        reading(
            "decks",
            f"Use {count(options.decks, 'deck')} at any table, as long as the cards go around."
            if options.decks
            else "Use one deck more than there are players. "
            "With four, the sixth deck is optional, and the app deals five.",
        ),
        rule="table",
    )


def _deal(options: HandAndFootOptions) -> Section:
    return section(
        "The deal",
        f"Deal everyone {options.hand_size} cards for a Hand and {options.foot_size} for a Foot. "
        "Pick up your Hand, and do not look at your Foot. The cards left over are the stock.",
        reading(
            "first-discard",
            "Turn over the stock’s top card to begin the discard pile."
            if options.turned_card
            else "No card is turned over. The first discard begins the pile.",
        ),
        FinePrint(
            "If the turned card is a wild or a red 3, put it under the stock and turn another. "
            "A black 3 stays."
        )
        if options.turned_card
        else None,
        f"A game is {count(len(options.minimums), 'round')}, and play passes to the left.",
        FinePrint("Chance picks who starts. In each new round, the next player on the left does."),
        rule="deal",
    )


def _cards(options: HandAndFootOptions) -> Section:
    return section(
        "The cards",
        "Jokers and 2s are wild, and can stand in for any rank. Cards from 4 up to ace are naturals.",
        phrases.card_values(options, pictured=True),
        "A black 3 is only good for discarding: it keeps the next player from taking the pile.",
        phrases.black_threes(options),
        rule="cards",
    )


def _turn(options: HandAndFootOptions) -> Section:
    return section(
        "Your turn",
        f"First, either draw {phrases.draw(options)} from the stock or take the discard pile.",
        "Next, if you want to, lay down new melds and add to your team’s old ones.",
        "Last, put one card on the discard pile.",
        rule="turn",
    )


def _melds(options: HandAndFootOptions) -> Section:
    wild_too = ", and one wild meld," if options.wild_book else ""
    return section(
        "Melds",
        "To start a meld, lay down at least three cards of the same rank. "
        "Suits do not matter. 3s cannot be melded"
        + ("." if options.wild_book else ", and wilds cannot make a meld by themselves."),
        f"{phrases.wild_limit(options)} That holds at every stage, and when you take the pile.",
        "Three or more wilds with no naturals make a wild meld, and that limit does not apply to it. "
        "Its cards count toward opening."
        if options.wild_book
        else None,
        f"Your team can build only one meld of a rank{wild_too} at a time.",
        FinePrint("When it is a book, you may start another."),
        examples.melds(options),
        rule="melds",
    )


def _books(options: HandAndFootOptions) -> Section:
    return section(
        "Books",
        f"Seven cards turn a meld into a book. All naturals make it clean, for a bonus of "
        f"{options.clean_bonus:,}. Even one wild among naturals makes it dirty, for {options.dirty_bonus:,}.",
        f"A clean book of 7s earns {options.sevens_book:,} instead. It still counts as a clean book."
        if options.sevens_book
        else None,
        f"Seven wilds make a wild book, for {options.wild_book:,}. It is neither clean nor dirty, and it "
        "never takes another card."
        if options.wild_book
        else None,
        reading(
            "closed-books",
            "Naturals may still be added to a book. Any wilds must be among its first seven cards."
            if options.add_to_books
            else "A finished book is closed, and you cannot lay cards that would take a meld past seven. "
            "Finish the book, and keep the others or start a new meld with them.",
        ),
        FinePrint(
            "With no open meld of their rank, one or two naturals go on your latest book of it. "
            "Three or more laid together start a new meld."
        )
        if options.add_to_books
        else FinePrint(
            "Taking the pile is the one exception: its three cards may make a book of eight or nine."
        ),
        examples.books(options),
        rule="books",
    )


def _opening(options: HandAndFootOptions) -> Section:
    return section(
        "Opening",
        "In each round, the first cards that your team lays down have to reach a minimum.",
        phrases.minimums(options),
        reading(
            "opening",
            "One player must reach the minimum in one go, with one meld or several. Only the cards count, "
            "not a book’s bonus. If you take the pile, its top card counts, but not the cards beneath it.",
        ),
        examples.opening(options),
        rule="opening",
    )


def _pile(options: HandAndFootOptions) -> Section:
    whole = options.pile_taken == "whole"
    return section(
        "Taking the pile",
        "You can take the pile instead of drawing if you hold two naturals of the same rank as its top card.",
        "If the pile is not frozen, you can also take it just by putting its top card on your open meld of "
        "that rank."
        if options.take_onto_meld
        else None,
        "It cannot be taken while a wild or a black 3 is on top.",
        reading(
            "pile",
            "Meld the top card right away, with the cards that matched it. Then "
            + (
                "all the other cards of the pile go into your hand."
                if whole
                else "the next six cards go into your hand, or as many as there are. Any others stay."
            ),
        ),
        FinePrint(
            "There is always room for the top card and the two that took it, even if your meld then makes "
            "a book of eight or nine."
            + ("" if options.add_to_books else " Any other take must stop at seven.")
        ),
        FinePrint("You get the cards under the top one only after laying down."),
        reading("freezing", _freezing(options)),
        FinePrint("The pile stays frozen for as long as a wild is in it."),
        examples.take(options),
        rule="pile",
    )


def _freezing(options: HandAndFootOptions) -> str:
    if options.take_with_wild:
        then = "Any other can also be taken with one natural and a wild."
    elif options.take_onto_meld:
        then = "A natural and a wild never take the pile, frozen or not."
    else:
        then = "The same goes for any pile, so once the wild is covered, a freeze changes nothing."
    return f"Discarding a wild freezes the pile. Only two matching naturals can take a frozen pile. {then}"


def _red_threes(options: HandAndFootOptions) -> Section:
    return section(
        "Red 3s",
        reading("red-threes", phrases.red_threes(options)),
        "You never hold a red 3. Put it face up in front of your team, and draw a card in its place.",
        FinePrint(
            "After the deal, players replace theirs in turn, beginning with whoever starts. Red 3s in a Foot "
            "wait until it is picked up. If the new card is another red 3, replace that too."
        ),
        rule="red-threes",
    )


def _foot() -> Section:
    return section(
        "Your Foot",
        "If you meld away all of your Hand, take up your Foot and continue with the same turn.",
        FinePrint(
            "After you take the pile, you move on to your Foot only if the pile left you with no cards."
        ),
        "If the last card of your Hand is your discard, take up your Foot at the start of your next turn, "
        "before you draw.",
        FinePrint("While your Foot waits for your next turn, you do not yet count as being in your Foot."),
        rule="foot",
    )


def _going_out(options: HandAndFootOptions, players: int) -> Section:
    fewer = "One, or none," if options.out_without_discard else "One"
    return section(
        "Going out",
        "Get rid of the final card of your Foot and you have gone out, which ends the round. "
        + (
            "You may discard it, meld it, or use it to take the pile if that leaves you with no card."
            if options.out_without_discard
            else "It has to be a discard, and never a meld."
        ),
        FinePrint(
            "In your Foot, you must have two cards left after melding or taking the pile: one to discard "
            f"and one to hold. {fewer} is enough only if you can go out, "
            "counting any books that you just made."
        ),
        phrases.no_asking(options, players),
        phrases.books_to_go_out(options),
        reading("spare-clean", "A spare clean book is no substitute for a dirty one.")
        if options.dirty_books
        else None,
        reading("feet", phrases.feet_to_go_out(options, players)),
        rule="going-out",
    )


def _stock(options: HandAndFootOptions) -> Section:
    return section(
        "When the stock runs out",
        reading(
            "stock",
            "If the stock runs out, leave the pile’s top card and shuffle the others into a new stock. "
            "If there are no others, the round is over, and nobody gets the going-out bonus."
            if options.reshuffle
            else "If the stock runs out, the round is over, and nobody gets the going-out bonus.",
        ),
        FinePrint(
            "The stock has run out if it is empty as a turn begins, or when a card must be drawn. "
            "A card just "
            "drawn counts against its holder. A turn checks the stock before a waiting Foot is picked up. If "
            "that Foot’s red 3s then use up the stock, its owner can still take the pile."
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
        FinePrint("Teams that tie for the top total share the win."),
        rule="scoring",
    )
