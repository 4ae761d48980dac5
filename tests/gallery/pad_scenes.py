"""Scorepads."""

from random import Random

from gamenight.engine.registry import titled
from tests.gallery.scene import LONG_NAMES, NAMES, Scene
from tests.support.api_clients import Pad

TWELVE = (*NAMES, "Aunt Dorothy", "Christopher", "Wilhelmina", "Cousin Wayne")
EVERY_BONUS = {"wild_book": 1_500, "sevens_book": 1_500, "black_three": 100}


def farkle(names, rounds, *more, first=True, **rules):
    """Whole rounds in which everyone gets in and nobody nears the target, then these turns."""

    def set_up(studio):
        pad, random = Pad(studio.client, "farkle", names, **rules), Random(len(names))
        if first:
            pad.write("first", {"seat": 0})
        points = [random.choice([500, 650, 1_050]) for _ in names][: len(names) * rounds]
        points += [random.choice([0, 350, 700, 1_250]) for _ in range(len(names) * (rounds - 1))]
        for slot, scored in enumerate(points):
            pad.post(
                "entries", id=str(slot), slot=str(slot), value={"seat": slot % len(names), "points": scored}
            )
        for entry in more:
            answer = pad.turn(entry, dice_left=3, doubts="accept") if isinstance(entry, int) else entry(pad)
            assert answer.is_success, answer.text
        return pad.code

    return set_up


def bid(names, rounds, bids=0, **rules):
    def set_up(studio):
        pad, seats = Pad(studio.client, "bid", names, **rules), range(len(names))
        state = pad.write("first", {"seat": 0}).json()
        for _ in range(rounds * (len(names) + 1) + bids):
            index, now = len(state["view"]["rounds"]) - 1, state["view"]["rounds"][-1]
            taken = [len(range((seat + index) % len(names), now["cards"], len(names))) for seat in seats]
            if (seat := now["turn"]) is None:
                slot, value = f"{index}.tricks", {"taken": taken}
            else:
                slot, value = (
                    f"{index}.{seat}",
                    {"bid": taken[seat] if seat != now["dealer"] else int(not taken[seat])},
                )
            state = pad.post("entries", id=slot, slot=slot, value=value).json()
        return pad.code

    return set_up


def hand_and_foot(names, counts, **rules):
    def set_up(studio):
        pad = Pad(studio.client, "hand-and-foot", names, **rules)
        teams = len(pad.write("first", {"seat": 0}).json()["view"]["teams"])
        for number in range(counts):
            index, team = divmod(number, teams)
            count = {"clean_books": 3 + team, "dirty_books": 2, "melded": 645, "red_threes": team % 3}
            count |= {"left": 85} if team else {"went_out": True}
            count |= (
                {"wild_books": 1, "sevens_books": 1, "black_threes": team} if "wild_book" in rules else {}
            )
            pad.write(f"{index}.{team}", count, doubts="accept")
        return pad.code

    return set_up


def other(title, names, boxes, **rules):
    def set_up(studio):
        pad, random = Pad(studio.client, titled(title).key, names, **rules), Random(len(names))
        for box in range(boxes):
            index, side = divmod(box, rules.get("teams", len(names)))
            pad.write(f"{index}.{side}", {"points": random.randrange(-10, 27)})
        return pad.code

    return set_up


def taps(*names):
    def act(page):
        for name in names:
            page.get_by_role("button", name=name, exact=len(name) < 3).last.click()
        page.mouse.move(0, 0)

    return act


def panel(name, set_up, *names):
    return Scene(name, set_up, taps(*names), in_play=False, on_tv=False)


def question(page):
    taps("6", "00", "6", "50", "Bank")(page)
    page.get_by_role("dialog").wait_for()


