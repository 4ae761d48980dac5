"""Why a move is good, in a player's words. Every reason is a fact that the seat can see."""

import re
from collections.abc import Iterable

from gamenight.engine.bots import Advice
from gamenight.engine.cards import Card, pretty
from gamenight.engine.words import count, listing
from gamenight.games.hand_and_foot.bots.meld_plan import CARDS_FOR_A_TAKE, PAIR, MeldPlan
from gamenight.games.hand_and_foot.bots.tactics import (
    closing_books,
    delays_foot,
    first_take,
    only_feet_needed,
    opening,
    ranks_to_keep_clean,
)
from gamenight.games.hand_and_foot.rules.melds import (
    BOOK,
    MELD_RANKS,
    WILD_RANK,
    Melds,
    book_in_words,
    is_black_three,
    is_wild,
    meld_name,
    open_meld,
    wilds_in,
)
from gamenight.games.hand_and_foot.rules.notation import Discard, HandAndFootMove, Meld, Take
from gamenight.games.hand_and_foot.rules.scoring import points_of
from gamenight.games.hand_and_foot.rules.state import without
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

BIG_PILE = 5  # cards
FEW_CARDS = 4


def describe_move(view: HandAndFootView, move: HandAndFootMove) -> str:
    match move:
        case Take():
            return f"Take the pile with the {pretty(*view.memory.pile[-1:])}"
        case Meld(groups):
            return "Meld " + ", ".join(_describe_group(group.rank, group.cards) for group in groups)
        case Discard(card):
            return f"Discard the {pretty(card)}"
    return f"Draw {('one', 'two', 'three', 'four', 'five')[view.options.draw - 1]}"


def advice_for(view: HandAndFootView, move: HandAndFootMove) -> Advice:
    reason, kept = f"{describe_move(view, move)}: {why(view, move)}.", _why_hold_back(view, move)
    action, because = _plain_words(view, move)
    return Advice(move, f"{reason} {kept}." if kept else reason, f"{action}. {kept or because}.")


def _plain_words(view: HandAndFootView, move: HandAndFootMove) -> tuple[str, str]:
    """The move and its chief reason. The cards of a meld are left to the page, which lays them out."""
    if isinstance(move, Take):
        action, because = "Take the pile", f"it brings you {count(view.cards_under_top + 1, 'card')}"
    elif isinstance(move, Meld):
        ranks = dict.fromkeys(f"{meld_name(group.rank)}s" for group in move.groups)
        action = f"Lay down {listing(ranks) if len(ranks) < 3 else 'these cards'}"
        because = _plain_why_meld(view, move)
    elif isinstance(move, Discard):
        action, because = describe_move(view, move), re.split(r"[.,] | and ", why(view, move))[0]
    else:
        action, because = "Draw", _why_draw(view).removeprefix("you could take the pile, but ")
    return action, because[0].upper() + because[1:]


def _why_hold_back(view: HandAndFootView, move: HandAndFootMove) -> str:
    """If the move keeps naturals that could go down, or wilds that could close a book."""
    if not isinstance(move, Meld | Discard):
        return ""
    hand, melds = view.hand, view.melds[view.team]
    if isinstance(move, Meld):
        hand = without(hand, [card for group in move.groups for card in group.cards])
        melds = view.melds_after(move)
    kept = MeldPlan(view, hand, melds, all_in=True)
    naturals, books = kept.with_naturals(), closing_books(kept)
    ranks = [group.rank for group in naturals.groups]
    if not kept.opens:
        return "Wait to open, since it would take your wilds" if opening(kept) else ""
    if len(hand) <= 1 or not (ranks or books.groups):
        return ""
    just_pairs = ranks and all(len(kept.naturals(rank)) == PAIR < kept.room(rank) for rank in ranks)
    hand_to_play = any(view.hand_sizes[seat] and not view.in_foot[seat] for seat in view.teams[view.team])
    if kept.in_foot and only_feet_needed(kept) and hand_to_play and not just_pairs:
        return "Leave room on your melds for the last of your partner’s Hand"
    if (naturals if ranks else books).goes_out:
        return "Keep the rest, since laying it would end the round"
    if view.options.draw == 1 and len(hand) <= CARDS_FOR_A_TAKE + 1:
        return "Keep enough cards to take the pile with"
    if isinstance(move, Discard) and move.card[0] in ranks:
        return "It could be melded, but it is the card that you can best spare"
    if ranks:
        return f"Keep your {_plurals(ranks) if len(ranks) < 3 else 'pairs'} to take the pile with"
    meld = open_meld(melds, books.groups[0].rank)
    if meld and meld.is_clean:
        return f"Keep your wilds, since the {_plurals([meld.rank])} may still close clean"
    other_use = "for a wild book, or " if view.options.wild_book else ""
    return f"Keep your wilds {other_use}to help empty your {'Foot' if kept.in_foot else 'Hand'}"


