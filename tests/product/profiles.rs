//! `profile`, and the opponent model.

use crate::home::{Home, Table, column, table};

const WIN: &str = "h8 h9 i9 a1 j10 a3 k11 a5 l12";
/// The same, mirrored and by another order.
const MIRRORED_WIN: &str = "g9 h9 h8 o1 f10 o3 e11 o5 d12";
const OTHER: &str = "h8 i9 j10 g9 h9 h10 i8 j8";

/// Star always wins with one opening. The others play another, and share the points.
fn club() -> Home {
    let mut text = String::from("black,white,result,moves\n");
    for game in 0..24 {
        let (name, moves) = [("Star Ann", WIN), ("AnnStar", MIRRORED_WIN)][game % 2];
        text += &format!("{name},Guest{game},black,{moves}\n");
    }
    for game in 0..120 {
        text += &format!(
            "Plain{},Guest{game},{},{OTHER}\n",
            game % 7,
            ["black", "white", "draw"][game % 3]
        );
    }
    text += &format!("<i>=Rare,Star Ann,draw,{OTHER}\n");
    Home::with("games.csv", text)
}

fn line<'a>(rows: &'a Table, measure: &str, scope: &str, columns: &[&str]) -> Vec<&'a str> {
    let row = rows
        .iter()
        .find(|row| row["measure"] == measure && row["scope"] == scope)
        .unwrap();
    columns.iter().map(|&name| row[name].as_str()).collect()
}

#[test]
fn a_profile_calls_only_real_differences_traits_and_is_the_same_from_results() {
    let home = club();
    let said = home
        .run("profile games.csv --player annstar --against plain1 -o direct")
        .out;
    assert!(
        said.contains("25 games, as Star Ann (13), AnnStar (12)"),
        "{said}"
    );
    let rows = home.table("direct/profile.csv");
    let verdict = ["games", "value", "against_field", "against_other"];
    assert_eq!(
        line(&rows, "score", "as Black", &verdict),
        ["24", "1.0", "higher", "higher"]
    );
    assert_eq!(
        line(&rows, "score", "as White", &verdict),
        ["1", "0.5", "too_few", "too_few"]
    );
    assert_eq!(line(&rows, "score", "all", &["value"]), ["0.98"]);
    let plain: Table = rows
        .iter()
        .filter(|row| row["player"] == "Plain1")
        .cloned()
        .collect();
    assert!(
        column(&plain, "against_field")
            .iter()
            .all(|&standing| standing == "within_noise")
    );

    let tree = home.table("direct/repertoire.csv");
    let lines: Vec<String> = tree
        .iter()
        .map(|row| format!("{} {}", row["line"], row["games"]))
        .collect();
    assert_eq!(
        lines[..4],
        ["h8 12", "h8 h9 12", "h8 h9 i9 12", "h8 h9 i9 a1 24"]
    );
    assert_eq!(tree[2]["opening"], "D4 Kagetsu");

    home.run("analyze games.csv --margins 1000 --plot none");
    home.run("profile out --player annstar --against plain1");
    assert_eq!(home.files("out/profile"), home.files("direct"));
    let saved = home.table("out/plies.csv");
    let mut own: Vec<i32> = saved
        .iter()
        .filter(|row| row["game"] == "1" && row["player"] == "black")
        .map(|row| row["m"].parse().unwrap())
        .collect();
    own.sort();
    assert_eq!(
        line(&rows, "m", "plies 1-10", &["value"])[0].parse::<f64>(),
        Ok(own[2].into())
    );
    assert!(home.path("direct/profile.png").is_file());
}

#[test]
fn a_review_adds_errors_and_the_costliest_moves_with_their_pages() {
    let games = "(;GM[4]PB[Ann]PW[</script>Bob]RE[B+];B[hh];W[hg];B[ao];W[gg];B[ih];W[aa];B[jh];W[oo];B[kh])";
    let home = Home::with("a.sgf", games);
    home.run("analyze a.sgf --review --review-nodes 2000 --plot none");
    let told = home.run("profile out --player </script>bob --plot svg").err;
    assert!(
        told.contains("has only 1 game, which is too few") && told.contains("at least 10"),
        "{told}"
    );
    let game = &home.table("out/games.csv")[0];
    let rows = home.table("out/profile/profile.csv");
    assert_eq!(
        line(&rows, "accuracy", "all", &["value"]),
        [&game["accuracy_white"]]
    );
    assert_eq!(line(&rows, "allowed_win", "all", &["value"]), ["1.0"]);
    let costliest = &home.table("out/profile/costliest.csv")[0];
    let ply = &home.table("out/plies.csv")[costliest["ply"].parse::<usize>().unwrap() - 1];
    assert_eq!(
        [&costliest["played"], &costliest["cost"]],
        [&ply["move"], &ply["cost"]]
    );
    assert!(home.path("out/profile/games/1.html").is_file());
    for file in ["profile.html", "profile.svg"] {
        assert!(
            !home
                .text(&format!("out/profile/{file}"))
                .contains("</script>Bob")
        );
    }
    home.fails("profile out --player Ann --review", 2, "need the records");
}

