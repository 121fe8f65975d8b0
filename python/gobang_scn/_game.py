"""Games as their records tell them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _native
from ._inputs import Inputs, Source, handed_over, listed
from ._position import Outcome, Position, Rule
from ._settings import Reading, as_json
from ._watching import warn

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, init=False)
class Game(Source):
    """A game that `read` found. It cannot be changed.

    Its fields are named as the columns of `Results.games`; a list of games makes a data frame.
    """

    id: str
    """The same for these moves in every format and release."""
    source: str
    """The file; in an archive, `archive/member`."""
    index: int
    """The game's place in that file, from 1."""
    black: str
    white: str
    result: Outcome | None
    """What the record states, else what the board shows."""
    rule: Rule
    size: str = field(repr=False)
    k: int = field(repr=False)
    event: str = field(repr=False)
    date: str = field(repr=False)
    """As the record has it."""
    day: str | None = field(repr=False)
    """The date as `2012-05-05`, if it names a single day."""
    opening: str | None = field(repr=False)
    """Which of the 26 renju openings it starts with."""
    moves: tuple[str, ...] = field(repr=False)
    """As far as the rules accept them."""
    warnings: tuple[str, ...] = field(repr=False)
    """What is amiss in the record, and what had to be guessed."""

    def __init__(self, game: _native.Game, warnings: Iterable[str]) -> None:
        fields = game.fields()
        vars(self).update(
            fields, moves=tuple(fields["moves"]), warnings=tuple(warnings), _native=game
        )

    @property
    def _game(self) -> _native.Game:
        """It is no field, so that `dataclasses.asdict` gives plain values."""
        game: _native.Game = vars(self)["_native"]
        return game

    def position(self, ply: int | None = None) -> Position:
        """The position before move number `ply`, which is that row's; by default, the last one."""
        if ply is None:
            return Position._of(self._game.final_position())
        board = self._game.position_before(ply) if 0 < ply <= len(self.moves) + 1 else None
        if board is None:
            raise IndexError(f"ply must be from 1 to {len(self.moves) + 1} in this game")
        return Position._of(board)

    def to_sgf(self) -> str:
        """The game as clean SGF."""
        return self._game.to_sgf()

    def _as_input(self) -> _native.Game:
        return self._game

    def _repr_svg_(self) -> str:
        return self.position()._repr_svg_()

    def __getstate__(self) -> tuple[str, str, int, tuple[str, ...]]:
        return self._game.pack(), self.source, self.index, self.warnings

    def __setstate__(self, state: tuple[str, str, int, tuple[str, ...]]) -> None:
        packed, source, index, warnings = state
        Game.__init__(self, _native.Game.unpack(packed, source, index), warnings)


def read(inputs: Inputs, **settings: Unpack[Reading]) -> Iterator[Game]:
    """Yields the games of records in any format, or of saved results, one at a time.

    A file or a game that cannot be used gives a `Note`, and reading goes on. A puzzle counts as a
    game with no moves.

    Args:
        inputs: As for `analyze`.
        **settings: The command's flags for reading and choosing games, such as `rule`, `player`,
            `min_plies` or `sample`.

    Raises:
        FileNotFoundError: An input is missing. This is raised at once.
        ValueError: A setting is wrong or, at the end, there was no game.
    """
    items = listed(inputs)
    return _games(_native.Reader.open(handed_over(items), as_json("read", settings)), items)


def _games(reader: _native.Reader, _kept_alive: object) -> Iterator[Game]:
    while found := reader.next():
        game, messages = found
        if game is None:
            warn(messages[0])
        else:
            yield Game(game, messages)
