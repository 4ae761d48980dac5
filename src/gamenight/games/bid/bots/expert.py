"""The expert: the move with the best chance to win the game, by Monte Carlo search over likely deals."""

from gamenight.bots.estimates import with_estimate_note
from gamenight.engine.bots import Advice
from gamenight.engine.cards import Card, Cards, height, pretty
from gamenight.engine.words import percent, sampled_chance_words
from gamenight.games.bid.bots.blunders import sensible_bids, sensible_cards
from gamenight.games.bid.bots.explain import card_reason, describe_move, plain_words, why_estimated
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.bots.search import SIGNIFICANT_Z, BidOrPlay, MoveStats, paired_difference, race_moves
from gamenight.games.bid.rules.notation import Bid, Play

WORK = 500_000  # simulated moves for one decision
ENDGAME_ROUNDS = 2  # in these last rounds, giving up a bid to spoil another can be right
MIN_SACRIFICE_GAIN = 0.02  # in chance to win
SACRIFICE_SHARE = 0.5  # a bid that scores less than this share of the best one's points is a sacrifice
CLOSE = 0.25  # points, between the best two moves
NOTICEABLE_GAP = 0.03  # in the chance of making a bid


def advise(knowledge: SeatKnowledge, seed: int, work: int = WORK) -> Advice:
    view = knowledge.view
    if len(view.playable) == 1:
        return Advice(Play(view.playable[0]), card_reason(knowledge, view.playable[0]))
    best, *rest = rank_moves(knowledge, seed, work)
    other = max(rest, key=_points, default=None)
    reason = search_reason(knowledge, best, other)
    close = other is not None and abs(best.mean_points - other.mean_points) < CLOSE
    return Advice(
        best.move,
        with_estimate_note(reason, why_estimated(view.options, no_trump=not view.trump)),
        plain_words(knowledge, best.move, close),
    )


def rank_moves(knowledge: SeatKnowledge, seed: int, work: int) -> list[MoveStats]:
    """The moves that were searched, with the expert's choice first."""
    view = knowledge.view
    endgame = len(view.schedule) - view.round <= ENDGAME_ROUNDS and max(view.scores) > min(view.scores)
    if view.phase == "bid":
        # The reason quotes a second bid, so that one gets as many playouts.
        results = race_moves(knowledge, [Bid(bid) for bid in sensible_bids(knowledge)], seed, work, keep=2)
        most = max(map(_points, results))  # below 0 if every bid is likely to lose points
        enough = most - (1 - SACRIFICE_SHARE) * abs(most)
        best_ordinary = next(stats for stats in results if stats.mean_points >= enough)
    else:
        sensible = _one_of_each_run(knowledge, sensible_cards(knowledge))
        sacrifices = tuple(
            card for card in view.playable if endgame and card not in sensible_cards(knowledge)
        )
        cards = sensible + _one_of_each_run(knowledge, sacrifices)
        results = race_moves(knowledge, [Play(card) for card in cards], seed, work)
        best_ordinary = next(stats for stats in results if stats.move in [Play(card) for card in sensible])
    gain, error = paired_difference(results[0].utilities, best_ordinary.utilities)
    if not endgame or gain < MIN_SACRIFICE_GAIN + SIGNIFICANT_Z * error:
        results.sort(key=lambda stats: stats is not best_ordinary)
    return results


def _points(stats: MoveStats) -> float:
    return stats.mean_points


def _one_of_each_run(knowledge: SeatKnowledge, cards: Cards) -> Cards:
    """Cards with no unplayed card between them are equivalent. Keep the one that a person would expect."""
    ducking = knowledge.tricks_needed <= 0 and bool(knowledge.view.trick.cards)
    leading_for_tricks = knowledge.tricks_needed > 0 and not knowledge.view.trick.cards
    runs: dict[tuple[str, int, bool], Card] = {}
    for card in sorted(cards, key=height, reverse=ducking or leading_for_tricks):
        runs.setdefault((card[1], knowledge.unseen_above(card), knowledge.beats_trick(card)), card)
    return tuple(runs.values())


def search_reason(knowledge: SeatKnowledge, best: MoveStats, other: MoveStats | None = None) -> str:
    move, made = best.move, best.chance_made(knowledge.seat)
    if isinstance(move, Bid):
        reason = f"Bid {move.tricks}: you make it {sampled_chance_words(made, 'about ')} of the time."
    else:
        reason = card_reason(knowledge, move.card)
        if knowledge.can_make_bid:
            reason += f" You make your bid {sampled_chance_words(made, 'about ')} of the time."
    if other is None:
        return reason
    if isinstance(move, Bid) or knowledge.can_make_bid:
        otherwise = sampled_chance_words(other.chance_made(knowledge.seat))
        reason += f" {_describe_alternative(knowledge, other.move)}: {otherwise}."
    return reason + _other_benefit(knowledge, best, other)


def _describe_alternative(knowledge: SeatKnowledge, move: BidOrPlay) -> str:
    return describe_move(knowledge, move) if isinstance(move, Bid) else f"With {pretty(move.card)}"


def _other_benefit(knowledge: SeatKnowledge, best: MoveStats, other: MoveStats) -> str:
    """Why a move is better when it is no likelier to make the bid."""
    scores, edge = knowledge.view.scores, best.chance_made(knowledge.seat) - other.chance_made(knowledge.seat)
    if edge > NOTICEABLE_GAP:
        return ""
    opponent = max(knowledge.others, key=lambda seat: other.chance_made(seat) - best.chance_made(seat))
    before, after = other.chance_made(opponent), best.chance_made(opponent)
    if before - after > NOTICEABLE_GAP:
        whose = "another player's"
        if max(scores[seat] for seat in knowledge.others) == scores[opponent] > min(scores):
            whose = "the leader's" if scores[opponent] >= scores[knowledge.seat] else "your nearest rival's"
        return f" It also cuts {whose} chance of making their bid from {percent(before)} to {percent(after)}."
    if edge > -0.005:
        return ""
    if paired_difference(best.points, other.points)[0] > 0:
        return " But it scores more on average."
    return " But it gives you the better chance to win the game."
