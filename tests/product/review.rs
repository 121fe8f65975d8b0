//! `solve`, `explain`, `--prove`, `report` and annotated records.

use crate::home::{Home, column, table};

/// White lets an open three stand, Black passes the win up, and White lets it stand again.
const BLUNDERS: &str = "h8 a1 i8 a15 o1 o15 j8 c1 o3 e15 k8 g8 l8";

#[test]
fn solve_prints_a_row_for_each_last_position() {
    let home = Home::with(
        "games",
        format!("h8 a1 i8 a3 j8 a5\nh8 a1 i8 a3 j8 a5 k8\nh8 h9\n{BLUNDERS}\n"),
    );
    let rows = table(&home.run("solve games --nodes 20000").out);
    assert_eq!(column(&rows, "verdict"), ["win", "loss", "unknown", "loss"]);
    assert_eq!(column(&rows, "plies"), ["3", "2", "0", "0"]);
    assert_eq!(rows[1]["line"], "g8 l8");
    let typed = home.run("solve h8 a1 i8 a3 j8 a5 k8 --seconds 5").out;
    assert!(
        typed.contains(".  1  X  X  X  X  2  .") && typed.contains("White is to move and loses"),
        "{typed}"
    );
    home.write("a1/file", "");
    assert!(home.run("solve h8 a1 i8 a3 j8 a5").out.contains("1,win,3"));
    home.fails(
        "solve -q h8 a1 i8 a1 j8",
        1,
        "ply 4: a1 is already occupied",
    );
    home.fails("solve games --seconds 0", 2, "above 0");
}

#[test]
fn proofs_mark_the_moves_and_change_no_m_or_scn() {
    let home = Home::with("game", BLUNDERS);
    home.run("analyze game --plot none -o plain");
    home.run("analyze game --plot none --prove --proof-nodes 300");
    let plain = home.table("plain/plies.csv");
    let proven = home.table("out/plies.csv");
    for name in ["m", "m_played", "best_move", "scn_2000", "scn_8000"] {
        assert_eq!(column(&plain, name), column(&proven, name));
    }
    assert_eq!(
        column(&proven, "proof")[7..],
        ["", "win", "", "win", "loss", "win"]
    );
    assert_eq!(
        column(&proven, "mark")[7..],
        ["allowed_win", "missed_win", "allowed_win", "", "", ""]
    );
    assert_eq!(column(&proven, "mark")[..5].concat(), "");
    assert_eq!(home.table("out/games.csv")[0]["proven_ply"], "9");
}

#[test]
fn explain_agrees_with_analyze_and_its_replies_add_up() {
    let home = Home::new();
    let flags = "--thresholds 9000,20000";
    home.run(&format!("analyze fixtures --limit 2 --plot none {flags}"));
    for row in home
        .table("out/plies.csv")
        .iter()
        .filter(|row| row["game"] == "2")
        .step_by(5)
        .take(4)
    {
        let text = home
            .run(&format!(
                "explain fixtures --game 2 --ply {} {flags}",
                row["ply"]
            ))
            .out;
        assert!(
            text.contains(&format!(
                "The SCN is {} at 9000, {} at 20000.",
                row["scn_9000"], row["scn_20000"]
            )),
            "{text}"
        );
        let rows_after = |header: &str| -> Vec<Vec<&str>> {
            let lines = text
                .lines()
                .skip_while(|line| !line.starts_with(header))
                .skip(1)
                .take_while(|line| !line.is_empty());
            lines
                .map(|line| line.split_whitespace().collect())
                .collect()
        };
        let best = rows_after("move ").remove(0);
        let replies = rows_after("reply ");
        assert_eq!([best[1], replies[0][1]], [&row["m"], &row["m"]]);
        for place in [2, 3] {
            assert_eq!(
                replies
                    .iter()
                    .map(|reply| reply[place].parse::<f64>().unwrap())
                    .sum::<f64>(),
                best[place].parse::<f64>().unwrap()
            );
        }
    }
    assert!(
        home.run("explain h8 a1 i8 a3 j8 a5 k8 g8")
            .out
            .contains("numbered on the board: l8\n")
    );
    assert!(
        home.run("explain --rule renju h8 a1 i8 a3 j9 a5 j10 a7 j8")
            .out
            .contains("played; forbidden")
    );
    home.fails("explain h8 i9 --ply 4", 2, "from 1 to 3");
    home.fails("explain fixtures --game 13", 1, "hold 12 games");
}

#[test]
fn pages_keep_names_as_text_and_go_with_their_results() {
    let home = Home::with("a.sgf", "(;PB[</script><!--]PW[{{data}}];B[hh])(;B[hh])");
    home.run("analyze a.sgf --html --plot none");
    let pages = home.files("out/report");
    home.run("report out");
    assert_eq!(home.files("out/report"), pages);
    assert!(!home.text("out/report/list.js").contains('<'));
    let page = home.text("out/report/games/1.html");
    let (_, rest) = page.split_once("application/json\">").unwrap();
    let data: serde_json::Value = serde_json::from_str(rest.split('<').next().unwrap()).unwrap();
    assert_eq!(data["sheet"]["entry"]["black"], "</script><!--");
    assert_eq!(data["sheet"]["entry"]["white"], "{{data}}");
    home.edit("out/games.csv", "\n2,", "\n3,");
    home.fails("report out", 1, "damaged");
    assert_eq!(home.files("out/report"), pages);
    home.run("analyze a.sgf --plot none");
    assert!(!home.path("out/report").exists());
}

#[test]
fn saved_results_become_sgf_with_comments_and_variations() {
    let home = Home::with("game", BLUNDERS);
    home.run("analyze game --plot none --prove --proof-nodes 300");
    home.run("convert out --to sgf -o notes.sgf");
    assert_eq!(
        home.text("notes.sgf")
            .matches("before this move: M ")
            .count(),
        13
    );
    assert!(home.text("notes.sgf").contains("o3: missed a forced win"));
    let lines = table(&home.run("check --csv --variations notes.sgf").out);
    assert_eq!(
        (lines.len(), &lines[0]["moves"][..]),
        (
            lines
                .iter()
                .map(|line| &line["moves"])
                .collect::<std::collections::HashSet<_>>()
                .len(),
            BLUNDERS
        )
    );
    assert!(lines[1..].iter().all(|line| line["result"] == "black") && lines.len() >= 3);
}
