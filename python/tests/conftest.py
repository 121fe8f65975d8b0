import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
WIN = "h8 h9 i9 a1 j10 a3 k11 a5 l12"
OTHER = "h8 i9 j10 g9 h9 h10 i8 j8 g8 f8"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test works in a folder of its own, which also holds the user's cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def fixtures():
    return ROOT / "fixtures"


@pytest.fixture
def club(home):
    """Named games, one of them with a fault, and one that cannot be read."""
    lines = ["black,white,result,moves"]
    lines += [f"Star Ann,Guest{game},black,{WIN}" for game in range(24)]
    for game in range(40):
        lines.append(f"Plain{game % 7},王{game},{['black', 'white', 'draw'][game % 3]},{OTHER}")
    lines += ["=Rare,NA,draw,h8 i9 h8", "Nobody,Nobody,draw,"]
    path = home / "club.csv"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture
def program():
    """The command that the wheel installed."""
    return Path(sys.executable).with_name("gobang-scn")


@pytest.fixture
def command(program):
    def run(*words):
        done = subprocess.run([program, *map(str, words)], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def assert_equals_file():
    def check(frame, path):
        texts = [name for name in frame if not pd.api.types.is_numeric_dtype(frame[name])]
        types = {name: frame[name].dtype for name in frame}
        stored = pd.read_csv(path, dtype=types, keep_default_na=False, na_values=[""])
        for name in texts:
            # The files keep formulas from spreadsheets.
            stored[name] = stored[name].replace("'=Rare", "=Rare").astype(types[name])
        pd.testing.assert_frame_equal(frame, stored, rtol=1e-15, atol=0)

    return check


@pytest.fixture
def files():
    """The visible files of a folder, with their bytes."""

    def read(folder):
        paths = [path.relative_to(folder) for path in Path(folder).rglob("*") if path.is_file()]
        visible = [path for path in paths if not path.parts[0].startswith(".")]
        return {path.as_posix(): (folder / path).read_bytes() for path in visible}

    return lambda folder: read(Path(folder))
