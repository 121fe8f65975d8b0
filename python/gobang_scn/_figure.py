"""Figures that show themselves in Jupyter."""

from __future__ import annotations

from typing import Literal

from . import _native
from ._inputs import StrPath, as_path


class Figure:
    """One of the tool's figures. As the last value of a cell, it shows itself in Jupyter.

    A name that no installed font can draw, such as a Chinese one, is shown as Black or White.
    """

    def __init__(self, picture: _native.Picture) -> None:
        self._picture = picture

    def render(self, format: Literal["png", "svg", "pdf"] = "png") -> bytes:
        """The bytes of its file."""
        return self._picture.render(format)

    def save(self, path: StrPath) -> None:
        """Writes it to a file whose name ends in `.png`, `.svg` or `.pdf`."""
        file = as_path(path)
        file.write_bytes(self._picture.render(file.suffix.removeprefix(".")))

    def _repr_png_(self) -> bytes:
        return self.render("png")

    def __repr__(self) -> str:
        return "<Figure>"
