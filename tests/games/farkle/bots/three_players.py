"""Farkle for three, solved by backward induction, as the yardstick for the estimate. It also solves two.

Each player plays for their own chance, so every position holds everyone's chances, by place: 0 is on turn.
The result is an equilibrium, but for positions whose best replies go round in a circle. Scores are in steps,
and the lead is capped as in the two-player solver.
Time grows with the cube of the target, and with High Stakes memory grows with its fourth power.
"""

from itertools import product

import numpy as np

from gamenight.bots.compiler import compiled
from gamenight.games.farkle.bots.last_round import CatchUpTurn
from gamenight.games.farkle.bots.solution import SolvedTurn, game_size
from gamenight.games.farkle.bots.turn import DICE_COUNTS, farkle_risk, keep_sets

FARKLES = 3  # after the three places' chances, a value holds the chance that the turn farkles
BARRED = -1  # the chance of a bank that the rules forbid
TOLERANCE = 1e-8
MOST_PASSES = 12  # `unsettled` is the most that any chance still moved in its last pass


def keep_table(options, step):
    scoring = [
        [(sorted(keeps, key=lambda keep: -keep[1]), p) for keeps, p in keep_sets(options, n).items() if keeps]
        for n in DICE_COUNTS
    ]
    sets = [each for for_dice in scoring for each in for_dice]
    return (
        np.cumsum([0, 0, *map(len, scoring)]).astype(np.uint32),
        np.cumsum([0, *(len(keeps) for keeps, _ in sets)]).astype(np.uint32),
        np.array([chance for _, chance in sets]),
        np.array([gain // step * 7 + left for keeps, _ in sets for left, gain in keeps], np.uint32),
        np.array([1.0, *(farkle_risk(options, dice) for dice in DICE_COUNTS)]),
    )


@compiled(fastmath=False)
def sweep(table, banks, farkle):
    """The value of rolling on, by [turn total, dice, place]. The last row stands for every larger total."""
    first_set, first_keep, chances, offsets, risks = table
    top = row = len(banks) - 1
    rolls, best = np.zeros((top + 1, 7, 4)), np.zeros(((top + 1) * 7 + offsets.max() + 1, 4))
    own = np.zeros(len(best))
    while row >= 0:
        onward, onward_own, moved = best[row * 7 :], own[row * 7 :], 0.0
        for dice in range(1, 7):
            risk = risks[dice]
            first, second, third, farkles = risk * farkle[0], risk * farkle[1], risk * farkle[2], risk
            for keeps in range(first_set[dice], first_set[dice + 1]):
                kept, most = offsets[0], -1.0
                for keep in range(first_keep[keeps], first_keep[keeps + 1]):
                    cell = offsets[keep] if row < top else np.uint32(offsets[keep] % 7)
                    if onward_own[cell] > most:
                        kept, most = cell, onward_own[cell]
                first += chances[keeps] * most
                second += chances[keeps] * onward[kept, 1]
                third += chances[keeps] * onward[kept, 2]
                farkles += chances[keeps] * onward[kept, FARKLES]
            stops = banks[row, dice, 0] >= first
            for place, rolled in enumerate((first, second, third, farkles)):
                value = rolled if not stops else banks[row, dice, place] if place < FARKLES else 0.0
                moved += abs(value - onward[dice, place])
                rolls[row, dice, place], onward[dice, place] = rolled, value
            onward_own[dice] = onward[dice, 0]
        if row == top:
            if moved > 1e-12:
                continue
            for cell in range((top + 1) * 7, len(best)):
                own[cell] = own[cell - 7]
                for place in range(4):
                    best[cell, place] = best[cell - 7, place]
        row -= 1
    return rolls


class SmallGame:
    def __init__(self, options, players):
        if options.three_farkles or players not in (2, 3):
            raise ValueError("This solves two or three players, without a cost for three farkles.")
        self.options, self.players, self.size = options, players, game_size(options)
        target = self.size.target
        self.highest = max(target + self.size.lead_cap, target + self.size.minimum)
        self.table = keep_table(options, self.size.step)
        # Indexes that turn chances by the next player's places into chances by this player's.
        self.back = np.array([2, 0, 1] if players == 3 else [1, 0, 2])
        self.last_turns = {tied: self._last_turn(tied) for tied in (0, 1, 2)}
        self.closings = {}
        self.fresh = np.zeros((*[target] * players, 3))
        # By [the others' scores, then the banker's score before and after as one index, dice - 1, place].
        banks = target * (target + 1) // 2 * options.high_stakes
        self.taken = np.zeros((*[target] * (players - 1), banks, 5, 3), np.float32)
        self.unsettled = 0.0
        possible = [0, *range(max(1, self.size.minimum), target)]
        for scores in sorted(product(possible, repeat=players), key=sum, reverse=True):
            cycle = [scores[place:] + scores[:place] for place in range(players)]
            if scores == min(cycle):
                self._solve_cycle(cycle)

    def turn(self, position):
        """The values for the player on turn."""
        if position.chasers == ():
            return CatchUpTurn(self.options, position.deficit)
        scores = tuple(score // self.size.step for score in position.scores)
        if position.chasers is None:
            banks, farkle = self.banks(scores), self.fresh[scores[1:] + scores[:1]][self.back]
        else:
            banks, farkle = self._chase(*scores)
        rolls = sweep(self.table, banks, farkle)
        return SolvedTurn(self.size.step, banks[..., 0].clip(0), rolls[..., 0])

    def _least(self, score):
        return self.size.minimum if score == 0 or self.options.minimum_every_turn else 0

    def _offers(self, others):
        return self.options.high_stakes and (all(others) or not self.size.minimum)

    def _legal(self, banks, least):
        banks[: max(1, least), :, 0] = BARRED
        if self.options.must_roll_hot_dice:
            banks[:, 6, 0] = BARRED
        return banks

    def _last_turn(self, tied):
        """The chance in the game's last turn, by [deficit + 1, dice], where a tie is with so many others."""
        banks = np.zeros((2 * self.highest + 2, 7, 3))
        banks[-2:, :, 0] = [[1 / (1 + tied) if tied else 0], [1]]
        banks[:-2, :, 0] = BARRED
        return sweep(self.table, self._legal(banks, 0), np.zeros(3))[::-1, :, 0]

    def _last_chance(self, score, lead, stakes, leaders=1):
        """The last player's chance, by [case, dice left], against each `lead` with those `stakes` banked."""
        table, least = self.last_turns[leaders * (self.options.ties == "shared")], self._least(score)
        deficits = np.minimum(lead - score, len(table) - 2)
        fresh = np.where(deficits < least, self.last_turns[0][least, 6], table[deficits + 1, 6])
        chances = np.repeat(fresh[:, None], 7, axis=1)
        if stakes is not None:
            np.maximum(chances[:, :6], table[(deficits - stakes + 1).clip(0), :6], out=chances[:, :6])
        return chances

    def _chase(self, own, last, closer):
        """Of three players, the first chaser's banks and farkle. A bank that trails is never best."""
        points = np.arange(max(self.highest, closer + 1) + 1 - own)
        stakes, level = points if self._offers([last]) else None, closer - own
        passed = self._last_chance(last, np.maximum(own + points, closer), stakes)
        banks = np.stack([1 - passed, passed, np.zeros_like(passed)], axis=2)
        banks[: level + 1, :, 0] = BARRED
        if self.options.ties == "shared":
            tie = self._last_chance(last, np.array([closer]), None if stakes is None else level, 2)[0]
            banks[level] = np.stack([(1 - tie) / 2, tie, (1 - tie) / 2], axis=1)
        after_farkle = self._last_chance(last, np.array([closer]), None)[0, 6]
        return self._legal(banks, self._least(own)), np.array([0, after_farkle, 1 - after_farkle])

    def _closing(self, own, others):
        """The value of each bank that reaches the target."""
        target, totals = self.size.target, np.arange(self.size.target, self.highest + 1)
        if not self.options.last_round:
            return np.array([1.0, 0, 0])
        if self.players == 2:
            passed = self._last_chance(others[0], totals, totals - own if self._offers(others) else None)
            return np.stack([1 - passed, passed, np.zeros_like(passed)], axis=2)
        # Only differences count in the last round, and who is in.
        shift = max(0, min(others) - 1)
        first, last = (score - shift for score in others)
        if (first, last) not in self.closings:
            self.closings[first, last] = self._first_replies(first, last)
        replies = self.closings[first, last]
        return replies[totals - shift, min(own - shift + target, replies.shape[1] - 1)]

    def _first_replies(self, first, last):
        """By [the closer's total, their score before + target, dice left, place from the closer]."""
        target, offers = self.size.target, self._offers([first, last])
        before = np.arange(-target, target)
        replies = np.zeros((self.highest + 1, len(before) if offers else 1, 7, 3), np.float32)
        for closer in range(max(first, last) + 1, self.highest + 1):
            rolls = sweep(self.table, *self._chase(first, last, closer))[..., self.back]
            replies[closer] = rolls[0, 6]
            if offers:
                taken = rolls[(closer - before).clip(0, len(rolls) - 1), :6]
                np.copyto(replies[closer, :, :6], taken, where=taken[..., 1:2] > rolls[0, 6, 1])
        return replies

    def banks(self, scores):
        """The value of banking before the last round, by [turn total, dice left, place]."""
        own, others, target = scores[0], scores[1:], self.size.target
        banks, totals = np.empty((self.highest + 1 - own, 7, 3)), np.arange(own, target)
        banks[: len(totals)] = self.fresh[others][own:, None, self.back]
        if self._offers(others):
            banks[: len(totals), 1:6] = self.taken[others][totals * (totals + 1) // 2 + own]
        banks[len(totals) :] = self._closing(own, others)
        return self._legal(banks, self._least(own))

    def _solve_cycle(self, cycle):
        """A farkle leads from each of these to the next. Their values are found by policy iteration."""
        banks, players = [self.banks(scores) for scores in cycle], self.players
        # The first guess at a farkle is the smallest bank.
        farkles = np.array([self.fresh[s[1:]][min(s[0] + 1, self.size.target - 1), self.back] for s in cycle])
        for _ in range(MOST_PASSES):
            rolls = [sweep(self.table, *each) for each in zip(banks, farkles, strict=True)]
            starts = np.array([each[0, 6] for each in rolls])
            risks = starts[:, FARKLES:]
            banked, value = starts[:, :FARKLES] - risks * farkles, np.zeros(3)
            for place in reversed(range(players)):
                value = banked[place] + risks[place] * value[self.back]
            value, before = value / (1 - risks.prod()), farkles.copy()
            for place in reversed(range(players)):
                farkles[place] = value[self.back]
                value = banked[place] + risks[place] * farkles[place]
            if (moved := abs(farkles - before).max()) < TOLERANCE:
                break
        self.unsettled = max(self.unsettled, moved)
        for scores, each in zip(cycle, rolls, strict=True):
            self._record(scores, each[..., :FARKLES])

    def _record(self, scores, rolls):
        self.fresh[scores] = rolls[0, 6]
        if self.options.high_stakes:
            total = scores[-1]
            taken = rolls[total::-1, 1:6]  # by the banker's score before
            replies = np.where(taken[..., :1] > rolls[0, 6, 0], taken, rolls[0, 6])
            self.taken[scores[:-1]][total * (total + 1) // 2 :][: total + 1] = replies[..., self.back]
