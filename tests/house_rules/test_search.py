import pytest
from httpx import Response

from gamenight.engine.registry import rulebook_for
from gamenight.house_rules.documents import GAMES_WITH_RULES, write_document
from gamenight.house_rules.search import search
from tests.support.api_clients import Pad
from tests.support.rule_pages import OpenForm, words


@pytest.mark.parametrize(
    ("questions", "rule", "exception"),
    [
        (("red 3", "red threes", "RED 3's?", "red thr"), "Each red 3 costs 500", "another red 3"),
        (("two pairs", "2 pair", "2pairs"), "two pairs earn nothing extra", "three different faces"),
        (("farkel", "farkled", "bust"), "you have farkled", "You get a free roll"),
        (("freeze", "frozen pile"), "freezes the pile", "a freeze changes nothing"),
        (("eighth card", "can I add to a book"), "A finished book is closed", "eight or nine"),
        (("steal", "high steaks"), "take the stakes", "loses none of them"),
        (("three ones", "3 1s"), "three singles: 300", ""),
        (("four of a kind", "four 1s"), "Four of a kind 1,000", ""),
        (("who goes first",), "everyone rolls one die", "If the highest is tied"),
        (("follow suit",), "you must play it", "play what you like"),
    ],
)
def test_the_first_answer_has_the_rule_and_its_exception(client, questions, rule, exception):
    for question in questions:
        page = client.get("/rule-search", params={"q": question})
        first = page.text.split("</article>")[0].split("<details>")[0]
        assert rule in words(Response(200, text=first)) and exception in first, question


@pytest.mark.parametrize("game", GAMES_WITH_RULES, ids=lambda game: game.key)
def test_every_section_is_found_by_its_names_and_the_example_finds_something(game):
    document, rulebook = write_document(game.rules(), ""), rulebook_for(game)
    assert set(rulebook.other_names) <= {section.rule for section in document.sections}
    for section in document.sections:
        for name in (section.title, *rulebook.other_names.get(section.rule, ())):
            assert section in [answer.excerpt for answer in search([document], name)], name
    assert search([document], rulebook.example_search)


def test_answers_are_the_familys_own_and_a_game_keeps_to_its_rules(client):
    pad = Pad(client, "hand-and-foot", 4)
    OpenForm(client, "/rules/hand-and-foot/edit").send(red_three="100")
    OpenForm(client, "/rules/hand-and-foot/note?heading=full.red-threes").send(text="Gran is excused.")
    OpenForm(client, "/rules/bid/note?heading=summary.deal").send(text="A misdeal costs a cookie.")
    assert "costs a cookie" in client.get("/rule-search?q=misdeal").text
    ours = words(client.get("/rule-search?q=red+3"))
    assert "earns 100" in ours and "Gran is excused." in ours
    for path in (f"/t/{pad.code}/rules/search?", "/rules/hand-and-foot/search?rules=house&"):
        assert "Each red 3 costs 500" in words(client.get(f"{path}q=red+3"))


@pytest.mark.parametrize("question", ["chess", "", "the", "<zz>", "٣ 🎲", "9" * 5_000], ids=range(6))
def test_a_question_with_no_answer_says_so(client, question):
    page = client.get("/rule-search", params={"q": question})
    assert f"Nothing about “{question}”" in words(page) and "<zz>" not in page.text
