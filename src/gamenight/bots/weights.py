"""Files of trained weights. Each holds a checksum of the code that made its network's inputs."""

import ast
import tokenize
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]

_CHECKSUM = "features_checksum"
_CODE_TOKENS = (tokenize.NAME, tokenize.NUMBER, tokenize.OP)


class StaleWeights(Exception):
    """The weights were trained for other features or another shape of network."""


def features_checksum(features: ModuleType) -> int:
    """Of a module's code after its imports. Comments, docstrings and line breaks do not count."""
    source = Path(str(features.__file__)).read_text(encoding="utf-8")
    imports = [each for each in ast.parse(source).body if isinstance(each, ast.Import | ast.ImportFrom)]
    lines = source.splitlines(keepends=True)[imports[-1].end_lineno if imports else 0 :]
    tokens = tokenize.generate_tokens(iter(lines).__next__)
    code = (token.string for token in tokens if token.type in _CODE_TOKENS and token.string != ",")
    return crc32(" ".join(code).encode())


def save_weights(path: Path, features: ModuleType, arrays: Arrays) -> None:
    stamped: dict[str, Any] = {**arrays, _CHECKSUM: features_checksum(features)}
    np.savez_compressed(path, **stamped)


def load_weights(path: Path, features: ModuleType, shapes: Mapping[str, tuple[int, ...]]) -> Arrays:
    with np.load(path) as stored:
        arrays = dict(stored)
    if arrays.pop(_CHECKSUM, None) != features_checksum(features):
        raise StaleWeights(f"{path} was not trained for {features.__name__} as it is now. Train it again.")
    if (found := {name: array.shape for name, array in arrays.items()}) != shapes:
        raise StaleWeights(f"{path} holds {found}, and the network needs {shapes}. Train it again.")
    return arrays
