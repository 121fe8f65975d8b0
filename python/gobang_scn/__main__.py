"""The `gobang-scn` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command with the process's arguments, and returns its exit status."""
    # Python's own handler would wait until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["gobang-scn", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
