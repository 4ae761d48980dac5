"""Records that families boast of."""

from dataclasses import dataclass

from gamenight.family.tally import SCORE, STREAK, Best, Tally

PODIUM = 3
FEWEST_TRIES = 10  # before a share means anything

# A feat that is not named here is still a record, under its own name.
_TITLES = {
    SCORE: "Highest score",
    STREAK: "Most wins in a row",
    "biggest_turn": "Biggest turn",
    "biggest_steal": "Biggest High Stakes steal",
    "clean_books": "Most clean books in a game",
}
# Feats that are told as a share over all games: the title, and the feat that counts the tries.
_SHARES = {"bids_made": ("Share of bids made", "bids")}


@dataclass(frozen=True)
class Claim:
    person: int
    value: float
    best: Best | None = None  # the game that it was done in
    out_of: tuple[int, int] | None = None  # or, for a share, the successes and the tries


@dataclass(frozen=True)
class Boast:
    title: str
    claims: list[Claim]  # one a person, best first, and among equals whoever got there first


def boasts(tally: Tally) -> list[Boast]:
    feats = dict.fromkeys(feat for career in tally.careers.values() for feat in career.bests)
    tries = {counted for _, counted in _SHARES.values()}
    found = [(_share if feat in _SHARES else _best)(tally, feat) for feat in feats if feat not in tries]
    return [boast for boast in found if boast.claims]


def personal_bests(tally: Tally, person: int) -> dict[str, Claim]:
    """By title."""
    return {boast.title: claim for boast in boasts(tally) for claim in boast.claims if claim.person == person}


def _best(tally: Tally, feat: str) -> Boast:
    bests = [(person, career.bests[feat]) for person, career in tally.careers.items() if feat in career.bests]
    bests.sort(key=lambda entry: (-entry[1].value, entry[1].played, entry[1].result))
    claims = [Claim(person, best.value, best) for person, best in bests if best.value > 0]
    return Boast(_TITLES.get(feat, feat.replace("_", " ").capitalize()), claims)


def _share(tally: Tally, feat: str) -> Boast:
    title, counted = _SHARES[feat]
    claims = []
    for person, career in tally.careers.items():
        made, tries = career.totals.get(feat, 0), career.totals.get(counted, 0)
        if tries >= FEWEST_TRIES:
            claims.append(Claim(person, made / tries, out_of=(made, tries)))
    return Boast(title, sorted(claims, key=lambda claim: -claim.value))
