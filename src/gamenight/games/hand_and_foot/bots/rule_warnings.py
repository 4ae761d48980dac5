"""Rules under which going out is hard or impossible."""

from gamenight.games.hand_and_foot.rules.melds import BOOK, wilds_in
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions


def stall_warnings(options: HandAndFootOptions) -> list[str]:
    warnings = []
    if options.draw == 1 and options.reshuffle:
        warnings.append(
            "With one card drawn and one discarded, a reshuffled stock never runs out, so a round in which "
            "nobody can go out would never end. Draw two, or do not reshuffle."
        )
    players = options.teams or options.table_sizes[0]
    needed, wilds = BOOK * options.wild_books + options.dirty_books, wilds_in(options.full_decks(players))
    if options.wild_books and 2 * needed > wilds:
        warnings.append(
            f"Going out takes at least {needed} wilds, and the decks for {players} players hold {wilds}, so "
            f"{'nobody could' if needed > wilds else 'a team would seldom'} go out at that table. "
            "Ask for fewer wild books, or use more decks."
        )
    return warnings
