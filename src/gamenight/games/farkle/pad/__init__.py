"""Farkle on paper: what the page and the result are told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gamenight.engine.pad import EntryText, PadCell, PadRow, PadState, Slots, with_totals
from gamenight.engine.sheet import Sheet, each_alone
from gamenight.engine.words import named
from gamenight.games.farkle.pad.reader import Box, PadReader, score_step
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.race import Offer, in_rounds
from gamenight.games.farkle.rules.scoring import scoring_keeps


@dataclass(frozen=True)
class FarklePadView:
    options: FarkleOptions
    turn: int
    playing: tuple[int, ...]
    is_in: tuple[bool, ...]
    least_bank: int  # for the seat on turn, stakes included
    farkles_in_a_row: tuple[int, ...]  # for each seat; counted only where a third one costs
    farkle_penalty: int | None  # what a farkle would take from the total on turn, if it would be the third
    offer: Offer | None
    closer: int | None
    to_play: tuple[int, ...]
    needed_to_win: tuple[int, ...]  # rounded up to what dice can score
    keeps: Mapping[str, int]  # what each set of dice is worth, by its sorted faces
    next_slot: str
    offers: Mapping[str, int]  # by slot, the stakes that each earlier turn took or could have


@lru_cache(maxsize=16)
def _keeps_by_faces(options: FarkleOptions) -> dict[str, int]:
    return {"".join(map(str, dice)): points for dice, points in scoring_keeps(options).items()}


def score_pad(options: FarkleOptions, players: Sequence[str], first: int, slots: Slots) -> PadState:
    pad = PadReader(options, players, first, slots)
    race, seats, step = pad.race, range(len(pad.names)), score_step(options)
    boxes = pad.boxes if race.over else [*pad.boxes, Box(race.seat, PadCell(pad.next_slot))]
    rounds = in_rounds(len(seats), ((box.seat, box.cell) for box in boxes))
    grid, rows = with_totals(PadRow(str(number), tuple(cells)) for number, cells in enumerate(rounds, 1))
    view = FarklePadView(
        options=options,
        turn=race.seat,
        playing=race.playing,
        is_in=tuple(map(race.is_in, seats)),
        least_bank=race.least_bank(),
        farkles_in_a_row=tuple(map(race.farkles_in_a_row, seats)),
        farkle_penalty=race.farkle_penalty(),
        offer=race.offer,
        closer=race.closer,
        to_play=race.to_play,
        needed_to_win=tuple(-(-race.needed_to_win(seat) // step) * step for seat in seats),
        keeps=_keeps_by_faces(options),
        next_slot=pad.next_slot,
        offers={box.cell.slot: box.offer for box in pad.boxes if box.offer},
    )
    stats = race.stats()
    left = [seat for seat in seats if seat not in race.playing and stats[seat]["turns"]]
    return PadState(
        names=tuple(pad.names),
        order=race.playing,
        scores=race.scores,
        leaders=race.leaders(),
        started=bool(pad.boxes),
        finished=race.over,
        turn=None if race.over else race.seat,
        sheet=Sheet(each_alone(len(seats)), rows, stats),
        grid=grid,
        lines=tuple(pad.lines),
        doubts=tuple(pad.doubts),
        missing=tuple(
            EntryText(cell.slot, f"{named(seat)} has no turn in round {row.label}")
            for row in grid
            for seat, cell in enumerate(row.cells)
            if cell and cell.slot not in slots and cell.slot != pad.next_slot
        ),
        view=view,
        remarks=(f"{named(*left)} left before the end.",) if left else (),
        carried=pad.carried,
    )
