//! Names, the filters that use them, and `players`.

use crate::home::{Home, column, table};

const GAMES: &str = "black,white,result,date,event,moves
Berg Olga,Ann Lee,black,2011-12-31,Spring Cup,h8 h9 i9
LeeAnn,BergOlga,black,2012-5-5,SPRING CUP 2,i9 h9 h8
OLGA BERG,Olga,draw,2012,League,h8 h9 i9 a1
BERG O.,Ann Lee,white,01/02/2013,League,h8 i9
=Tom,ｂｅｒｇ ｏｌｇａ,,,,h8
";

fn chosen(home: &Home, input: &str, flags: &[&str]) -> String {
    let output = home
        .command(&format!("convert {input} --to moves"))
        .args(flags)
        .output()
        .unwrap();
    let all = home.run("convert games.csv --to moves").out;
    let place = |line: &str| all.lines().position(|known| known == line).unwrap() + 1;
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| place(line).to_string()).collect()
}

#[test]
fn filters_take_whole_names_in_any_spelling_and_dates_as_periods() {
    let home = Home::with("games.csv", GAMES);
    home.write("aliases.csv", "berg o,Olga Berg\n");
    home.run("analyze games.csv --plot none");
    let cases: [(&[&str], &str); 14] = [
        (&["--black", "olga berg"], "13"),
        (&["--white", "Berg, Olga"], "25"),
        (&["--white", "Olga"], "3"),
        (&["--black", "olga berg", "--aliases", "aliases.csv"], "134"),
        (&["--winner", "Ann Lee"], "24"),
        (&["--loser", "Ann Lee", "--loser", "BergOlga"], "12"),
        (&["--between", "lee ann", "olga berg"], "12"),
        (&["--event", "spring cup"], "12"),
        (&["--since", "2012"], "234"),
        (&["--since", "May 2012"], "24"),
        (&["--until", "2012-05"], "12"),
        (&["--since", "31.12.2011", "--until", "2011-12-31"], "1"),
        (&["--player", "berg o"], "14"),
        (&["--black", "Ann Lee", "--result", "draw"], ""),
    ];
    for (flags, games) in cases {
        for input in ["games.csv", "out"] {
            assert_eq!(chosen(&home, input, flags), games, "{input} {flags:?}");
        }
    }
    assert_eq!(column(&home.table("out/games.csv"), "black")[1], "LeeAnn");
    for command in ["check games.csv", "analyze games.csv -o none", "plot out"] {
        home.fails(
            &format!("{command} --loser Burg"),
            1,
            "no player is called \"Burg\"; the nearest",
        );
    }
    home.fails("check games.csv --since 01/02/2013", 2, "write it like");
    home.fails(
        "check games.csv --since 2013 --until 2012",
        2,
        "no day is both",
    );
}

#[test]
fn players_are_listed_with_spellings_and_doubts_until_aliases_settle_them() {
    let home = Home::with("games.csv", GAMES);
    let listed = table(&home.run("players games.csv --csv").out);
    assert_eq!(
        column(&listed, "player"),
        ["Berg Olga", "Ann Lee", "'=Tom", "BERG O.", "Olga"]
    );
    assert_eq!(column(&listed, "games"), ["4", "3", "1", "1", "1"]);
    assert_eq!(listed[0]["score"], "0.5");
    assert_eq!(listed[0]["spellings"].split(" | ").count(), 4);
    // Olga played Olga Berg, and so is someone else.
    assert_eq!(column(&listed, "may_be"), ["", "", "", "Berg Olga", ""]);

    let printed = home.run("players games.csv").out;
    home.write(
        "aliases.csv",
        &printed[printed.find("alias,player").unwrap()..],
    );
    let merged = table(
        &home
            .run("players games.csv --csv --aliases aliases.csv")
            .out,
    );
    assert_eq!(column(&merged, "games"), ["5", "3", "1", "1"]);
    home.write("twins.sgf", "(;PB[Wang Li]PW[Li Wang];B[hh])");
    assert!(
        home.run("players twins.sgf")
            .err
            .contains("may be two people")
    );
    home.write(
        "aliases.csv",
        "Wang Li,Wang Li (Hubei)\nLi Wang,Li Wang (Jilin)\n",
    );
    assert_eq!(
        table(
            &home
                .run("players twins.sgf --csv --aliases aliases.csv")
                .out
        )
        .len(),
        2
    );
    home.write("aliases.csv", "BERG O.,BERG O.\n");
    assert!(
        !home
            .run("players games.csv --aliases aliases.csv")
            .out
            .contains("may be")
    );
}

#[test]
fn an_alias_file_reads_as_people_save_it_and_damage_is_named_with_its_line() {
    let home = Home::with("games.csv", GAMES);
    let command = "players games.csv --csv --aliases aliases.csv";
    for text in [
        "BERG O.,Berg Olga",
        "\u{feff}Our club\r\n\r\nPlayer;Note;Alias\r\n;;\r\nBerg, Olga;sure; BERG O.\r\n",
        "alias\tplayer\nBERG O.\tOB\nOB\tOlga Berg\n",
        "\"BERG, O.\", \"Berg, Olga\",,\n",
    ] {
        home.write("aliases.csv", text);
        assert_eq!(table(&home.run(command).out)[0]["games"], "5", "{text}");
    }
    for (text, message) in [
        (
            "alias,player\n\nBERG O.\n",
            "aliases.csv: line 3: it needs an alias and a player",
        ),
        ("a1,b1\nBerg, O.,Berg Olga\n", "line 2: it has 3 cells"),
        (
            "alias,player\nBERG O.,\"Berg Olga\n",
            "line 2: a quote is not closed",
        ),
        ("BERG O.,Berg Olga\nberg o,Berg Otto\n", "line 2: the alias"),
        (
            "Ann,Bob\nBob,Ann\n",
            "line 1: the aliases from \"Ann\" lead in a circle",
        ),
    ] {
        home.write("aliases.csv", text);
        home.fails(command, 2, message);
    }
    home.fails("players games.csv --aliases gone.csv", 2, "gone.csv");
}

#[test]
fn openings_are_also_counted_by_position_with_a_draw_as_half() {
    let home = Home::with("games.csv", GAMES);
    home.run("compare games.csv --by opening --plot none --depth 1 -o study");
    let rows = home.table("study/by_opening.csv");
    let black = rows.iter().find(|row| row["side"] == "black").unwrap();
    let cells =
        ["games", "score", "games_by_position", "score_by_position"].map(|name| &black[name]);
    assert_eq!(cells, ["2", "0.75", "3", "0.833333"]);
}
