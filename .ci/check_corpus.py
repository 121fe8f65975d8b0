"""Holds the tool to what independent programs found in the real games.

Usage: check_corpus.py BINARY CORPUS
"""

import csv
import io
import subprocess
import sys
from collections import Counter
from pathlib import Path

Row = dict[str, str]


def table(text: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(text)))


def run(*command: str | Path, text: str = "") -> list[Row]:
    return table(
        subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", check=True
        ).stdout
    )


def misreadings(binary: str, source: Path, expected: Path) -> list[str]:
    games = {
        (game["source"].removeprefix(f"{source}/"), game["index"]): game
        for game in run(binary, "check", "--csv", source)
    }
    faults = []
    for want in table(expected.read_text("utf-8")):
        place = (want["file"], want.get("index", "1"))
        # The tool trims names.
        want = {name: value.strip() for name, value in want.items()}
        # A record with no moves is reported as skipped. With no stated result, the board may show
        # one.
        got = games.pop(place, {"moves": ""})
        columns = [
            "moves",
            *(
                name
                for name in ("result", "size", "black", "white")
                if want.get(name) and want["moves"]
            ),
        ]
        faults += [
            f"{place}: {name} is {got.get(name)!r}, not {want[name]!r}"
            for name in columns
            if got.get(name) != want[name]
        ]
    return faults + [f"{place}: not expected" for place in games]


def wrong_proofs(binary: str, expected: Path) -> list[str]:
    positions = [row for row in table(expected.read_text("utf-8")) if row["verdict"] != "unknown"]
    solved = run(
        binary,
        "solve",
        "-",
        "--rule",
        "renju",
        "--nodes",
        "2000000",
        text="\n".join(row["moves"] for row in positions),
    )
    pairs = Counter(
        (want["verdict"], got["verdict"]) for want, got in zip(positions, solved, strict=True)
    )
    print("proofs, as (expected, found):", dict(pairs))
    holds = (
        pairs["win", "win"] >= 70
        and pairs["loss", "loss"] >= 55
        and pairs["win", "loss"] + pairs["loss", "win"] == 0
    )
    return [] if holds else ["too few proofs, or a wrong one"]


def main(binary: str, corpus: Path) -> int:
    faults = wrong_proofs(binary, corpus / "proofs.csv")
    for source in ("onegreen.zip", "gomocup.zip", "samples"):
        faults += misreadings(
            binary, corpus / source, corpus / f"{source.removesuffix('.zip')}.expected.csv"
        )
    print(*faults[:50], f"{len(faults)} differences from the corpus's expected files", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
