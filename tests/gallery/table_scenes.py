"""Online tables, each at a telling position of a stored game."""

from functools import cache

from gamenight import read_record
from gamenight.engine.record import steps
from gamenight.engine.registry import GAMES, lesson_for
from gamenight.games.hand_and_foot.rules.melds import kind_of
from gamenight.play.online.lobby import BOT_NAMES
from gamenight.play.online.log import Moved
from gamenight.play.setup import Practice, RealGame, Seat, Setup, key_of
from gamenight.play.stored import add_table_row, append_entries
from tests.gallery.make_records import RECORDS
from tests.gallery.scene import LONG_NAMES, NAMES, Scene
from tests.gallery.studio import VIEWER
from tests.games.hand_and_foot.positions import advice
from tests.support.browser.playing import button, tap


@cache
def stored_game(game, players, other_house=False):
    """Its rules, and for each entry of its log, the entry and the position after it."""
    records = map(read_record, RECORDS.read_text(encoding="utf-8").splitlines())
    wanted = (game, players, other_house)
    record = next(one for one in records if (one.game, len(one.players), bool(one.rules)) == wanted)
    log = [] if record.resolved_rules().game.hides_cards else [(None, record.opening())]
    for step in steps(record):
        if step.move.shuffled() and log:
            entry = log.pop()[0]
            entry.moves.append(str(step.move))
        else:
            entry = Moved(seat=None if step.move.shuffled() else step.before.turn, moves=[str(step.move)])
        log.append((entry, step.after))
    return record.resolved_rules(), log


def store_table(studio, rules, status, setup, entries=()):
    with studio.services.database.writing() as connection:
        code = add_table_row(connection, "online", status, rules, "House rules", setup).code
        append_entries(connection, code, 0, [entry.model_dump_json() for entry in entries if entry])
    return code


def at(game, players, rating, names=NAMES, round_unread=False, other_house=False, practice=False):
    """The first position that `rating` puts highest, as the seat on turn sees it."""

    def set_up(studio):
        rules, log = stored_game(game, players, other_house)
        index = max(range(len(log)), key=lambda index: rating(log[index][1]))
        state = log[index][1]
        assert rating(state), "the stored game has no such position"
        tokens = [VIEWER if seat == (state.turn or 0) else f"guest {seat}" for seat in range(players)]
        seats = [Seat(name=name, key=key_of(token)) for name, token in zip(names, tokens, strict=False)]
        tie = {seat: 6 if seat in (0, players - 1) else 1 + seat % 5 for seat in range(players)}
        setup = Setup(seats=seats, lots=() if rules.game.hides_cards else (tie, {0: 5, players - 1: 2}))
        status = "finished" if state.finished else "playing"
        setup.practice = Practice(source="BCDF", move=index) if practice else None
        entries = [entry and entry.model_copy(update={"bot": practice}) for entry, _ in log[: index + 1]]
        code = store_table(studio, rules, status, setup, entries)
        for token in set(tokens) - {VIEWER}:
            studio.bring(code, token)
        if round_unread:
            studio.unread_round[code] = state.round - 1
        return code

    return set_up


def lobby(studio):
    seats = [Seat(name=name, key=key_of(VIEWER if name == NAMES[0] else name)) for name in NAMES[:6]]
    setup = Setup(seats=[*seats, Seat(name="Sprocket", bot="expert"), Seat()])
    code = store_table(studio, stored_game("bid", 8)[0], "lobby", setup)
    for name in NAMES[1:5]:
        studio.bring(code, name)
    return code


def lesson(game, done, rules):
    """After this many steps, with other rules chosen, which adds a button to the step."""

    def set_up(studio):
        script, chosen = lesson_for(GAMES[game]), RealGame(rules=rules, rules_name="Our rules")
        made = next(
            made
            for made in range(len(script.moves))
            if script.place(made) == (done, script.steps[done].moves)
        )
        bots = [Seat(name=name, bot="easy") for name in BOT_NAMES[: script.players - 1]]
        setup = Setup(
            seats=[Seat(name=NAMES[0], key=key_of(VIEWER)), *bots], first=script.first, lesson=chosen
        )
        entries = [Moved(seat=None, moves=[move]) for move in script.moves[:made]]
        return store_table(studio, GAMES[game].rules(script.shortened), "playing", setup, entries)

    return set_up


def replay(game, players, made):
    return lambda studio: f"/t/{at(game, players, end)(studio)}/replay#{made}"


def start(state):
    return 1


def end(state):
    return state.finished


def last_deal(state):
    return not state.finished and state.round


def longest_turn(state):
    return state.phase == "keep" and sum(map(len, state.kept)) + len(state.roll) + bool(state.stakes)


def most_set_aside(state):
    """Dice from several rolls, after hot dice or on top of stakes."""
    earlier = bool(state.stakes) or sum(map(len, state.kept)) > 6
    return state.phase == "keep" and earlier and 6 - state.dice_left + len(state.kept)


def last_turn(state):
    return state.race.closer is not None and state.phase == "keep" and 9 - len(state.race.to_play)


def largest_offer(state):
    return state.phase == "start" and state.race.offer is not None and state.race.offer.points


def barred_dealer(state):
    return state.barred is not None and state.cards


def last_to_play(state):
    return len(state.trick.cards) == state.players - 1 and state.round == 1 and len(state.tricks) == 2


def first_trick(state):
    return len(state.trick.cards) == state.players - 1


def open_melds(state):
    return sum(not meld.is_book for melds in state.melds for meld in melds)


def most_melds(state):
    """Open melds take the room, and a later round adds each team's total."""
    books = sum(len({meld.is_clean for meld in melds if meld.is_book}) for melds in state.melds)
    return not state.finished and state.round and open_melds(state) + books


