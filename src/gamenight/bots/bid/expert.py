"""The strongest player: it searches likely deals for the move with the best chance to win the game."""

from gamenight.bots.advice import Advice
from gamenight.bots.bid.blunders import sensible_bids, sensible_cards
from gamenight.bots.bid.imagination import Choice
from gamenight.bots.bid.outlook import Outlook
from gamenight.bots.bid.reasons import card_reason, move_words, percent
from gamenight.bots.bid.search import CLEARLY, Trial, lead, race
from gamenight.games.bid.notation import Bid, Play
from gamenight.games.cards import Card, Cards, height, pretty

WORK = 500_000  # moves imagined for one decision
ENDGAME = 2  # the last rounds, where giving up a bid to spoil another can be right
WORTH_A_SACRIFICE = 0.02  # in chance to win
HALF_HEARTED = 0.5  # a bid that scores less than this share of the best one's points is a sacrifice
NOTICEABLE = 0.03  # in the chance of making a bid


def advise(outlook: Outlook, seed: int, work: int = WORK) -> Advice:
    view = outlook.view
    if len(view.playable) == 1:
        return Advice(Play(view.playable[0]), card_reason(outlook, view.playable[0]))
    best, *rest = ranked(outlook, seed, work)
    return Advice(best.choice, explain(outlook, best, max(rest, key=_points, default=None)))


def ranked(outlook: Outlook, seed: int, work: int) -> list[Trial]:
    """The moves worth a thought, with the expert's choice first."""
    view = outlook.view
    endgame = len(view.schedule) - view.round <= ENDGAME and max(view.scores) > min(view.scores)
    if view.phase == "bid":
        # A second bid is quoted in the reason, so it gets as long a trial.
        trials = race(outlook, [Bid(bid) for bid in sensible_bids(outlook)], seed, work, keep=2)
        enough = HALF_HEARTED * max(map(_points, trials))
        sound = next(trial for trial in trials if trial.mean_points >= enough)
    else:
        sensible = _one_of_each_run(outlook, sensible_cards(outlook))
        doubtful = tuple(card for card in view.playable if endgame and card not in sensible_cards(outlook))
        cards = sensible + _one_of_each_run(outlook, doubtful)
        trials = race(outlook, [Play(card) for card in cards], seed, work)
        sound = next(trial for trial in trials if trial.choice in [Play(card) for card in sensible])
    gain, error = lead(trials[0].worths, sound.worths)
    if not endgame or gain < WORTH_A_SACRIFICE + CLEARLY * error:
        trials.sort(key=lambda trial: trial is not sound)
    return trials


def _points(trial: Trial) -> float:
    return trial.mean_points


def _one_of_each_run(outlook: Outlook, cards: Cards) -> Cards:
    """Cards with nothing live between them play alike. The one chosen is the one a person would expect."""
    ducking = outlook.need <= 0 and bool(outlook.view.trick.cards)
    leading_for_tricks = outlook.need > 0 and not outlook.view.trick.cards
    runs: dict[tuple[str, int, bool], Card] = {}
    for card in sorted(cards, key=height, reverse=ducking or leading_for_tricks):
        runs.setdefault((card[1], outlook.above(card), outlook.goes_ahead(card)), card)
    return tuple(runs.values())


def explain(outlook: Outlook, best: Trial, other: Trial | None = None) -> str:
    choice, made = best.choice, best.chance_made(outlook.seat)
    if isinstance(choice, Bid):
        reason = f"Bid {choice.tricks}: you make it {percent(made, 'about ')} of the time."
    else:
        reason = card_reason(outlook, choice.card)
        if outlook.can_make_bid:
            reason += f" You make your bid {percent(made, 'about ')} of the time."
    if other is None:
        return reason
    if isinstance(choice, Bid) or outlook.can_make_bid:
        reason += f" {_short(outlook, other.choice)}: {percent(other.chance_made(outlook.seat))}."
    return reason + _beyond_the_bid(outlook, best, other)


def _short(outlook: Outlook, choice: Choice) -> str:
    return move_words(outlook, choice) if isinstance(choice, Bid) else f"With {pretty(choice.card)}"


def _beyond_the_bid(outlook: Outlook, best: Trial, other: Trial) -> str:
    """Why a move is better when it is no likelier to make the bid."""
    scores, edge = outlook.view.scores, best.chance_made(outlook.seat) - other.chance_made(outlook.seat)
    if edge > NOTICEABLE:
        return ""
    rival = max(outlook.others, key=lambda seat: other.chance_made(seat) - best.chance_made(seat))
    before, after = other.chance_made(rival), best.chance_made(rival)
    if before - after > NOTICEABLE:
        whose = "another player's"
        if max(scores[seat] for seat in outlook.others) == scores[rival] > min(scores):
            whose = "the leader's" if scores[rival] >= scores[outlook.seat] else "your nearest rival's"
        return f" It also cuts {whose} chance of making their bid from {before:.0%} to {after:.0%}."
    if edge > -0.005:
        return ""
    if lead(best.points, other.points)[0] > 0:
        return " But it scores more on average."
    return " But it gives you the better chance to win the game."
