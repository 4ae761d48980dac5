import re
from itertools import product

from gamenight.house_rules.documents import DOCUMENTS
from gamenight.web.app import ROUTERS

ROUTES = [route for router in ROUTERS for route in router.routes]


def test_no_two_routes_match_one_request_so_their_order_does_not_matter():
    words = {"7", *DOCUMENTS, *(part for route in ROUTES for part in re.findall(r"/([\w.-]+)", route.path))}
    clashes = set()
    for route, word in product(ROUTES, words):
        path = re.sub(r"\{.*?\}", word, route.path)
        methods = getattr(route, "methods", {"socket"})
        matching = {
            other.path
            for other in ROUTES
            if other.path_regex.match(path) and methods & getattr(other, "methods", {"socket"})
        }
        if len(matching) > 1:
            clashes.add(tuple(sorted(matching)))
    assert clashes == set()