#[test]
fn filters_by_name_choose_among_the_players_games_and_leave_the_field_whole() {
    let home = club();
    let profile = |flags: &str| {
        let told = home
            .run(&format!(
                "profile games.csv --player annstar --plot none {flags}"
            ))
            .err;
        (home.table("out/profile/profile.csv"), told)
    };
    let (rows, _) = profile("--black annstar");
    assert_eq!(
        line(&rows, "score", "all", &["games", "field_games"]),
        ["24", "121"]
    );
    let (rows, told) = profile("--winner annstar");
    assert!(!column(&rows, "measure").contains(&"score") && told.contains("by their result"));
    let (rows, told) = profile("--limit 24");
    assert!(line(&rows, "score", "all", &["field"]) == [""] && told.contains("only the opponents"));
    for flags in ["--loser annstar", "--result white"] {
        home.fails(
            &format!("profile games.csv --player annstar {flags}"),
            1,
            "leave no game of",
        );
    }
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    let home = club();
    home.fails(
        "profile games.csv --player star",
        1,
        "the nearest names are \"Star Ann\"",
    );
    home.fails(
        "profile games.csv --player annstar --against plian1",
        1,
        "are \"Plain1\"",
    );
    home.fails("profile games.csv", 2, "--player: a profile needs one name");
    home.write("moves.txt", OTHER);
    home.fails("profile moves.txt --player Ann", 1, "name no players");
    assert!(!home.path("out").exists());
}

#[test]
fn the_model_follows_a_players_habits_as_far_as_there_are_games() {
    let home = club();
    let likely = |player: &str, moves: &str| {
        let rows = table(
            &home
                .run(&format!("profile games.csv --player {player} --at {moves}"))
                .out,
        );
        let share = |name: &str| rows[0][name].parse::<f64>().unwrap();
        (
            rows[0]["move"].clone(),
            share("probability"),
            share("field_probability"),
        )
    };
    let (point, own, field) = likely("guest0", "h8");
    assert!(point == "i9" && own < field && own > 0.5);
    let (point, own, field) = likely("annstar", "h8,h9,i9,a1");
    assert!(point == "j10" && own > field && own > 0.95);
    assert_eq!(
        likely("annstar", "h8,h9,i8,i9,j8,j9,k8,g8,l9,k9"),
        ("l8".into(), 1.0, 1.0)
    );
    // Nobody has been here, but everybody blocks a four.
    let (point, own, field) = likely("annstar", "c3,b3,d3,o1,e3,o15,f3");
    assert!(point == "g3" && own == field && own > 0.8);
}

#[test]
fn the_models_trial_finds_habits_that_are_there() {
    let mut text = String::from("black,white,moves\n");
    for (player, (games, reply)) in [(22, "h9"), (22, "i9"), (12, "h10"), (12, "j10")]
        .into_iter()
        .enumerate()
    {
        for game in 0..games {
            let [row, file] = [1 + game % 15, 13 + game / 15];
            text += &format!(",Player{player},h8 {reply} a{row} e5 n{file} d5 c3 c5\n");
        }
    }
    let home = Home::with("games.csv", text);
    let said = home.run("try-players games.csv -o model.json").out;
    let figure = |name: &str| -> f64 {
        let line = said.lines().rfind(|line| line.starts_with(name)).unwrap();
        line[name.len()..]
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    assert!(figure("its gain") > 5.0, "{said}");
    assert_eq!(figure("habits alone"), 100.0);
    assert!(home.text("model.json").contains("own_habits"));
    home.fails("try-players fixtures", 1, "a trial needs players");
}

#[test]
fn an_infinite_median_is_written_as_such() {
    // White's every position is lost, and so no count can be finite.
    let lost = "(;GM[4]PB[Bo]PW[Ann]AB[hh][ih][jh][kh]PL[W];W[aa];B[lh])";
    let home = Home::with("games.sgf", lost);
    home.run("profile games.sgf --player Ann -o out");
    let rows = home.table("out/profile.csv");
    let medians: Table = rows
        .into_iter()
        .filter(|row| row["measure"] == "scn")
        .collect();
    assert_eq!(column(&medians, "value")[0], "inf");
}
