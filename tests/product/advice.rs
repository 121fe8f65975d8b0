//! `analyze --review`.

use std::collections::BTreeMap;

use gobang_scn::{Point, Position, Rule};

use crate::home::{Home, Table, column, table};

pub const REVIEW: &str = "--plot none --review --review-nodes 1000 --proof-nodes 1000";
/// White lets an open three stand, Black passes the win up, and White lets it stand again.
const BLUNDERS: &str = "h8 h9 a1 g9 i8 a15 j8 o1 o3 o15 k8 g8 l8";

type Row = BTreeMap<String, String>;

fn number(row: &Row, name: &str) -> f64 {
    row[name].parse().unwrap()
}

fn games(plies: &Table) -> impl Iterator<Item = &[Row]> {
    plies.chunk_by(|one, next| one["game"] == next["game"])
}

fn check_ply(row: &Row, next: &Row) {
    let kept = 1.0 - number(next, "chance");
    assert!(
        (number(row, "chance") - kept - number(row, "cost")).abs() < 2e-4,
        "{row:?}"
    );
    if row["advice"] == row["move"] {
        assert_eq!(number(row, "cost"), 0.0, "{row:?}");
    }
    if !row["mark"].is_empty() {
        assert!(
            row["advice"] != row["move"] && number(row, "cost") > 0.0,
            "{row:?}"
        );
        assert!(
            number(row, "ply") > 5.0 && number(row, "chance") >= 0.02,
            "{row:?}"
        );
    }
    let follows_the_proof = row["proof_line"].split(' ').next() == Some(&row["move"]);
    if row["proof"] == "loss" {
        assert_eq!(next["proof"], "win", "{row:?}");
    }
    if follows_the_proof && row["proof"] == "win" {
        assert_eq!(next["proof"], "loss", "{row:?}");
    }
    if next["proof"] == "loss" {
        assert_eq!(row["proof"], "win", "{row:?}");
    }
    if next["proof"] == "win" && row["advice"] == row["move"] {
        assert!(number(row, "chance") < 0.001, "{row:?}");
    }
}

#[test]
fn advice_marks_and_proofs_agree_with_one_another() {
    let home = Home::new();
    home.run(&format!("analyze fixtures {REVIEW}"));
    let plies = home.table("out/plies.csv");
    let mut decided = 0;
    for (rows, game) in games(&plies).zip(home.table("out/games.csv")) {
        let rule: Rule = game["rule"].parse().unwrap();
        let mut position = Position::new(rule.into());
        for row in rows {
            let line = Point::list(&row["advice_line"]).unwrap();
            assert_eq!(line[0].to_string(), row["advice"]);
            let mut after = position.clone();
            for point in line {
                after.try_play(point).unwrap();
            }
            position.play_unchecked(row["move"].parse().unwrap());
        }
        for pair in rows.windows(2) {
            check_ply(&pair[0], &pair[1]);
        }
        for side in ["black", "white"] {
            let marked = rows
                .iter()
                .filter(|row| row["player"] == side && !row["mark"].is_empty());
            assert_eq!(marked.count().to_string(), game[&format!("errors_{side}")]);
        }
        if let Ok(ply) = game["deciding_ply"].parse::<usize>() {
            assert!(!rows[ply - 1]["mark"].is_empty() && rows[ply - 1]["player"] != game["result"]);
            decided += 1;
        }
    }
    assert!(decided >= 6, "{decided}");
}

#[test]
fn each_blunder_has_its_better_move_in_the_tables_and_in_sgf() {
    let home = Home::with("game", BLUNDERS);
    home.run(&format!("analyze game {REVIEW}"));
    let plies = home.table("out/plies.csv");
    assert_eq!(
        column(&plies, "mark")[7..],
        ["allowed_win", "missed_win", "allowed_win", "", "", ""]
    );
    assert!(
        column(&plies, "advice")[7..11]
            .iter()
            .all(|advice| ["g8", "k8"].contains(advice))
    );
    let game = &home.table("out/games.csv")[0];
    assert!(["6", "8", "10"].contains(&&game["deciding_ply"][..]));
    assert!(number(game, "accuracy_white") < 0.5);

    let sgf = home.run("convert out --to sgf").out;
    let marks = |name: &str| {
        column(&plies, "mark")
            .iter()
            .filter(|&&mark| mark == name)
            .count()
    };
    assert_eq!(sgf.matches("BM[1]").count(), 3 + marks("blunder"));
    assert_eq!(sgf.matches("DO[]").count(), marks("mistake"));
    home.write("notes.sgf", sgf);
    let lines = table(&home.run("check --csv --variations notes.sgf").out);
    let better = format!("h8 h9 a1 g9 i8 a15 j8 {}", plies[7]["advice_line"]);
    assert!(column(&lines, "moves").contains(&&better[..]));
}

