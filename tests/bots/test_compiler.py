import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numba
import pytest
from numba.core import caching

from gamenight.bots.compiler import _check_cache, compiled

KERNEL = """
from gamenight.bots.compiler import compiled
from kernels.middle import FACTOR

@compiled(fastmath=False, eager={eager})
def scaled(number: int) -> int:
    return FACTOR * number
"""


@pytest.mark.parametrize("eager", [False, True])
@pytest.mark.full
def test_a_change_two_imports_away_makes_the_cache_stale(tmp_path, eager):
    package = tmp_path / "kernels"
    package.mkdir()
    (package / "scaling.py").write_text(KERNEL.format(eager=eager))
    (package / "middle.py").write_text("from .shared import FACTOR")

    def result_and_cache_hits(factor):
        (package / "shared.py").write_text(f"FACTOR = {factor}")
        script = (
            f"import sys; sys.path.insert(0, {str(tmp_path)!r}); from kernels.scaling import scaled;"
            "print(scaled(1), len(scaled.stats.cache_hits))"
        )
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "compiled")}
        return subprocess.check_output(
            [sys.executable, "-B", "-c", script], env=environment, text=True
        ).split()

    assert [result_and_cache_hits(factor) for factor in (2, 2, 3)] == [["2", "0"], ["2", "1"], ["3", "0"]]
    assert len(list((tmp_path / "compiled").rglob("*.nb[ic]"))) == 2


@pytest.mark.parametrize("eager", [False, True])
@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbi", 40), ("nbc", 0), ("nbc", 999)])
def test_a_truncated_cache_is_rebuilt(tmp_path, monkeypatch, eager, suffix, kept):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def result_and_cache_hits():
        _check_cache.cache_clear()  # as in a new process

        @compiled(fastmath=False, eager=eager)
        def triple(number: int) -> int:
            return 3 * number

        return triple(2), len(triple.stats.cache_hits)

    result_and_cache_hits()
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:kept])
    assert [result_and_cache_hits(), result_and_cache_hits()] == [(6, 0), (6, 1)]


@pytest.mark.parametrize("eager", [False, True])
@pytest.mark.parametrize(
    "fault",
    [(caching.CacheImpl, "_locator_classes", []), (shutil, "disk_usage", lambda _: SimpleNamespace(free=0))],
    ids=["no folder", "full disk"],
)
def test_a_kernel_compiles_with_nowhere_to_cache(tmp_path, monkeypatch, fault, eager):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(*fault)

    @compiled(fastmath=eager, eager=eager)
    def double(number: int) -> int:
        return 2 * number

    assert len(double.signatures) == eager
    assert double(21) == 42
    assert double.stats.cache_path is None
    assert double.targetoptions["fastmath"] == eager
