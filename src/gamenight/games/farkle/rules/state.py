"""A turn of Farkle, roll by roll."""

from collections import Counter
from typing import Self

from gamenight.engine.errors import IllegalMove
from gamenight.engine.game import Lots
from gamenight.engine.sheet import Sheet
from gamenight.engine.state import Chance, State
from gamenight.engine.words import count, named, number_text
from gamenight.games.farkle.rules.notation import Bank, FarkleMove, Keep, Roll, Stakes, faces
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.race import COSTLY_FARKLE, Race
from gamenight.games.farkle.rules.scoring import DICE, Dice, is_free_roll, keeps, worth
from gamenight.games.farkle.rules.view import Choice, FarkleView, Phase


def roll_off(players: int, chance: Chance) -> tuple[int, Lots]:
    seats = list(range(players))
    rounds = []
    while len(seats) > 1:
        dice = dict(zip(seats, chance.roll(len(seats)), strict=True))
        rounds.append(dice)
        seats = [seat for seat in seats if dice[seat] == max(dice.values())]
    return seats[0], tuple(rounds)


def choices(options: FarkleOptions, roll: Dice, points: int, least_bank: int) -> tuple[Choice, ...]:
    """The ways to keep from a roll, for a turn that has `points` so far."""
    found = []
    for dice, gain in keeps(options, roll).items():
        left = len(roll) - len(dice) or DICE
        forced = left == DICE and options.must_roll_hot_dice
        found.append(Choice(dice, gain, left, not forced and points + gain >= least_bank))
    return tuple(found)


