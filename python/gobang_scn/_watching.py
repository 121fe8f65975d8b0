"""Progress bars, and the library's notes as warnings."""

from __future__ import annotations

import os
import sys
import time
import warnings
from typing import Any

# Work that is done sooner shows no bar.
PATIENCE_SECONDS = 1.0


class Note(UserWarning):
    """Something worth knowing about the work, such as a file that was skipped."""


def warn(text: str) -> None:
    """Gives a `Note` at the line that called into this package."""
    package = os.path.dirname(__file__)
    level = 1
    frame = sys._getframe()
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == package:
        frame = frame.f_back
        level += 1
    warnings.warn(text, Note, stacklevel=level)


class Observer:
    """Follows one call."""

    def __init__(self, quiet: bool = False) -> None:
        self._quiet = quiet
        self._started = time.monotonic()
        self._notes: set[str] = set()
        self._stretch = 0
        self._bar: Any = None

    def __enter__(self) -> Observer:
        return self

    def __exit__(self, *_: object) -> None:
        self._close_bar()

    def note(self, text: str) -> None:
        if text not in self._notes:
            self._notes.add(text)
            if self._bar is not None:
                self._bar.clear()
            warn(text)

    def show(self, stretch: int, done: int, total: int, unit: str) -> None:
        """Each stretch of the work has a bar of its own."""
        if self._quiet or time.monotonic() - self._started < PATIENCE_SECONDS:
            return
        if stretch != self._stretch:
            from tqdm import tqdm

            self._close_bar()
            self._stretch = stretch
            self._bar = tqdm(
                total=total,
                initial=done,
                unit=f" {unit}",
                leave=False,
                smoothing=0,
                mininterval=0.5,
            )
        self._bar.update(done - self._bar.n)

    def _close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
