"""All that leaves an online table. Until a game is over, cards come only from views and public events."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from gamenight.engine.errors import IllegalMove, NotYours
from gamenight.engine.game import Game
from gamenight.engine.names import isolated
from gamenight.engine.record import Record, steps
from gamenight.engine.registry import game_named
from gamenight.engine.sheet import in_turn
from gamenight.engine.state import View
from gamenight.play.messages import (
    OnlineSummary,
    OnlineUpdate,
    Preview,
    ProposalStatus,
    ReplayStep,
    SeatStatus,
    Story,
    ToldEvent,
    ToldMove,
    UndoOffer,
)
from gamenight.play.online.company import latest_lines
from gamenight.play.online.log import LoggedMove
from gamenight.play.online.requests import Request, requests_in, what_undo_erases
from gamenight.play.online.table import OnlineTable

RECENT_MOVES = 3
RECENT_NOTICES = 3
RECENT_LINES = 6
STORY_MOVES = 400


def _view(table: OnlineTable, seats: Sequence[int]) -> View | None:
    """A device with several seats gets the spectator's view, to show while it is passed on."""
    return table.log.state.view(seats[0] if len(seats) == 1 else None) if table.started else None


def summary(table: OnlineTable, key: str | None) -> OnlineSummary:
    view = _view(table, table.setup.held_by(key))
    return OnlineSummary(**vars(table.heading()), turn=table.turn, players=list(table.names), view=view)


def preview(table: OnlineTable, key: str | None, move: str) -> Preview:
    """Judged on the caller's view alone, so the answer can tell of no hidden card."""
    seats = table.setup.held_by(key)
    if not seats or table.turn is None:
        raise NotYours("You have no seat in a game in progress here.")
    view = table.log.state.view(table.turn if table.turn in seats else seats[0])
    try:
        return Preview(outcome=view.preview(table.rules.game.parse(move)))
    except IllegalMove as refusal:
        return Preview(reason=refusal.reason, rule=refusal.rule)


def told(logged: LoggedMove, game: Game, names: Sequence[str]) -> ToldMove:
    events = [
        ToldEvent(
            kind=event.kind,
            seat=event.seat,
            text=event.told(names),
            to_you={seat: text.format(*names) for seat, text in event.to_you},
            cards=event.cards,
            dice=event.dice,
        )
        for event in logged.events
    ]
    return ToldMove(
        number=logged.number, seat=logged.seat, events=events, pause=game.pause_after(logged.events)
    )


def _latest(table: OnlineTable, moves: int) -> list[ToldMove]:
    names = table.names_in_text
    return [told(logged, table.rules.game, names) for logged in table.log.entries[-moves:]]


def story(table: OnlineTable) -> Story:
    """The log in plain words, and the score sheet. Pages ask for it only when someone looks."""
    return Story(
        plays=_latest(table, STORY_MOVES),
        notices=table.setup.notices,
        reactions=latest_lines(table),
        sheet=table.log.state.sheet(),
    )


def _status(request: Request, key: str | None) -> ProposalStatus:
    proposal, waiting = request.proposal, request.deciders()
    return ProposalStatus(
        id=proposal.id,
        kind=proposal.kind,
        seat=proposal.seat,
        mine=proposal.key == key,
        waiting=waiting,
        to_answer=request.may_answer(key),
        question=request.question(key),
        wait=request.what_ends_the_wait() if waiting else "This will go ahead in a moment.",
    )


def seat_statuses(table: OnlineTable) -> list[SeatStatus]:
    present, people = table.listeners.present(), table.people
    return [
        SeatStatus(
            name=name,
            badge=badge,
            bot=seat.bot,
            person=seat.key is not None,
            present=seat.key in present,
            alerted=seat.key is not None and table.services.alerts.reaches(seat.key),
            hints_used=seat.hints_used,
            saved_for=people[seat.saved_for].name if seat.saved_for else "",
        )
        for seat, name, badge in zip(table.seats, table.names, table.badges, strict=True)
    ]


def _undo_offers(table: OnlineTable, seats: Sequence[int]) -> Iterator[UndoOffer]:
    for seat in seats:
        if logged := table.move_to_undo(seat):
            erases, later = what_undo_erases(table, logged), table.log.entries_after(logged)
            yield UndoOffer(seat=seat, number=logged.number, erases=erases, later_moves=len(later))


def updates(table: OnlineTable) -> Callable[[str | None], OnlineUpdate]:
    """Makes the update for the holder of a key. What all of them share is worked out once."""
    setup, heading = table.setup, table.heading()
    seats, lines = seat_statuses(table), latest_lines(table, RECENT_LINES)
    news = _latest(table, RECENT_MOVES) if table.started else []
    team_counts = table.rules.options.team_counts(len(seats)) if table.status == "lobby" else ()
    team_choices = [in_turn(len(seats), teams) for teams in team_counts]
    sheet = table.log.state.sheet() if table.started and table.over else None
    lesson = table.lesson.status(setup.lesson) if setup.lesson and table.lesson else None
    practice_begun = setup.practice is not None and table.log.has_persons_move()

    def update(key: str | None) -> OnlineUpdate:
        mine = setup.held_by(key)
        return OnlineUpdate(
            **vars(heading),
            turn=table.turn,
            seats=seats,
            sides=table.rules.options.sides(len(seats)),
            team_choices=team_choices,
            pace=setup.pace,
            hints=setup.hints,
            learning=setup.lesson is not None,
            lesson=lesson if mine else None,
            practice=setup.practice,
            practice_begun=practice_begun,
            notices=setup.notices[-RECENT_NOTICES:],
            reactions=lines,
            video_call=setup.video_call,
            closed=setup.closed,
            news=news,
            lots=() if news else setup.lots,
            sheet=sheet,
            mine=mine,
            view=_view(table, mine),
            view_on_turn=_view(table, [table.turn]) if len(mine) > 1 and table.turn in mine else None,
            proposals=[_status(request, key) for request in requests_in(table, setup)],
            undoable=list(_undo_offers(table, mine)),
            unread=setup.unread.get(key or "", []),
            mine_before=[index for index, seat in enumerate(setup.seats) if key in seat.earlier_keys],
        )

    return update


def position_after(record: Record, seats: list[SeatStatus], made: int) -> ReplayStep:
    names = [isolated(seat.name) for seat in seats]
    made = max(0, min(made, len(record.moves)))
    recent = deque(enumerate(islice(steps(record), made), 1), maxlen=RECENT_MOVES)
    state = recent[-1][1].after if recent else record.opening()
    logged = [LoggedMove(number, step.before.turn, False, (), step.after.events) for number, step in recent]
    game = game_named(record.game)
    choices = (at + 1 for at in range(made, len(record.moves)) if not game.parse(record.moves[at]).shuffled())
    return ReplayStep(
        made=made,
        moves=len(record.moves),
        seats=seats,
        view=state.view(None),
        hidden=state.hidden_cards(),
        news=[told(move, game, names) for move in logged],
        next_choice=next(choices, None),
    )
