//! The tasks as a Rust program calls them, beside the command.

use gobang_scn::tasks::options::from_json;
use gobang_scn::tasks::{analyze, explore, fit, lab, players, profile};
use gobang_scn::{Error, ErrorKind, Evaluation, Input, Monitor, Spelling, csv_row};
use serde_json::json;

use crate::home::{Home, ROOT, column};

const GAMES: &str = "black,white,result,moves\n\
    Olga Berg,Ann,1-0,h8 h9 i9 g7\nAnn,BERG Olga,1-0,h8 i9 j9 g7\nO. B.,Ann,0-1,h8 h9 g9 i7\n";

#[test]
fn a_wrong_setting_is_named_as_data_and_spelt_by_each_face() {
    let options = from_json(json!({ "enemy_weight": 101 })).unwrap();
    let error = analyze::run(&[], &options, &Monitor::new()).unwrap_err();
    assert!(
        matches!(&error, Error::WrongSetting { setting, .. } if setting.name() == "enemy_weight")
    );
    assert_eq!(error.kind(), ErrorKind::Call);
    for (spelling, start) in [
        (Spelling::Field, "`enemy_weight`: "),
        (Spelling::Flag, "--enemy-weight: "),
        (Spelling::Keyword, "`enemy_weight=`: "),
    ] {
        assert!(spelling.show(&error).starts_with(start), "{error}");
    }
}

#[test]
fn options_are_written_and_read_back() {
    let given = json!({
        "depth": [2, 4], "thresholds": "auto,5", "radius": "all", "rule": "renju", "size": 19, "width": "1in",
        "opening": "Kagetsu,I7", "game": [3, "n9dvx9fckn"], "player": "Berg, Olga", "shard": "1/2", "plot": "none",
    });
    let options: analyze::Options = from_json(given).unwrap();
    assert_eq!(
        options.run.read.choose.player.as_deref().unwrap(),
        ["Berg, Olga"]
    );
    assert_eq!(
        from_json::<analyze::Options>(json!(options)).unwrap(),
        options
    );
}

#[test]
fn players_profiles_and_the_explorer_give_the_command_s_tables() {
    let home = Home::with("games.csv", GAMES);
    let inputs = [Input::from(home.path("games.csv"))];
    let monitor = Monitor::new();
    let listed = players::run(&inputs, &Default::default(), &monitor).unwrap();
    assert_eq!(listed.to_csv(), home.run("players games.csv --csv").out);

    let options = from_json(json!({ "player": "Ann", "depth": 2 })).unwrap();
    let tables = profile::run(&inputs, &options, &monitor).unwrap().tables();
    home.run("profile games.csv --player Ann --depth 2 --plot none -o ann");
    assert!(home.text("ann/profile.csv").ends_with(&tables[0].to_csv()));

    let options = from_json(json!({ "at": "h8", "cache": home.path("cache") })).unwrap();
    let explored = explore::run(&inputs, &options, &monitor).unwrap();
    assert_eq!(
        csv_row(&explore::columns(), &explored.continuations[0]),
        "h9,2,1,1,0\n"
    );
}

#[test]
fn a_fit_and_an_experiment_need_no_command() {
    let monitor = Monitor::new();
    let fixtures = [Input::from(format!("{ROOT}/fixtures"))];
    let fitted = fit::run(
        &fixtures,
        &from_json(json!({ "name": "mine" })).unwrap(),
        &monitor,
    )
    .unwrap();
    assert!(fitted.text.contains("mine") && Evaluation::from_toml(&fitted.text).is_ok());

    let home = Home::new();
    let options =
        from_json(json!({ "exact": true, "plot": "none", "output": home.path("lab") })).unwrap();
    let report = lab::selfplay::run(&options, &monitor).unwrap();
    // Two random players draw noughts and crosses in 8 of 63 games.
    assert_eq!(
        report.tables[0].column("draws").unwrap()[0].to_string(),
        "0.126984127"
    );
}

#[test]
fn a_comparison_by_player_joins_spellings_and_aliases() {
    let home = Home::with("games.csv", GAMES);
    home.write("aliases.csv", "alias,player\nO. B.,Olga Berg\n");
    for inputs in ["games.csv --depth 2 -o first", "first -o second"] {
        home.run(&format!(
            "compare {inputs} --by player --aliases aliases.csv --plot none"
        ));
    }
    for folder in ["first", "second"] {
        let table = home.table(&format!("{folder}/by_player.csv"));
        assert_eq!(column(&table, "player"), ["Ann", "Olga Berg"]);
        assert_eq!(column(&table, "games"), ["3", "3"]);
    }
}
