"""What `Position.advise`, `Position.solve` and `Position.explain` find."""

from __future__ import annotations

import html
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from . import _native

if TYPE_CHECKING:
    import pandas as pd


def packed(board: _native.Position) -> str:
    """The board as text, which can be pickled."""
    return _native.Game.of_position(board).pack()


def unpacked(text: str) -> _native.Position:
    return _native.Game.unpack(text, "", 1).final_position()


def board_svg(position: _native.Position, line: list[str]) -> str:
    return position.picture(" ".join(line)).render("svg").decode()


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What the solver found. In Jupyter it shows its line on the board."""

    verdict: Literal["win", "loss", "unknown"]
    """For the player to move. `unknown` does not say that there is no forced win."""
    line: list[str]
    """From the player to move down to the winner's five. It need not be the shortest."""
    _sentence: str = field(repr=False, compare=False)
    _packed: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return f"{unpacked(self._packed).diagram(' '.join(self.line))}\n{self._sentence}"

    def _repr_html_(self) -> str:
        return f"{board_svg(unpacked(self._packed), self.line)}<p>{html.escape(self._sentence)}</p>"


@dataclass(frozen=True, eq=False, kw_only=True)
class Advice:
    """The best moves that the engine and the solver found. Jupyter shows its line on the board."""

    move: str | None
    """The best move. None where there is none, or neither the engine nor the solver has one."""
    chance: float | None
    """What it keeps for its player, a draw being half. Only a proof gives 0 or 1."""
    line: list[str]
    """That move, and the play that is expected after it."""
    verdict: Literal["win", "loss", "unknown"]
    """Whether the position is proven won or lost for the player to move."""
    choices: pd.DataFrame = field(repr=False)
    """The best moves in order, each with its `chance` and its `line`."""
    _packed: str = field(repr=False)

    def _repr_html_(self) -> str:
        return board_svg(unpacked(self._packed), self.line) + self.choices.to_html(index=False)


@dataclass(frozen=True, eq=False, kw_only=True)
class Explanation:
    """A position's exact values, and the moves that make them up.

    All values are from the side of the player to move. The search looks only a few plies ahead, so
    its first candidate may lose: it explains M, and is no advice.
    """

    m: int
    """The minimax value. 1,000,000 is a forced win, and its negative a forced loss."""
    scn: dict[int, float]
    """The SCN at each threshold. It may be `inf`."""
    rise: dict[int, float]
    """For each margin, the leaves that would have to change for M to rise by that much."""
    fall: dict[int, float]
    """Likewise for M to fall."""
    principal_line: list[str]
    """The moves of both players that lead to M."""
    candidates: pd.DataFrame = field(repr=False)
    """Each move of the tree with its M and counts, the highest M first."""
    replies: pd.DataFrame = field(repr=False)
    """The replies to the first candidate. Their SCNs add up to that move's."""
    _packed: str = field(repr=False)

    def _repr_html_(self) -> str:
        scn = ", ".join(f"{count:,} at T = {threshold:,}" for threshold, count in self.scn.items())
        return (
            f"{board_svg(unpacked(self._packed), self.principal_line)}"
            f"<p>M is {self.m:,}. The SCN is {scn}. The numbers are the search's line, which is "
            f"no advice.</p>{self.candidates.to_html(index=False, max_rows=12)}"
        )