#[test]
fn a_review_is_the_same_on_any_threads_in_shards_and_in_a_mirror() {
    let home = Home::new();
    let analyze = format!("analyze fixtures --limit 3 {REVIEW}");
    home.run(&format!("{analyze} --threads 1 --hash 0"));
    home.run(&format!("{analyze} --threads 3 --shard 1/2 -o first"));
    home.run(&format!("{analyze} --threads 3 --shard 2/2 -o second"));
    home.run("merge first second -o merged");
    assert_eq!(home.files("merged"), home.files("out"));

    home.write(
        "twins",
        "h8 i9 j8 g7 i7 k9 j9 j10\nh8 i9 h10 g7 g9 i11 i10 j10\n",
    );
    home.run(&format!("analyze twins {REVIEW}"));
    let plies = home.table("out/plies.csv");
    assert_eq!(column(&plies, "chance")[..8], column(&plies, "chance")[8..]);
}

#[test]
fn cutting_a_game_short_changes_no_earlier_win_chance() {
    let home = Home::new();
    let moves = table(&home.run("check fixtures --csv").out)
        .remove(0)
        .remove("moves")
        .unwrap();
    let moves: Vec<&str> = moves.split(' ').collect();
    let starts = (1..=moves.len())
        .rev()
        .step_by(3)
        .map(|plies| moves[..plies].join(" ") + "\n");
    home.write("starts", starts.collect::<String>());
    home.run(&format!("analyze starts --rule renju --hash 0 {REVIEW}"));
    let plies = home.table("out/plies.csv");
    let whole = games(&plies).next().unwrap();
    let differs = |name: &str| {
        games(&plies).any(|rows| {
            rows.iter()
                .zip(whole)
                .any(|(cut, whole)| cut[name] != whole[name])
        })
    };
    assert!(!differs("win_chance") && !whole[0]["win_chance"].is_empty());
    assert!(differs("chance"));
}

#[test]
fn passes_fouls_and_moves_out_of_turn_get_legal_advice() {
    let foul = "(;GM[4]RU[renju];B[fh];W[aa];B[gh];W[ac];B[hg];W[ae];B[hf];W[ag];B[hh])";
    let odd = "(;GM[4];B[hh];W[];B[ii];B[jj];W[gg];B[kk];W[])";
    let home = Home::with("games.sgf", format!("{foul}{odd}"));
    home.run(&format!("analyze games.sgf {REVIEW}"));
    let plies = home.table("out/plies.csv");
    assert!(plies.iter().all(|row| !row["advice"].is_empty()));
    assert!(plies[8]["mark"] == "blunder" && plies[8]["advice"] != "h8");
    assert_eq!(plies[8]["cost"], plies[8]["chance"]);
    assert_eq!(
        column(&plies, "cost")
            .iter()
            .position(|cost| cost.is_empty()),
        Some(11)
    );
    home.run("report out");
}

#[test]
fn a_game_that_the_engine_does_not_know_gets_a_note_and_no_advice() {
    let home = Home::with("game", "d4 e5 d5 e4 d6");
    for flags in ["--rule capture", "--k 4"] {
        assert!(
            home.run(&format!("analyze game {REVIEW} {flags}"))
                .err
                .contains("get no advice")
        );
        assert_eq!(column(&home.table("out/plies.csv"), "advice").concat(), "");
        assert_eq!(home.table("out/games.csv")[0]["errors_black"], "");
        home.run("report out");
    }
    home.fails("analyze game --review-nodes 5", 2, "--review");
}

#[test]
fn a_move_among_set_up_stones_is_marked_from_the_first_ply() {
    let home = Home::with(
        "game.sgf",
        "(;GM[4]AB[hh][ih][aa][ca]AW[hi][ii][oo]PL[W];W[om];B[jh];W[mo];B[kh])",
    );
    home.run(&format!("analyze game.sgf {REVIEW}"));
    let plies = home.table("out/plies.csv");
    assert_eq!(plies[2]["mark"], "allowed_win");
    assert!(plies[2]["advice_line"].contains(' '));
}
