"""The ways to share a number of people among tables."""

from dataclasses import dataclass
from statistics import fmean

from gamenight.games.game import Rules
from gamenight.games.words import count, listing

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