def four_names(page):
    for seat, name in enumerate(NAMES[:4], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")


def reaches(total):
    return lambda pad: pad.turn(
        total - pad.state["scores"][pad.state["view"]["turn"]], dice_left=2, doubts="accept"
    )


def leaves(pad):
    return pad.add(leave=3)


def removes(pad):
    return pad.write(8, None)


PAD_SCENES = [
    Scene("pad farkle who starts", farkle(TWELVE, 0, first=False)),
    Scene("pad farkle four", farkle(("Mom", "Dad", "Emma", "Gran"), 5, 600, 0), taps("1", "2", "50")),
    Scene("pad farkle four long", farkle(NAMES[:4], 7, 600), taps("Take stakes", "1", "2", "50")),
    Scene("pad farkle two early", farkle(NAMES[4:6], 1)),
    Scene(
        "pad farkle three",
        farkle(("Ann", "Ben", "Cy"), 5, 400),
        taps("Add up the dice", "Keep a 1", "Keep a 5"),
    ),
    Scene("pad farkle six stakes", farkle(NAMES[:6], 6, 1_850), taps("Take stakes", "3", "50")),
    Scene("pad farkle twelve last round", farkle(TWELVE, 7, 0, reaches(10_450))),
    Scene(
        "pad farkle third farkle",
        farkle(NAMES[:6], 1, *[0] * 17, three_farkles=1_000, minimum_every_turn=True),
    ),
    Scene("pad farkle long names", farkle(LONG_NAMES, 2, 1_850)),
    Scene(
        "pad farkle tied result",
        farkle(NAMES[:4], 3, leaves, reaches(10_000), reaches(10_000), 0),
        in_play=False,
    ),
    Scene("pad farkle twelve result", farkle(TWELVE, 2, reaches(10_000), *[0] * 11), in_play=False),
    panel("pad farkle sheet", farkle(NAMES[:6], 5, 450, removes), "Score sheet"),
    panel("pad farkle fixing a turn", farkle(NAMES[:6], 2), "Score sheet", "Margaret, round 1"),
    panel("pad farkle seats", farkle(LONG_NAMES, 1), "Menu", "Players and seats", "Change the order"),
    panel(
        "pad farkle hint",
        farkle(NAMES[:3], 1),
        "Hint",
        *(f"Rolled a {face}" for face in "555126"),
        "What should I do",
        "Why",
    ),
    Scene("pad farkle question", farkle(NAMES[:2], 1), question, on_tv=False),
    Scene("pad other four", other("Hearts", NAMES[4:8], 16, wins="lowest"), taps("Minus", "1", "3")),
    Scene("pad other teams", other("Great-Great-Aunt Wilhelmina’s Rummy", TWELVE, 9, teams=4, rounds=9)),
    Scene("pad bid four early", bid(NAMES[4:8], 1, 3)),
    Scene("pad bid eight bidding", bid(NAMES, 2, 7, trump="rotating", miss_penalty=10)),
    Scene("pad bid eight tricks", bid(NAMES, 2, 8, trump="rotating")),
    Scene("pad bid long names", bid(LONG_NAMES[:5], 0, 1)),
    panel("pad bid sheet", bid(NAMES[:7], 5, 3), "Score sheet"),
    Scene("pad bid result", bid(NAMES[:7], 7), in_play=False),
    Scene("pad hand and foot early", hand_and_foot(NAMES[4:8], 1)),
    Scene("pad hand and foot seven", hand_and_foot(NAMES[:7], 23)),
    Scene("pad hand and foot uneven teams", hand_and_foot(NAMES, 7, teams=3)),
    Scene("pad hand and foot six long names", hand_and_foot(LONG_NAMES[:6], 6)),
    Scene("pad hand and foot result", hand_and_foot(NAMES, 16, **EVERY_BONUS), in_play=False),
    panel(
        "pad hand and foot count",
        hand_and_foot(("Mom", "Dad", "Gran", "Emma"), 2),
        *("Count for Mom", "More: Clean", "More: Dirty", "More: Dirty", "More: Red"),
    ),
    Scene(
        "pad hand and foot teams", lambda _: "/score/hand-and-foot", four_names, in_play=False, on_tv=False
    ),
    panel(
        "pad hand and foot counting",
        hand_and_foot(NAMES[:6], 2, **EVERY_BONUS),
        "Count for Uncle Warren",
        "Add up the points left",
    ),
]
