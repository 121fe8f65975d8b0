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
        TAKEBACK 10,10\r\nturn 10, 10\r\nRESTART\r\n\r\nBEGIN\r\nRECTSTART 9,5\r\nBEGIN\r\n";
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
    assert!(!makes_six(4, own, others, "") && !makes_six(2, own, others, ""));
    assert!(makes_six(8, own, others, "") && !makes_six(9, own, others, ""));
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
        ("INFO rule 3\nTURN 1,1\nINFO rule 0", "ERROR rule 3"),
        (
            "INFO max_memory 1000\nTURN 1,1\nINFO max_memory 0",
            "ERROR max_memory",
        ),
        ("SWAP2BOARD\n7,7\nDONE", "ERROR SWAP2BOARD needs 0, 3 or 5"),
        ("YXNBEST 0", "ERROR YXNBEST needs"),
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

/// Without the interruption, each of these searches would take a day.
#[test]
fn a_search_is_broken_off_by_end_and_yxstop_and_kept_to_its_limits() {
    let endless = "INFO timeout_turn 86400000\nINFO hash_size 1024\nSTART 15\n";
    for between in ["", "YXBOARD\nDONE\n"] {
        let lines = format!("{endless}TURN 7,7\n{between}END\nABOUT\n");
        assert_eq!(Home::new().run_with_input("engine", &lines).out, "OK\n");
    }
    for lines in [
        "TURN 7,7\nYXSTOP\n",
        "TURN 7,7\nyxquerydatabaseall\n7,7\ndone\nYXSTOP\n",
        "INFO max_node 2000\nTURN 7,7\n",
        "INFO max_node 2000\nINFO thread_num 2\nTURN 7,7\n",
        "INFO max_depth 1\nSWAP2BOARD\nDONE\n",
        "INFO max_depth 3\nTURN 7,7\n",
        "INFO time_left 300\nSTART 15\nTURN 7,7\n",
    ] {
        let answers = answers("", &format!("{endless}{lines}"));
        assert!(
            answers.last().unwrap().starts_with(char::is_numeric),
            "{lines}: {answers:?}"
        );
    }
}

#[test]
fn yixin_board_gets_forbidden_points_best_moves_and_live_analysis() {
    // Black's 7,7 would make two threes. Field 1 is the player to move, here the user.
    let board =
        "start 15 15\nyxboard\n7,5,1\n0,0,2\n7,6,1\n0,14,2\n5,7,1\n14,0,2\n6,7,1\n14,9,2\ndone\n";
    let start = "info show_detail 1\nyxshowinfo\nINFO rule 2\nINFO max_depth 3\nINFO timeout_turn 600000\nINFO hash_size 1024\n";
    let talk = |lines: &str| {
        Home::new()
            .run_with_input("engine", &format!("{start}{board}{lines}"))
            .out
    };
    assert!(talk("yxshowforbid\n").ends_with("OK\nFORBID 0707.\n"));
    assert_eq!(talk("yxquerydatabaseall\n7,5\n0,0\ndone\n"), talk(""));
    let several = talk("yxnbest 3\n");
    assert_eq!(several.matches("MESSAGE depth 3 ").count(), 3);
    assert!(!several.contains("MESSAGE depth 4 ") && !several.contains("7,7\n"));
    let after_a_stop = talk("yxstop\nyxnbest 3\n");
    assert_eq!(after_a_stop.matches("MESSAGE depth 3 ").count(), 3);
    let best = several.lines().last().unwrap();
    assert!(several.contains(&format!("MESSAGE REALTIME BEST {best}\n")));
    // The user's move is Black's, so the engine stops the three as White.
    let reply = talk("turn 7,4\n");
    assert!(
        ["7,3", "7,7"].contains(&reply.lines().last().unwrap()),
        "{reply}"
    );
}

#[test]
fn swap2_opens_with_three_stones_and_takes_the_better_colour() {
    let answer = |stones: &str| {
        answers(
            "--nodes 20000",
            &format!("START 15\nSWAP2BOARD\n{stones}DONE\n"),
        )
        .remove(1)
    };
    let three = answer("");
    assert_eq!(
        three
            .split(' ')
            .collect::<std::collections::HashSet<_>>()
            .len(),
        3
    );
    assert_eq!(answer("7,7\n0,0\n7,8\n"), "SWAP");
    assert!(answer("0,0\n7,7\n14,14\n7,8\n0,14\n").contains(','));
}

#[test]
fn under_caro_an_open_four_can_still_be_stopped() {
    let stones = "7,7,2\n5,7,1\n8,7,2\n0,0,1\n9,7,2\n0,2,1\n10,7,2\n";
    let lines = format!("START 15\nINFO rule 9\nBOARD\n{stones}DONE\n");
    assert_eq!(answers("--nodes 500", &lines)[1], "11,7");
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