class FarkleState(State[FarkleOptions, FarkleMove]):
    def __init__(self, options: FarkleOptions, players: int, first: int) -> None:
        super().__init__(options, players, first)
        self._begin_turn(Race.begin(options, players, first))

    @classmethod
    def mid_turn(cls, race: Race, points: int, dice_left: int, bankable: bool) -> Self:
        """A turn with real dice, taken up where it stands."""
        state = cls(race.options, len(race.scores), race.seat)
        state._begin_turn(race)
        if points:
            state.points, state.dice_left = points, dice_left
            forced = dice_left == DICE and race.options.must_roll_hot_dice
            state.phase = "decide" if bankable and not forced and points >= race.least_bank() else "roll"
        return state

    @property
    def scores(self) -> tuple[int, ...]:
        return self.race.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.race.leaders() if self.finished else ()

    def resolve(self, move: FarkleMove, chance: Chance) -> FarkleMove:
        if move == Roll():
            self._check_nothing_to_keep()
            return Roll(chance.roll(self.dice_left))
        return super().resolve(move, chance)

    def view(self, seat: int | None) -> FarkleView:
        race, seats = self.race, range(self.players)
        return FarkleView(
            seat=seat,
            turn=self.turn,
            scores=self.scores,
            options=self.options,
            phase=self.phase,
            dice_left=self.dice_left,
            roll=self.roll,
            choices=self.choices,
            kept=self.kept,
            points=self.points,
            stakes=self.stakes,
            offer=race.offer if self.phase == "start" else None,
            is_in=tuple(map(race.is_in, seats)),
            closer=race.closer,
            to_play=race.to_play,
            leaders=self._leaders,
            needed_to_win=tuple(map(race.needed_to_win, seats)),
            least_bank=race.least_bank(),
            farkles_in_a_row=tuple(map(race.farkles_in_a_row, seats)),
            farkle_penalty=race.farkle_penalty(),
        )

    def sheet(self) -> Sheet:
        return self.race.sheet()

    def _begin_turn(self, race: Race) -> None:
        self.race = race
        self.seat = race.seat
        self.phase: Phase = "start"
        self.dice_left = DICE
        self.roll: Dice = ()
        self.choices: tuple[Choice, ...] = ()
        self.kept: tuple[Dice, ...] = ()
        self.points = 0
        self.stakes = 0
        self._leaders = race.leaders()
        if race.over:
            self._finish()

    def _play(self, move: FarkleMove) -> None:
        match move:
            case Roll(dice):
                self._roll(dice)
            case Keep(dice):
                self._keep(dice)
            case Bank():
                self._bank()
            case Stakes():
                self._take_stakes()

    def _check_nothing_to_keep(self) -> None:
        if self.phase == "keep":
            raise IllegalMove("First set aside at least one die that scores.", "turn")

    def _roll(self, dice: Dice) -> None:
        self._check_nothing_to_keep()
        if len(dice) != self.dice_left:
            raise IllegalMove(f"This roll is with {count(self.dice_left, 'die', 'dice')}.", "turn")
        self.roll = dice
        self.choices = choices(self.options, dice, self.points, self.race.least_bank())
        if self.choices:
            self.phase = "keep"
            self._tell_roll("roll", dice, ".")
        elif is_free_roll(self.options, dice):
            self.phase = "roll"
            self._tell_roll("free-roll", dice, ": doubles, a free roll!")
        else:
            lost = f" {self.points:,} lost." if self.points else ""
            self._tell_roll("farkle", dice, f": farkle!{lost}")
            race = self.race.after_farkle(self.stakes)
            self._tell_of_farkles_in_a_row(race)
            self._begin_turn(race)

    def _tell_of_farkles_in_a_row(self, after: Race) -> None:
        penalty, total = self.race.farkle_penalty(), after.scores[self.seat]
        if penalty is not None:
            left = number_text(total)
            cost = f"It costs {penalty:,}, which leaves {left}." if penalty else "There is nothing to lose."
            third = f"a third farkle in a row. {cost}"
            self._tell("third-farkle", f"@ has {third}", f"You had {third}")
        elif after.farkles_in_a_row(self.seat) == COSTLY_FARKLE - 1:
            two = f"two farkles in a row. A third costs {self.options.three_farkles:,}."
            self._tell("second-farkle", f"@ has {two}", f"You have {two}")

    def _tell_roll(self, kind: str, dice: Dice, outcome: str) -> None:
        fell = f"{faces(dice)}{outcome}"
        self._tell(kind, f"@ rolls {fell}", f"You rolled {fell}", dice=dice, reveals=True)

    def _tie_rule(self) -> str:
        first = f"{named(*self.winners)} got there first, and so wins"
        return first if self.options.ties == "first" else super()._tie_rule()

    def _keep(self, dice: Dice) -> None:
        if self.phase != "keep":
            raise IllegalMove("There is nothing to set aside until the next roll.", "turn")
        if not dice:
            raise IllegalMove("Set aside at least one die that scores.", "turn")
        if Counter(dice) - Counter(self.roll):
            raise IllegalMove(f"Those dice are not in the roll, which is {faces(self.roll)}.", "turn")
        if not worth(self.options, dice):
            raise IllegalMove(f"Every die set aside must score, and {faces(dice)} does not.", "scoring")
        choice = next(choice for choice in self.choices if sorted(choice.dice) == sorted(dice))
        self.points += choice.points
        self.kept += (choice.dice,)
        self.dice_left = choice.dice_left
        self.roll, self.choices = (), ()
        self.phase = "decide" if choice.may_bank else "roll"
        kept = f"{faces(choice.dice)} for {choice.points:,}."
        self._tell("keep", f"@ keeps {kept}", f"You kept {kept}", dice=choice.dice)
        if self.dice_left == DICE:
            self._tell("hot-dice", "@ has hot dice!", "You have hot dice!")

    def _bank(self) -> None:
        self._check_nothing_to_keep()
        if self.roll:
            raise IllegalMove("Doubles give a free roll, and it must be taken.", "free-roll")
        if not self.kept:
            raise IllegalMove("There is nothing to bank until a roll has scored.", "turn")
        if self.dice_left == DICE and self.options.must_roll_hot_dice:
            raise IllegalMove("Hot dice must be rolled before you can bank.", "hot-dice")
        race = self.race.after_bank(self.points, self.dice_left, self.stakes)
        points, total = f"{self.points:,}", f"{race.scores[self.seat]:,}"
        self._tell("bank", f"@ banks {points} and has {total}.", f"You banked {points} and have {total}.")
        if race.closer != self.race.closer and not race.over:
            target = f"{self.options.target:,}. The others get one last turn."
            self._tell("last-round", f"@ reaches {target}", f"You reached {target}")
        self._begin_turn(race)

    def _take_stakes(self) -> None:
        offer = self.race.offer
        if self.phase != "start" or offer is None or offer.dice is None:
            raise IllegalMove("There are no stakes on offer.", "high-stakes")
        self.points = self.stakes = offer.points
        self.dice_left = offer.dice
        self.phase = "roll"
        stakes = f"the stakes, starting from {offer.points:,} with {count(offer.dice, 'die', 'dice')}."
        self._tell("stakes", f"@ takes {stakes}", f"You took {stakes}")
