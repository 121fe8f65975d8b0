"""Whatever a user gives as inputs, in the few forms that the library takes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from . import _native

StrPath: TypeAlias = str | os.PathLike[str]


class Source:
    """One of this package's objects that can stand among the inputs."""

    def _as_input(self) -> _native.Game | Path:
        raise NotImplementedError


Inputs: TypeAlias = StrPath | bytes | IO[str] | IO[bytes] | Source | Iterable["Inputs"]


def as_path(path: StrPath) -> Path:
    return Path(os.path.expanduser(path))


def _is_list(value: object) -> bool:
    if hasattr(value, "columns"):
        raise TypeError(
            "a data frame is no input; give the results, and choose games with game=frame.game"
        )
    is_single = isinstance(value, str | bytes | bytearray | Mapping) or hasattr(value, "read")
    return isinstance(value, Iterable) and not is_single


def listed(inputs: Any) -> list[Any]:
    """The inputs one by one. The list keeps temporary results alive."""
    items = list(inputs) if _is_list(inputs) else [inputs]
    if not items:
        raise ValueError("the list of inputs is empty")
    return items


def handed_over(inputs: Any) -> _native._Inputs:
    return [handed_over(item) if _is_list(item) else _single(item) for item in listed(inputs)]


def _single(item: Any) -> str | bytes | Path | _native.Game:
    if isinstance(item, Source):
        return item._as_input()
    if isinstance(item, os.PathLike):
        return as_path(item)
    if isinstance(item, str):
        return os.path.expanduser(item)
    if isinstance(item, bytes | bytearray):
        return bytes(item)
    if hasattr(item, "read"):
        content = item.read()
        # The mark says that the text is decoded already.
        return content.encode("utf-8-sig") if isinstance(content, str) else bytes(content)
    raise TypeError(f"an input is a path, text, bytes or a game, and not {type(item).__name__}")
