//! `--engine`, with shell scripts as engines.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::advice::REVIEW;
use crate::home::{Home, column};

/// A home with a game, and an engine that runs `on_move` for each position, with `$stones` set.
fn home_with(game: &str, on_move: &str) -> Home {
    let script = format!(
        "#!/bin/sh\nwhile read -r line; do case $line in\n\
         START*) echo Welcome; echo OK; stones=0;;\n\
         RESTART*) echo UNKNOWN;;\n\
         [0-9]*) stones=$((stones + 1));;\n\
         BEGIN*|DONE*) echo MESSAGE thinking; {on_move};;\n\
         END*) exit;;\n\
         esac; done\n"
    );
    let home = Home::with("game", game);
    // A thread that starts a process while another writes a file would make that file busy.
    home.write("script", script);
    let copy = std::process::Command::new("cp")
        .args([home.path("script"), home.path("brain")])
        .status();
    assert!(copy.unwrap().success());
    fs::set_permissions(home.path("brain"), Permissions::from_mode(0o755)).unwrap();
    home
}

fn review(home: &Home) {
    home.run(&format!(
        "analyze game {REVIEW} --engine ./brain --engine-seconds 0.01"
    ));
}

#[test]
fn the_advice_is_the_outside_engines_unless_it_allows_a_proven_win() {
    let home = home_with("h8 h9 a15 g9 i8 o15 j8 k8", "printf '2,1\\r'");
    review(&home);
    let plies = home.table("out/plies.csv");
    assert_eq!(column(&plies, "advice")[..3], ["c2"; 3]);
    assert!(plies[0]["advice_line"].starts_with("c2 "));
    assert!(["g8", "k8"].contains(&&plies[7]["advice"][..]));
    // The played move is better than that advice, so it costs nothing.
    assert_eq!(plies[0]["cost"], "0.0");
    let problems = home.table("out/problems.csv");
    assert!(problems.iter().all(|problem| problem["severity"] == "note"));
    assert!(
        problems.last().unwrap()["message"]
            .contains("ply 8: --engine chose c2, which allows a proven win")
    );
}

#[test]
fn a_fault_costs_a_warning_on_its_ply_alone() {
    for (fault, message) in [
        ("exec sleep 30", "did not answer in time"),
        ("while :; do echo DEBUG; done", "did not answer in time"),
        ("exit 3", "ended without an answer"),
        ("printf '\\377=what\\n'", "=what"),
        ("echo 7,7", "h8 is already occupied"),
        ("echo 15,3", "not legal"),
    ] {
        let home = home_with(
            "h8 h9 j10 g8",
            &format!("if [ $stones = 1 ]; then {fault}; else echo 2,1; fi"),
        );
        review(&home);
        let plies = home.table("out/plies.csv");
        let is_theirs: Vec<bool> = plies.iter().map(|row| row["advice"] == "c2").collect();
        assert_eq!(is_theirs, [true, false, true, true], "{fault}");
        assert!(!plies[1]["advice"].is_empty());
        let mut problems = home.table("out/problems.csv");
        problems.retain(|problem| problem["severity"] == "warning");
        assert_eq!(column(&problems, "ply"), ["2"]);
        assert!(problems[0]["message"].contains(message), "{problems:?}");
    }
}

#[test]
fn an_engine_that_always_hangs_is_given_up() {
    let home = home_with("h8 h9 j10 g8", "exec sleep 30");
    review(&home);
    assert_eq!(
        home.text("out/problems.csv")
            .matches("had stopped answering")
            .count(),
        2
    );
    home.fails(
        "analyze game --review --engine ./absent",
        2,
        "--engine: ./absent: cannot run it",
    );
}

#[test]
fn our_own_engine_can_be_the_outside_one() {
    let home = Home::with("game", "h8 h9 i8 g9 j8 k8 g8 f8");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_gobang-scn"), home.path("pbrain-ours")).unwrap();
    home.run(&format!(
        "analyze game --rule renju {REVIEW} --engine pbrain-ours --engine-seconds 0.02 --strict"
    ));
    assert_eq!(home.table("out/plies.csv")[7]["advice"], "f8");
}