def _plain_why_meld(view: HandAndFootView, move: Meld) -> str:
    before, after = view.melds[view.team], view.melds_after(move)
    left = len(view.hand) - sum(len(group.cards) for group in move.groups)
    if left <= 1:
        return "then you can go out" if view.in_foot[view.on_turn] else "that gets you to your Foot"
    if closed := _new_books(before, after):
        return f"that closes {'a book' if len(closed) == 1 else count(len(closed), 'book')}"
    return "that brings a book nearer" if before else "that is enough to open"


def why(view: HandAndFootView, move: HandAndFootMove) -> str:
    match move:
        case Take() | Meld():
            return _why_lay(view, move)
        case Discard(card):
            return _why_discard(view, card)
    return _why_draw(view)


def _describe_group(rank: str, cards: tuple[Card, ...]) -> str:
    if rank == WILD_RANK:
        return f"{pretty(*cards)} toward a wild book"
    return pretty(*cards) + (f" on the {meld_name(rank)}s" if all(map(is_wild, cards)) else "")


def _why_draw(view: HandAndFootView) -> str:
    start = MeldPlan.start(view)
    if view.top is None:
        return "the pile is empty"
    if is_wild(view.top) or view.top[0] == "3":
        return f"{'a wild' if is_wild(view.top) else 'a black 3'} blocks the pile"
    if take := first_take(start):
        taken = view.memory.pile[-view.cards_under_top - 1 :]
        if view.options.black_three and any(map(is_black_three, taken)):
            return f"you could take the pile, but a black 3 in it could cost you {view.options.black_three:,}"
        if delays_foot(take):
            return "you have your books, and the pile would keep you from your Foot"
        if start.in_foot and not view.short_of_going_out(start.melds):
            return "you are close to going out, and the pile would slow you down"
        return f"you could take the pile, but this keeps your {meld_name(view.top[0])}s for a later one"
    if start.takes() and start.opens:
        return f"taking the pile would put a wild on the {meld_name(view.top[0])}s, which have to stay clean"
    if start.takes():
        return f"taking the pile would not make the {view.minimum} that you need to open"
    if len(start.naturals(view.top[0])) >= 2:
        return "taking the pile would leave you too few cards to end your turn"
    return f"you have no pair of {meld_name(view.top[0])}s to take the pile with"


def _new_books(before: Melds, after: Melds) -> list[str]:
    return [
        book_in_words(meld)
        for index, meld in enumerate(after)
        if meld.is_book and not (index < len(before) and before[index].is_book)
    ]


def _ranks_known(view: HandAndFootView, seat: int) -> list[str]:
    """The rank of each natural that a seat took with the pile and still holds."""
    return [card[0] for card in view.memory.held[seat] if not is_wild(card) and card[0] != "3"]


def _plurals(ranks: Iterable[str]) -> str:
    return listing(f"{meld_name(rank)}s" for rank in sorted(set(ranks), key=MELD_RANKS.index))


