"""Drawing a round: the sizes of its tables, who sits out, and partners with few repeats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import exp
from random import Random
from statistics import fmean

from gamenight.engine.game import Rules
from gamenight.engine.sheet import Sides
from gamenight.engine.words import count, listing
from gamenight.events.plan import DrawnTable, Round

BEST_SIZE = 4.2  # five at a table is a little better company than three
MOST_OFFERED = 5
_COST_OF_SITTING_OUT = 0.6  # for each person, in seats away from the best size
_COST_OF_NO_PARTNERS = 2


@dataclass(frozen=True)
class Layout:
    sizes: tuple[int, ...]  # largest first
    sitting_out: int

    @property
    def key(self) -> str:
        return "-".join(map(str, self.sizes))

    @property
    def title(self) -> str:
        sizes = dict.fromkeys(self.sizes)
        tables = listing(f"{count(self.sizes.count(size), 'table')} of {size}" for size in sizes)
        return f"{tables}, with {self.sitting_out} sitting out" if self.sitting_out else tables


def _shared(people: int, tables: int, step: int) -> Layout:
    """As evenly as can be, in ones or in pairs."""
    each, larger = divmod(people // step, tables)
    return Layout(tuple(step * (each + (table < larger)) for table in range(tables)), people % step)


def layouts(rules: Rules, people: int) -> list[Layout]:
    """The best few, and the best first."""
    options = rules.options
    sizes = [size for size in options.table_sizes if rules.seats(size)]
    partnered = [size for size in sizes if len(options.sides(size)) * 2 <= size]
    steps = (1, 2) if partnered else (1,)
    found = {_shared(people, tables, step) for tables in range(1, people) for step in steps}
    found |= {Layout((size,) * (people // size), people % size) for size in sizes if size <= people}

    def cost(layout: Layout) -> tuple[float, tuple[int, ...]]:
        alone = [size for size in layout.sizes if partnered and size not in partnered]
        off = fmean(abs(size - BEST_SIZE) for size in layout.sizes)
        return off + _COST_OF_SITTING_OUT * layout.sitting_out + _COST_OF_NO_PARTNERS * bool(
            alone
        ), layout.sizes

    return sorted((one for one in found if set(one.sizes) <= set(sizes)), key=cost)[:MOST_OFFERED]


PARTNER_REPEAT = 10  # the same partner again is as bad as this many faces seen again
_SWAPS_A_PERSON = 600
_HOTTEST, _COLDEST = PARTNER_REPEAT / 2, 0.1

Pairs = Counter[tuple[int, int]]


def _both_ways(people: Sequence[int]) -> Iterator[tuple[int, int]]:
    for one, other in combinations(people, 2):
        yield from ((one, other), (other, one))


class Meetings:
    """How often each two people have shared a table, and been partners."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.together: Pairs = Counter()
        self.partners: Pairs = Counter()
        for table in (table for one in rounds for table in one.tables):
            self.together.update(_both_ways(table.people))
            for side in table.sides:
                self.partners.update(_both_ways([table.people[seat] for seat in side]))

    def repeats(self, people: Sequence[int], sides: Sides) -> int:
        """A third meeting costs twice what a second does, which spreads the repeats that must happen."""
        partners = (combinations([people[seat] for seat in side], 2) for side in sides if side[1:])
        again = sum(self.partners[pair] for pairs in partners for pair in pairs)
        return PARTNER_REPEAT * again + sum(self.together[pair] for pair in combinations(people, 2))


def _turn_to_sit_out(person: int, rounds: Sequence[Round]) -> tuple[int, int]:
    """Lowest for whoever has played longest without a rest. So a newcomer joins the back of the line."""
    rests = played = 0
    for one in rounds:
        if person in one.sitting_out:
            rests, played = rests + 1, 0
        else:
            played += any(person in table.people for table in one.tables)
    return -played, rests


def _anneal(
    tables: list[list[int]], sides: Sequence[Sides], met: Meetings, random: Random
) -> list[list[int]]:
    """Simulated annealing over swaps of two seats, for a fixed amount of work."""
    seats = [(table, seat) for table, people in enumerate(tables) for seat in range(len(people))]
    costs = [met.repeats(*pair) for pair in zip(tables, sides, strict=True)]
    least, best, swaps = sum(costs), [*map(list, tables)], _SWAPS_A_PERSON * len(seats)
    for left in range(swaps, 0, -1):
        if least == 0:
            break
        (one, seat), (other, place) = random.sample(seats, 2)
        tables[one][seat], tables[other][place] = tables[other][place], tables[one][seat]
        new = {table: met.repeats(tables[table], sides[table]) for table in (one, other)}
        worse = sum(cost - costs[table] for table, cost in new.items())
        temperature = _COLDEST * (_HOTTEST / _COLDEST) ** (left / swaps)
        if worse > 0 and random.random() > exp(-worse / temperature):
            tables[one][seat], tables[other][place] = tables[other][place], tables[one][seat]
            continue
        costs[one], costs[other] = new[one], new[other]
        if sum(costs) < least:
            least, best = sum(costs), [*map(list, tables)]
    return best


def draw_round(
    rules: Rules, layout: Layout, here: Sequence[int], before: Sequence[Round], random: Random
) -> Round:
    line = sorted(random.sample(here, len(here)), key=lambda person: _turn_to_sit_out(person, before))
    resting, playing = line[: layout.sitting_out], line[layout.sitting_out :]
    shuffled = iter(random.sample(playing, len(playing)))
    sides = [rules.options.sides(size) for size in layout.sizes]
    tables = _anneal([[*islice(shuffled, size)] for size in layout.sizes], sides, Meetings(before), random)
    return Round(
        game=rules.game.key,
        tables=[DrawnTable(people=people, sides=own) for people, own in zip(tables, sides, strict=True)],
        sitting_out=resting,
    )
