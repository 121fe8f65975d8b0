//! Move lists as people type them, through the library.

use gobang_scn::{Color, Found, Game, Inputs, Outcome, Rule, Spelling};

fn read(text: &str) -> Vec<(Game, String)> {
    let game = |found| match found {
        Found::Game(chosen) => (
            chosen.game,
            chosen
                .warnings
                .iter()
                .map(|warning| Spelling::Flag.show(warning))
                .collect(),
        ),
        other => panic!("{text:?}: {other:?}"),
    };
    Inputs::from_bytes("typed", text)
        .to_vec()
        .into_iter()
        .map(game)
        .collect()
}

fn moves(game: &Game) -> String {
    game.moves()
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn every_spelling_is_the_same_game() {
    for text in [
        "h8i9j10g7",
        "H8, I9, J10, G7",
        "(h8, i9) (j10, g7)",
        "['h8', 'i9', 'j10', 'g7']",
        "ｈ８，ｉ９、ｊ１０　ｇ７",
        "A title\n\n1. h8 i9\n\n2. j10 g7\n",
        "1. h8 2. i9\n3. j10 4.\ng7",
        "1. h8\n1... i9\n2. j10 2...g7",
        "1. Black: h8 White: i9\n2. Black: j10 White: g7",
        "Black: h8 White: i9 Black: j10 White: g7",
        "Black h8\nWhite i9\nBlack j10\nWhite g7",
        "black h8 white i9 black j10 white g7",
        "黑：H8 白：I9\n黑：J10 白：G7",
        "黑1 H8 白2 I9 黑3 J10 白4 G7",
        "B h8 W i9 B j10 W g7",
        "h8! i9?! {too slow, g9 is better} j10 swap g7 (12 s) # the end",
        "Opening: D4\nGame 3: h8 i9 j10 g7",
        "Ann vs Bo h8 i9 j10 g7",
    ] {
        let games: Vec<_> = read(text)
            .iter()
            .map(|(game, warnings)| (moves(game), warnings.clone()))
            .collect();
        assert_eq!(
            games,
            [("h8 i9 j10 g7".to_owned(), String::new())],
            "{text:?}"
        );
    }
}

#[test]
fn a_result_counts_wherever_it_stands() {
    for text in [
        "h8 i9 0-1",
        "h8 i9 0–1",
        "h8 i9 (0-1)",
        "h8 i9 #W",
        "h8 i9 result: 0-1",
        "white h8 i9",
        "h8 i9\nWhite wins",
        "h8 i9\n\n0-1\n\nh8 h9",
        "Result: 0-1\nh8 i9\n\nResult: 1-0\nh8 h9",
    ] {
        assert_eq!(read(text)[0].0.result(), Some(Outcome::White), "{text:?}");
    }
}

#[test]
fn fields_above_the_moves_belong_to_that_game() {
    let games = read(
        "Black: Ann\nWhite: R2D2 junior\nRule: renju\nSize: 13\n\ng7 h8\n\nBlack: Cy\nh8 i9\n",
    );
    let fields = |game: &Game| {
        (
            game.player(Color::Black).to_owned(),
            game.rule(),
            game.size().width(),
        )
    };
    assert_eq!(fields(&games[0].0), ("Ann".into(), Rule::Renju, 13));
    assert_eq!(games[0].0.player(Color::White), "R2D2 junior");
    assert_eq!(fields(&games[1].0), ("Cy".into(), Rule::Freestyle, 15));
    assert_eq!(
        read("[Black \"Ann\"]\n[Rule \"renju\"]\n\n1. h8 i9")[0]
            .0
            .rule(),
        Rule::Renju
    );
}

#[test]
fn what_is_doubtful_ends_the_game_with_its_cause() {
    for (text, kept, cause) in [
        ("1. h8 2. i9 4. g7", "h8 i9", "numbered 4"),
        ("1. h8\n2. i9\n4. g7\n5. g6", "h8 i9", "numbered 4"),
        ("h8 i9 10 g7", "h8 i9", "numbered 10"),
        ("1. h8   3. j10\n2. i9   4. g7", "h8", "numbered 3"),
        ("Black: h8 j10\nWhite: i9 g7", "h8", "no label"),
        ("B h8 B i9", "h8", "White's turn"),
        ("h8 i9 (j9 k9) j10", "h8 i9 j10", "alternatives"),
        ("1. h8 i9\n(2. j9 k9)\n2. j10", "h8 i9 j10", "alternatives"),
        ("h8 i9 1-0 h8 h9 0-1", "h8 i9", "a line of its own"),
        ("h8 i9 jj10 g7", "h8 i9", "\"jj10\" is not a move"),
    ] {
        let [(game, warnings)] = &read(text)[..] else {
            panic!("{text:?} is not one game")
        };
        assert!(
            moves(game) == kept && warnings.contains(cause),
            "{text:?}: {}; {warnings}",
            moves(game)
        );
        assert_ne!(game.result(), Some(Outcome::White));
    }
}

#[test]
fn numbered_games_and_columns_stay_apart() {
    let all = |text: &str| {
        read(text)
            .iter()
            .map(|(game, _)| moves(game))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        all("1. h8 i9 j10\n2. g7 h9 h10\n"),
        ["h8 i9 j10", "g7 h9 h10"]
    );
    assert_eq!(all("h8\ni9\n\ng7\nh9\n"), ["h8 i9", "g7 h9"]);
}