def _help_for_partner(view: HandAndFootView, before: Melds, after: Melds) -> list[str]:
    started = {meld.rank for meld in after[len(before) :] if not meld.is_book}
    for seat in view.teams[view.team]:
        if seat != view.turn and not view.in_foot[seat]:
            if held := started.intersection(_ranks_known(view, seat)):
                return [f"lets your partner play their {_plurals(held)} on the way to their Foot"]
            if started and 0 < view.hand_sizes[seat] <= FEW_CARDS:
                return ["gives your partner more places to play the last of their Hand"]
    return []


def _why_lay(view: HandAndFootView, move: Meld | Take) -> str:
    before, after = view.melds[view.team], view.melds_after(move)
    own = [card for group in move.groups for card in group.cards]
    left, gains = len(view.hand) - len(own), []
    if isinstance(move, Take):
        left += view.cards_under_top
        gains.append(f"brings you {count(view.cards_under_top + 1, 'card')}")
    if not before:
        gains.append(f"opens with {sum(points_of(meld.cards) for meld in after)} (you need {view.minimum})")
    if closed := _new_books(before, after):
        gains.append(f"closes {listing(closed)}")
    if view.in_foot[view.on_turn]:
        if left <= 1:
            gains.append("leaves one card to go out with" if left else "goes out without a discard")
    elif left <= 1:
        gains.append("leaves one card to discard before your Foot" if left else "takes you into your Foot")
    gains += _help_for_partner(view, before, after)
    wild_meld = open_meld(after, WILD_RANK)
    if wild_meld and wild_meld not in before:
        goal = "the wild book that you need" if view.wild_books_needed[view.team] else "a wild book"
        gains.append(f"leaves you {count(BOOK - len(wild_meld.cards), 'wild')} short of {goal}")
    if not gains:
        grown = [meld for meld in after if meld not in before] or list(after)
        best = max(grown, key=lambda meld: len(meld.cards))
        gains.append(f"puts {points_of(own)} points on the table")
        if not best.is_book:
            gains.append(f"leaves the {meld_name(best.rank)}s {BOOK - len(best.cards)} short of a book")
    reason = f"it {listing(gains)}"
    kept_clean = ranks_to_keep_clean(MeldPlan(view, (), after))
    if wilds_in(own) and kept_clean:
        reason += f". The {_plurals(kept_clean)} stay clean"
    return reason


def _why_discard(view: HandAndFootView, card: Card) -> str:
    start = MeldPlan.start(view)
    if len(view.hand) == 1:
        return "you go out" if start.in_foot else "it is your last card, so your Foot comes next turn"
    if is_wild(card):
        only = all(map(is_wild, view.hand))
        return "you hold only wilds" if only else "nobody can take the pile while a wild lies on top"
    if card[0] == "3":
        if view.options.black_three:
            return f"it would cost {view.options.black_three:,} if you were caught with it"
        if view.pile_size >= BIG_PILE:
            return f"it blocks the next player from a pile of {view.pile_size + 1} cards"
        return "a black 3 can never be melded"
    rank, name = card[0], meld_name(card[0])
    held = len(start.naturals(rank))
    following = view.next_seat
    facts = []
    if held == 1:
        facts.append(f"it is your only {name}")
    elif held > 2:
        facts.append(f"you still keep a pair of {name}s")
    if following in view.teams[view.team]:
        return listing([*facts, "your partner plays next, so the pile is safe"])
    if view.hand_sizes[following] == 1 and not view.options.take_onto_meld:
        facts.append("the next player has too few cards to take the pile")
    elif open_meld(view.melds[following % len(view.teams)], rank) and not view.options.take_onto_meld:
        facts.append(f"the next player has {name}s on the table, so is less likely to hold a pair")
    elif any(other[0] == rank and not is_wild(other) for other in view.memory.discards[following][-3:]):
        facts.append(f"the next player has lately thrown {name}s away")
    reason = listing(facts) or "it is the card that you can best spare"
    known = _ranks_known(view, following)
    held_pairs = [other for other in known if known.count(other) >= 2 and start.naturals(other)]
    if held_pairs and rank not in held_pairs:
        reason += f". The next player took {_plurals(held_pairs)} with the pile and still has them"
    return reason
