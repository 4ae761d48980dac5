import pickle

from gamenight.engine.chain import Chain
from gamenight.engine.record import MOST_MOVES


def test_a_chain_reads_like_a_tuple_and_growing_it_changes_no_other():
    start = Chain("ab")
    one, another = start.plus("c"), start.plus("d")
    assert ["".join(chain) for chain in (start, one, another)] == ["ab", "abc", "abd"]
    assert (len(one), one[0], one[-1], one[1:], next(reversed(one))) == (3, "a", "c", ("b", "c"), "c")
    assert one == Chain("abc") != another and not Chain()


def test_the_longest_chain_can_be_compared_hashed_and_pickled():
    chain = Chain(range(MOST_MOVES))
    copy = pickle.loads(pickle.dumps(chain))
    assert copy == chain and hash(copy) == hash(chain)
