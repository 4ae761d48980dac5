"""A family's computer has no compiler, so every pin must have a wheel for it. This asks the package index."""

import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.api_clients import SHORT
from tests.support.server_process import GAMENIGHT

ROOT = Path(__file__).parents[2]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
PLATFORMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Intel Mac": "x86_64-apple-darwin",
    "Apple silicon Mac": "aarch64-apple-darwin",
    "ARM Linux": "aarch64-manylinux_2_28",
    "Intel Linux": "x86_64-manylinux_2_28",
}
OLDEST_MACOS = "12.0"


def resolve(platform, python, constraints):
    command = [sys.executable, "-m", "uv", "pip", "compile", ROOT / "pyproject.toml", "-c", constraints]
    command += [
        "--only-binary",
        ":all:",
        "--python-platform",
        PLATFORMS[platform],
        "--python-version",
        python,
    ]
    command += ["--python", sys.executable, "--quiet", "--no-header", "--no-annotate"]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    return subprocess.run(command, capture_output=True, text=True, env=variables)


def names_in(requirements):
    lines = (line for line in requirements.splitlines() if line and not line.startswith("#"))
    return {canonicalize_name(Requirement(line).name) for line in lines}


@pytest.mark.parametrize(
    ("platform", "python"), [pair for pair in product(PLATFORMS, PYTHONS) if pair != ("Intel Mac", "3.14")]
)
def test_all_that_is_installed_is_pinned_and_has_a_wheel(platform, python):
    pins = ROOT / "constraints.txt"
    resolved = resolve(platform, python, pins)
    assert resolved.returncode == 0, resolved.stderr
    installed = names_in(resolved.stdout)
    assert "numba" in installed and installed - names_in(pins.read_text(encoding="utf-8")) == set()


def test_the_check_finds_a_pin_that_has_no_wheel(tmp_path):
    (tmp_path / "pins.txt").write_text("llvmlite==0.50.0")
    assert resolve("Apple silicon Mac", PYTHONS[0], tmp_path / "pins.txt").returncode == 0
    assert "llvmlite" in resolve("Intel Mac", PYTHONS[0], tmp_path / "pins.txt").stderr


@pytest.fixture(scope="module")
def intel_mac_versions(tmp_path_factory):
    """Environment variables that select an Intel Mac's versions, in their builds for this computer."""
    folder = tmp_path_factory.mktemp("intel-mac")
    pins = resolve("Intel Mac", PYTHONS[0], ROOT / "constraints.txt").stdout
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, "--target", folder]
    subprocess.run([*install, "--quiet", "-r", "-"], input=pins, text=True, check=True)
    places = os.pathsep.join(map(str, (folder, ROOT / "src")))
    variables = os.environ | {"PYTHONPATH": places, "NUMBA_CACHE_DIR": str(folder / "compiled")}
    show_version = [sys.executable, "-c", "import numba; print(numba.__version__)"]
    assert f"numba=={subprocess.check_output(show_version, env=variables, text=True)}" in pins
    return variables


@pytest.mark.parametrize("game", SHORT)
def test_the_expert_plays_on_an_intel_macs_older_numba(game, intel_mac_versions, tmp_path):
    """The kernels use numba's internals, which change between versions."""
    options = [f"--option={name}={value}" for name, value in SHORT[game].items()]
    arena = [
        *GAMENIGHT,
        "arena",
        game,
        "expert",
        "medium",
        "--games=2",
        "--json",
        "--data",
        tmp_path,
        *options,
    ]
    played = json.loads(subprocess.check_output(arena, env=intel_mac_versions))
    assert (played["games"], played["abandoned"]) == (2, 0)
