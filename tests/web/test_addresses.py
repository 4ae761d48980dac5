from urllib.parse import quote

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.api_clients import ApiTable
from tests.support.shares import assert_mixed

PATHS = [
    "/t/{}",
    "/join?code={}",
    "/play/{}",
    "/score/bid?rules={}",
    "/api/tables/{}/steps/1",
    "/strategy/farkle?rules={}",
]


def test_any_text_in_an_address_or_a_form_is_accepted_or_refused(client):
    pages, forms = [], []

    @settings(max_examples=60)
    @given(
        st.text(min_size=1) | st.sampled_from([ApiTable(client, "bid").code, "bid"]), st.sampled_from(PATHS)
    )
    def check(text, path):
        pages.append(client.get(path.format(quote(text, safe=""))))
        for form in ("/play/bid", "/score/bid"):
            forms.append(client.post(form, data={"name": [text, "Ben"], "rules": "standard"}))
        assert all(answer.status_code < 500 for answer in (pages[-1], *forms[-2:]))

    check()
    for answers in (pages, forms):
        assert_mixed([answer.is_success for answer in answers])