def every_kind_of_book(state):
    kinds = {kind_of(state.options, meld) for meld in state.melds[state.team] if meld.is_book}
    return "wild" in kinds and not state.finished and 100 * len(kinds) + open_melds(state)


def most_meld_cards(state):
    laid = sum(len(meld.cards) for melds in state.melds for meld in melds if not meld.is_book)
    return not state.finished and state.phase == "play" and laid


def largest_hand(state):
    return not state.finished and len(state.hands[state.seat])


def can_meld(state):
    melds = {meld.rank for meld in state.melds[state.team] if not meld.is_book}
    fitting = sum(card[0] in melds for card in state.hands[state.seat] if card != "JK")
    return not state.finished and state.phase == "play" and fitting > 1 and len(melds)


def longest_reason_to_hold_back(state):
    if state.finished or state.phase != "play":
        return 0
    words = advice(state, "medium").plain
    return len(words) * (". Keep " in words or ". Leave " in words)


def not_yet_open(state):
    return not state.finished and state.phase == "play" and not state.melds[state.team] and open_melds(state)


def can_take(state):
    return state.phase == "draw" and state.view(state.turn).take_with is not None and open_melds(state)


def ask_for_hint(page):
    button(page, "Hint").click()
    page.locator(".note.hint").filter(has_not_text="Thinking").wait_for()


def wait_for_table(page):
    page.locator(".plate").first.wait_for()


def place_one_card(page):
    """Too few for a meld, so the button says what is missing."""
    tap(page.locator('.fan button:not(.wild, [data-rank="3"])').last)
    button(page, "New meld").click()
    page.locator(".missing").wait_for()


def look_closer(page):
    page.locator(".opens-team").first.click()


def open_scores(page):
    button(page, "Score sheet").first.click()
    page.locator(".overlay .sheet").wait_for()


def scenes_of(game, smallest, largest, *scenes):
    """The scenes that every game has, and then its own: (name, players, rating, more about the scene)."""
    yield Scene(f"{game} {smallest} start", at(game, smallest, start))
    yield Scene(f"{game} {largest} start", at(game, largest, start))
    for name, players, rating, more in scenes:
        how = {key: more[key] for key in ("names", "round_unread", "other_house", "practice") if key in more}
        rest = {key: value for key, value in more.items() if key not in how}
        yield Scene(f"{game} {players} {name}", at(game, players, rating, **how), **rest)
    yield Scene(f"{game} {smallest} result", at(game, smallest, end), in_play=False)
    yield Scene(f"{game} {largest} result long names", at(game, largest, end, LONG_NAMES), in_play=False)


LONG = {"names": LONG_NAMES}
HINT = {"act": ask_for_hint, "on_tv": False}
SHEET = {"act": open_scores, "on_tv": False, "in_play": False}
ROUND_END = {"round_unread": True}
TABLE_SCENES = [
    Scene("lobby", lobby, in_play=False),
    Scene("hand-and-foot lesson", lesson("hand-and-foot", 10, {"draw": 3}), on_tv=False),
    Scene("farkle lesson", lesson("farkle", 3, {"minimum": 0}), on_tv=False),
    Scene("bid lesson", lesson("bid", 3, {"bonus": 5}), on_tv=False),
    Scene("bid 8 replay", replay("bid", 8, 15), wait_for_table, in_play=False, on_tv=False),
    *scenes_of(
        "farkle", 2, 8,
        ("longest turn", 2, longest_turn, {}),
        ("set aside", 4, most_set_aside, {}),
        ("offer", 4, largest_offer, {}),
        ("offer with a hint", 4, largest_offer, HINT),
        ("longest turn", 8, longest_turn, {}),
        ("last round with a hint", 8, last_turn, {"act": ask_for_hint}),
        ("offer long names", 8, largest_offer, LONG),
        ("score sheet", 8, end, SHEET),
    ),
    *scenes_of(
        "bid", 2, 8,
        ("trick", 2, first_trick, {}),
        ("barred", 4, barred_dealer, {}),
        ("trick", 4, first_trick, {}),
        ("round end", 4, last_deal, ROUND_END),
        ("barred", 5, barred_dealer, {}),
        ("trick", 5, first_trick, {}),
        ("barred", 7, barred_dealer, {}),
        ("trick", 7, last_to_play, {}),
        ("trick", 8, last_to_play, {}),
        ("trick with a hint", 8, first_trick, HINT),
        ("trick long names", 8, first_trick, LONG),
        ("round end", 8, last_deal, ROUND_END),
        ("score sheet", 7, end, SHEET),
    ),
    *scenes_of(
        "hand-and-foot", 2, 8,
        ("largest hand", 2, largest_hand, {}),
        ("crowded", 3, most_melds, {}),
        ("crowded", 4, most_melds, {}),
        ("melds placed by a hint", 4, can_meld, HINT),
        ("a hint that holds back", 4, longest_reason_to_hold_back, HINT),
        ("something missing", 4, not_yet_open, {"act": place_one_card, "on_tv": False}),
        ("a side opened", 7, most_melds, {"act": look_closer, "on_tv": False, "in_play": False}),
        ("practice", 4, can_take, {"practice": True}),
        ("crowded", 5, most_melds, {}),
        ("crowded", 6, most_melds, {}),
        ("crowded", 7, most_melds, {}),
        ("crowded", 8, most_melds, {}),
        ("uneven teams and wild books", 7, every_kind_of_book, {"other_house": True}),
        ("longest melds long names", 6, most_meld_cards, LONG),
        ("round end", 3, last_deal, ROUND_END),
        ("round end", 5, last_deal, ROUND_END),
        ("round end", 7, last_deal, ROUND_END),
        ("score sheet", 5, end, SHEET),
    ),
]  # fmt: skip
