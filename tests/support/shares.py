"""A fuzz test proves little if nearly all of its input is refused, or none is."""


def assert_mixed(accepted, least=0.1):
    """`accepted` has True or False for each input."""
    assert least <= sum(accepted) / len(accepted) < 1, f"{sum(accepted)} of {len(accepted)} were accepted"
