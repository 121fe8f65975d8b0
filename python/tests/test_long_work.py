import _thread
import signal
import subprocess
import threading

import pytest

import gobang_scn as gs
from gobang_scn import _watching

# Each of these would take hours.
ENDLESS = {
    "analyze": lambda: gs.analyze("h8 h9 i9 g7 j8", depth=8, radius="all"),
    "compare": lambda: gs.compare("h8 h9 i9 g7 j8", depth=8, radius="all", thresholds=8000),
    "explain": lambda: gs.Position("h8 h9 i9 g7").explain(depth=8, radius="all"),
    "profile": lambda: gs.profile("Ann vs Bo h8 h9 i9 g7 j8", "Ann", depth=8, radius="all"),
}


@pytest.mark.filterwarnings("ignore::gobang_scn.Note")
@pytest.mark.parametrize("name", ENDLESS)
def test_other_threads_run_and_ctrl_c_stops_the_work(name):
    # A shell's background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can only fire if the work has let go of the GIL.
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name]()


def test_a_stopped_run_resumes(fixtures, files, monkeypatch):
    def interrupt(_self, _stretch, done, _total, _unit):
        if done > 100:
            raise KeyboardInterrupt

    settings = {"prove": True, "proof_nodes": 2000, "threads": 1}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_watching.Observer, "show", interrupt)
        gs.analyze(fixtures, output="broken", **settings)
    with pytest.raises(ValueError, match="unfinished"):
        gs.load("broken")
    gs.analyze(fixtures, output="broken", resume=True, **settings)
    gs.analyze(fixtures, output="whole", **settings)
    assert files("broken") == files("whole")


def test_progress_is_shown_unless_quiet(fixtures, capsys, monkeypatch):
    monkeypatch.setattr(_watching, "PATIENCE_SECONDS", 0)
    plies = len(gs.analyze(fixtures).plies)
    assert f"/{plies}" in capsys.readouterr().err
    gs.analyze(fixtures, quiet=True)
    assert capsys.readouterr().err == ""


def test_a_copy_of_the_command_with_a_pbrain_name_is_the_engine(program, home):
    brain = home / "pbrain-gobang"
    brain.symlink_to(program)
    assert subprocess.check_output([brain], input="START 15\n", text=True) == "OK\n"


def test_the_command_has_its_statuses_and_ends_on_ctrl_c(program, command):
    assert command("--version") == f"gobang-scn {gs.__version__}\n"
    for words, status in [("analyze gone.sgf", 1), ("analyze --depth", 2)]:
        assert subprocess.run([program, *words.split()], capture_output=True).returncode == status

    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = [program, "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, preexec_fn=heed_ctrl_c) as server:
        try:
            assert b"http://127.0.0.1" in server.stdout.readline()
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == -signal.SIGINT
        finally:
            server.kill()
