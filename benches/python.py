"""Times `gobang_scn.analyze` against the command, turn about, and checks that both agree.

    cargo build --release && pip install ./python
    python benches/python.py games.zip

Python's time is that of a whole process: its start, its imports, and all three frames.
"""

import filecmp
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 7
COMMAND = Path(__file__).parents[1] / "target/release/gobang-scn"
SCRIPT = """
import sys, gobang_scn
results = gobang_scn.analyze(sys.argv[1], output=sys.argv[2])
results.plies, results.games, results.problems
"""


def seconds(*words: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(words, check=True, capture_output=True)
    return time.perf_counter() - start


def main(games: str) -> None:
    ratios = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as scratch:
            by_command, by_python = Path(scratch, "command"), Path(scratch, "python")
            command = seconds(COMMAND, "analyze", games, "--plot", "none", "-o", by_command)
            python = seconds(sys.executable, "-c", SCRIPT, games, by_python)
            for table in ("plies.csv", "games.csv", "problems.csv"):
                if not filecmp.cmp(by_command / table, by_python / table, shallow=False):
                    sys.exit(f"{table} differs")
        ratios.append(python / command)
        print(f"command {command:.2f} s, Python {python:.2f} s, ratio {ratios[-1]:.2f}")
    print(f"median ratio {statistics.median(ratios):.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
