import pytest

import gobang_scn as gs

pytestmark = pytest.mark.filterwarnings("ignore::gobang_scn.Note")


@pytest.fixture
def assert_is_folder(assert_equals_file, files):
    def check(study, folder):
        stored = files(folder)
        assert {f"{name}.csv" for name in study} == {
            name for name, content in stored.items() if name.endswith(".csv") and content
        }
        for name, table in study.items():
            assert_equals_file(table, f"{folder}/{name}.csv")
        assert study.figures
        for name, figure in study.figures.items():
            assert figure.render() == stored[f"{name}.png"]
        study.save("saved")
        assert files("saved") == stored

    return check


def test_a_comparison_is_the_command_s(club, command, assert_is_folder):
    gs.analyze(club, output="run", margins=1000)
    said = command("compare", "run", "--by", "player,opening", "-o", "study")
    study = gs.compare("run", by=["player", "opening"])
    assert study.summary == said
    assert_is_folder(study, "study")
    with pytest.raises(KeyError, match="only: auc"):
        study["nothing"]


def test_runs_without_folders_are_named_by_their_settings(fixtures):
    runs = gs.compare(gs.analyze(fixtures, depth, thresholds=[2000, 8000]) for depth in (2, 4))
    swept = gs.compare(fixtures, depth=[2, 4], thresholds=[2000, 8000])
    assert swept["sweep"].run.tolist() == ["depth 2", "depth 4"]
    assert swept["deepening"].equals(runs["deepening"])
    assert "gobang-scn-" not in runs.summary + swept.summary


def test_a_sweep_checks_every_run_before_the_first(fixtures):
    with pytest.raises(ValueError, match="`depth=`"):
        gs.compare(fixtures, depth=[8, 9], radius="all")


def test_a_profile_is_the_command_s(club, command, assert_is_folder):
    said = command("profile", club, "--player", "annstar", "--against", "plain1", "-o", "study")
    study = gs.profile(club, "annstar", against="plain1")
    assert study.summary.startswith(said)
    assert_is_folder(study, "study")
    from_results = gs.profile(gs.analyze(club, margins=1000), "annstar", "plain1")
    assert from_results["profile"].equals(study["profile"])
    with pytest.raises(ValueError, match="Star Ann"):
        gs.profile(club, "Star Anne")


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({"game": 3}, "--game 3"),
        (
            {"game": 3, "overlay": "winner", "width": "85mm"},
            "--game 3 --overlay winner --width 85mm",
        ),
        ({"game": [1, 2], "grid": True, "panels": "m"}, "--game 1,2 --grid --panels m"),
    ],
)
def test_a_figure_is_the_command_s(settings, flags, fixtures, command, files, home):
    figure = gs.analyze(fixtures, output="out").figure(**settings)
    command("plot", "out", *flags.split())
    assert list(files("out/plots").values()) == [figure._repr_png_()]
    figure.save("figure.SVG")
    assert (home / "figure.SVG").read_text(encoding="utf-8").startswith("<svg")


def test_a_figure_that_cannot_be_drawn_says_why(fixtures, home):
    results = gs.analyze(fixtures, limit=2)
    with pytest.raises(ValueError, match="several are chosen, first 1 and 2"):
        results.figure()
    with pytest.raises(ValueError, match="no game 9"):
        results.figure(9)
    with pytest.raises(ValueError, match="scn_8000"):
        results.figure(1, panels="scn_7")
    with pytest.raises(ValueError, match="png, svg or pdf"):
        results.figure(1).save("figure.jpg")
    assert not (home / "figure.jpg").exists()


def test_the_explorer_takes_moves_or_a_position(tmp_path):
    games = "h8 h9 i9 1-0\nh8 g8 g9 0-1\nh8 i9 j9 1-0\n"
    for at in ("h8", ["h8"], gs.Position("h8")):
        frame = gs.explore(games, at, cache=tmp_path)
        assert frame.to_numpy().tolist() == [["h9", 2, 1, 1, 0], ["i9", 1, 1, 0, 0]]
    with pytest.raises(ValueError, match=r"`at=`: .*already occupied"):
        gs.explore(games, "h8 h8", cache=tmp_path)
