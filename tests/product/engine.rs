//! `engine`, as a Gomocup manager meets it.

use crate::home::Home;

/// The answers to some lines, without the messages.
fn answers(flags: &str, lines: &str) -> Vec<String> {
    let output = Home::new().run_with_input(&format!("engine {flags}"), lines);
    assert_eq!((output.status, &output.err[..]), (Some(0), ""));
    let answers = output
        .out
        .lines()
        .filter(|line| !line.starts_with("MESSAGE "));
    answers.map(str::to_owned).collect()
}

#[test]
fn a_game_is_played_taken_back_and_started_again() {
    let lines = "ABOUT\r\nINFO timeout_turn 0\r\nINFO folder C:\\some where\r\nSTART 20\r\nBEGIN\r\n\
        TAKEBACK 10,10\r\nturn 10, 10\r\nRESTART\r\n\r\nBEGIN\r\nRECTSTART 9,5\r\nBEGIN\r\nEND\r\nABOUT\r\n";
    let answers = answers("", lines);
    assert!(answers[0].starts_with("name=\"gobang-scn\", version="));
    assert_eq!(answers[1..4], ["OK", "10,10", "OK"]);
    assert!(answers[4].contains(',') && answers[4] != "10,10");
    assert_eq!(answers[5..], ["OK", "10,10", "OK", "4,2"]);
}

#[test]
fn the_rule_and_the_order_of_the_stones_say_what_wins() {
    let own = ["4,7,1", "5,7,1", "6,7,1", "8,7,1", "9,7,1"];
    let others = ["3,7,2", "0,0,2", "0,3,2", "0,6,2", "0,9,2"];
    let makes_six = |rule: u8, first: [&str; 5], second: [&str; 5], last: &str| {
        let stones: String = first
            .iter()
            .zip(second)
            .map(|(one, other)| format!("{one}\n{other}\n"))
            .collect();
        let lines = format!("START 15\nINFO rule {rule}\nBOARD\n{stones}{last}DONE\n");
        answers("--nodes 500", &lines)[1] == "7,7"
    };
    assert!(makes_six(0, own, others, ""));
    assert!(!makes_six(1, own, others, ""));
    assert!(!makes_six(4, own, others, ""));
    assert!(makes_six(4, others, own, "0,12,2\n"));
}

#[test]
fn a_wrong_command_gets_one_refusal_and_changes_nothing() {
    let long = "X".repeat(100_000);
    for (wrong, answer) in [
        ("START 21", "ERROR"),
        ("START 4", "ERROR"),
        ("START", "ERROR START needs a size"),
        ("TURN 7,7", "ERROR 7,7 is taken"),
        ("TURN 15,0", "ERROR 15,0 is off the board"),
        ("TURN -1,99999999999999999999", "ERROR TURN needs a point"),
        ("TAKEBACK 1,1", "ERROR 1,1 holds no stone"),
        ("BOARD\n1,1,1\n1,1,2\n2,2,2\nDONE", "ERROR 1,1 is taken"),
        ("BOARD\n1,1,3\nDONE", "ERROR BOARD needs"),
        (
            "BOARD\n1,1,2\n2,1,2\n3,1,2\n4,1,2\n5,1,2\nDONE",
            "ERROR the game is over",
        ),
        ("INFO rule 8\nTURN 1,1\nINFO rule 0", "ERROR rule 8"),
        (
            "INFO max_memory 1000\nTURN 1,1\nINFO max_memory 0",
            "ERROR max_memory",
        ),
        ("SWAP2BOARD\n7,7\nDONE", "UNKNOWN"),
        ("PONDER \u{1b}", "UNKNOWN"),
        (&long, "UNKNOWN"),
    ] {
        let answers = answers(
            "--nodes 100",
            &format!("START 15\nBEGIN\n{wrong}\nTAKEBACK 7,7\nBEGIN\n"),
        );
        assert!(
            answers[2].starts_with(answer) && answers[2].len() < 200,
            "{answers:?}"
        );
        assert_eq!(answers[3..], ["OK", "7,7"], "{wrong}");
    }
    assert_eq!(answers("", "BEGIN\n"), ["ERROR START must come first"]);
}

#[test]
fn several_lines_are_told_and_a_budget_repeats() {
    let run = || {
        Home::new()
            .run_with_input("engine --nodes 5000 --lines 3", "START 15\nTURN 7,7\n")
            .out
    };
    assert_eq!(run().matches("MESSAGE chance ").count(), 3);
    assert_eq!(run(), run());
}

#[cfg(unix)]
#[test]
fn a_name_that_starts_with_pbrain_needs_no_command() {
    let home = Home::new();
    let brain = home.path("pbrain-gobang");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_gobang-scn"), &brain).unwrap();
    assert_cmd::Command::new(brain)
        .write_stdin("START 15\nEND\n")
        .assert()
        .success()
        .stdout("OK\n");
}
