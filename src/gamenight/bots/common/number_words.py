"""Shares and chances as text. The server imports this, so it loads neither NumPy nor numba."""


def percent(share: float, decimals: int = 0) -> str:
    return f"{share:.{decimals}%}"


def chance_words(chance: float, decimals: int = 0) -> str:
    """For a computed chance: only a true 0 or 1 reads as 0% or 100%."""
    least = 0.01 / 10**decimals
    if 0 < chance < least / 2:
        return f"under {percent(least, decimals)}"
    if 1 - least / 2 <= chance < 1:
        return f"over {percent(1 - least, decimals)}"
    return percent(chance, decimals)


def sampled_chance_words(chance: float, prefix: str = "") -> str:
    """For a chance found by sampling, which cannot show certainty. `prefix` goes before a plain figure."""
    if chance > 0.99:
        return "over 99%"
    return "under 1%" if chance < 0.01 else prefix + percent(chance)


def chance_pair_words(better: float, worse: float) -> tuple[str, str]:
    """Two computed chances, with a decimal place if it takes one to tell them apart."""
    alike = chance_words(better) == chance_words(worse)
    decimals = int(alike and chance_words(better, 1) != chance_words(worse, 1))
    return chance_words(better, decimals), chance_words(worse, decimals)
