//! The public library, which needs no feature.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use gobang_scn::{
    AnalysisError, Analyzer, Batch, Budget, Cancel, Color, Error, Evaluation, Event, Found, Game,
    IllegalMove, ImageFormat, InputError, Inputs, Mismatch, Monitor, Point, Position, Radius,
    Results, Row, Rule, Settings, Variant, Verdict, WIN, solve,
};

fn fixtures() -> Inputs {
    Inputs::open([concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")]).unwrap()
}

fn games() -> Vec<Game> {
    let mut games = Vec::new();
    fixtures().read(|found| {
        if let Found::Game(chosen) = found {
            games.push(chosen.game);
        }
        ControlFlow::Continue(())
    });
    games
}

fn game(variant: impl Into<Variant>, moves: &str) -> Game {
    Game::from_moves(variant.into(), Point::list(moves).unwrap()).unwrap()
}

fn cancelled() -> Cancel {
    let cancel = Cancel::new();
    cancel.cancel();
    cancel
}

#[test]
fn threads_that_share_an_analyzer_get_what_one_thread_gets() {
    let games = games();
    let alone = Analyzer::new(Settings::default());
    let shared = Analyzer::new(Settings::default());
    thread::scope(|scope| {
        for game in &games {
            let rows = alone.analyze(game);
            let shared = &shared;
            scope.spawn(move || {
                for row in rows {
                    let position = game.position_before(row.ply).unwrap();
                    let values = shared.search(&position, &Cancel::new()).unwrap();
                    assert_eq!((values.m, values.scn), (row.m, row.scn));
                }
            });
        }
    });
}

#[test]
fn a_search_that_is_stopped_on_the_way_spoils_no_later_one() {
    let settings = Settings::default().with_depth(6).unwrap();
    let position = games()[0].position_before(12).unwrap();
    let expected = Analyzer::new(settings.clone()).search(&position, &Cancel::new());
    for spins in (0..24).step_by(2) {
        let analyzer = Analyzer::new(settings.clone());
        let cancel = Cancel::new();
        let first = thread::scope(|scope| {
            let search = scope.spawn(|| analyzer.search(&position, &cancel));
            for _ in 0..1 << spins {
                std::hint::spin_loop();
            }
            cancel.cancel();
            search.join().unwrap()
        });
        assert!(first == expected || matches!(first, Err(AnalysisError::Cancelled(_))));
        assert_eq!(analyzer.search(&position, &Cancel::new()), expected);
    }
}

#[test]
fn every_search_obeys_the_signal() {
    let game = game(Rule::Renju, "h8 h9 i9 g7");
    let position = game.final_position();
    let endless = Settings::default()
        .with_depth(8)
        .unwrap()
        .with_radius(Radius::All);
    let analyzer = Analyzer::new(endless);
    let errors = [
        analyzer.search(&position, &cancelled()).err(),
        analyzer.explain(&position, &cancelled()).err(),
        analyzer.try_analyze(&game, &cancelled()).err(),
    ];
    for error in errors {
        assert!(matches!(error, Some(AnalysisError::Cancelled(_))));
    }
    assert!(solve(&position, Budget::nodes(u64::MAX), &cancelled()).is_err());
}

#[test]
fn a_cancelled_batch_resumes_to_the_same_tables() {
    let home = tempfile::tempdir().unwrap();
    let whole = home.path().join("whole");
    let broken = home.path().join("broken");
    let batch = Batch::new(fixtures(), Settings::default()).with_figures(None);
    let plies = batch.run(&whole, &Monitor::new()).unwrap().counts.plies;

    let cancel = Cancel::new();
    let stopping = Monitor::new()
        .with_cancel(cancel.clone())
        .with_listener(|event| {
            if let Event::Game(_) = event {
                cancel.cancel();
            }
        });
    assert!(matches!(
        batch.run(&broken, &stopping),
        Err(Error::Cancelled(_))
    ));
    assert!(Results::open(&broken).is_err());

    let done = AtomicU64::new(0);
    let counting = Monitor::new().with_listener(|event| {
        if let Event::Advanced(plies) = event {
            done.fetch_add(plies, Relaxed);
        }
    });
    batch
        .with_resume(true)
        .run(&broken, &counting)
        .unwrap()
        .results()
        .unwrap();
    assert!((1..plies).contains(&done.load(Relaxed)));
    for table in ["games.csv", "plies.csv"] {
        let read = |folder: &Path| fs::read(folder.join(table)).unwrap();
        assert_eq!(read(&broken), read(&whole));
    }
}

#[test]
fn saved_rows_are_the_analyzers() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings::default().with_proofs(300);
    let batch = Batch::new(fixtures(), settings.clone()).with_figures(None);
    let results = batch
        .run(&folder, &Monitor::new())
        .unwrap()
        .results()
        .unwrap();
    let saved: Vec<_> = results.games().unwrap().map(Result::unwrap).collect();
    assert_eq!(saved.len(), 12);
    let analyzer = Analyzer::new(settings);
    for (saved, game) in saved.iter().zip(games()) {
        assert_eq!(saved.rows(), analyzer.analyze(&game));
    }
}

#[test]
fn a_batch_with_no_game_has_no_results() {
    let folder = tempfile::tempdir().unwrap();
    let batch = Batch::new(Inputs::from_bytes("empty", ""), Settings::default());
    let report = batch.run(&folder, &Monitor::new()).unwrap();
    assert!(matches!(
        report.results(),
        Err(Error::Input(InputError::NoGame(_)))
    ));
}

#[test]
fn settings_that_do_not_suit_the_game_are_refused() {
    let refusal = |settings: Settings, game: Game| {
        Analyzer::new(settings)
            .try_analyze(&game, &Cancel::new())
            .unwrap_err()
    };
    let four = Variant::new("7x6".parse().unwrap(), Rule::Freestyle, 4).unwrap();
    let fitted = Settings::default().with_evaluation(Evaluation::fitted());
    assert!(matches!(
        refusal(fitted, game(four, "d3")),
        AnalysisError::Mismatch(Mismatch::WinningLength { game: 4, .. })
    ));
    let deepest = Settings::default().with_depth(9).unwrap();
    assert!(matches!(
        refusal(deepest, game(Rule::Renju, "h8")),
        AnalysisError::Mismatch(Mismatch::Depth(_))
    ));
}

#[test]
fn a_game_that_is_won_has_a_verdict_and_no_search() {
    let position = game(Rule::Renju, "h8 a1 i8 a3 j8 a5 k8 a7 l8").final_position();
    let search = Analyzer::new(Settings::default()).search(&position, &Cancel::new());
    assert_eq!(search, Err(IllegalMove::AfterWin(Color::Black).into()));
    let proof = solve(&position, Budget::nodes(1), &Cancel::new())
        .unwrap()
        .unwrap();
    assert_eq!((proof.verdict, proof.line), (Verdict::Loss, vec![]));
}

#[test]
fn a_game_with_no_move_can_be_drawn() {
    let empty = Game::from(&Position::new(Variant::default()));
    let analyzed = Analyzer::new(Settings::default())
        .try_analyze(&empty, &Cancel::new())
        .unwrap();
    let overlay = analyzed.overlay_figure(Color::White, 8000).unwrap();
    for figure in [analyzed.figure(), analyzed.thresholds_figure(), overlay] {
        assert!(
            figure
                .render(ImageFormat::Png)
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
}

#[test]
fn the_win_chance_favours_whoever_is_winning() {
    for evaluation in [Evaluation::paper(), Evaluation::fitted()] {
        for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
            let settings = Settings::default().with_evaluation(evaluation.clone());
            for moves in [
                "h8 h9 i8 g9 j8 g11 k8 g8 l8",
                "h9 h8 g9 i8 g11 j8 k11 k8 g8 l8",
            ] {
                let rows = Analyzer::new(settings.clone()).analyze(&game(rule, moves));
                let [.., loser, winner] = &rows[..] else {
                    panic!()
                };
                assert_eq!([loser.m, winner.m], [-WIN, WIN]);
                assert!(loser.win_chance.unwrap() < 0.2, "{rule} {loser:?}");
                assert!(winner.win_chance.unwrap() > 0.8, "{rule} {winner:?}");
            }
        }
    }
}

#[test]
fn a_proof_moves_the_win_chance_its_own_way() {
    let plain = Analyzer::new(Settings::default());
    let proving = Analyzer::new(Settings::default().with_proofs(2000));
    let chance = |row: &Row| row.win_chance.unwrap();
    let mut verdicts = Vec::new();
    for game in &games()[..8] {
        for (before, after) in plain.analyze(game).iter().zip(&proving.analyze(game)) {
            // A proof that later plies gave the row must not count.
            let position = game.position_before(after.ply).unwrap();
            let own = solve(&position, Budget::nodes(2000), &Cancel::new()).unwrap();
            match own.map(|proof| proof.verdict) {
                Some(Verdict::Win) if chance(before) < 0.95 => {
                    assert!(chance(after) > chance(before))
                }
                Some(Verdict::Loss) if chance(before) > 0.05 => {
                    assert!(chance(after) < chance(before))
                }
                _ => continue,
            }
            verdicts.extend(after.verdict());
        }
    }
    assert!(verdicts.contains(&Verdict::Win) && verdicts.contains(&Verdict::Loss));
}

#[test]
fn no_move_of_the_opening_is_marked() {
    let stones = [
        ("h8", Color::White),
        ("i8", Color::White),
        ("j8", Color::White),
    ];
    let stones = stones.map(|(point, color)| (point.parse().unwrap(), color));
    let mut position = Position::from_stones(Variant::default(), &stones, Color::Black).unwrap();
    for point in Point::list("a1 k8").unwrap() {
        position.try_play(point).unwrap();
    }
    let rows = Analyzer::new(Settings::default().with_proofs(300)).analyze(&Game::from(&position));
    assert_eq!(
        (rows[0].mark, rows[1].verdict()),
        (None, Some(Verdict::Win))
    );
}

#[test]
fn inputs_that_change_during_a_batch_are_refused() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("games.txt");
    fs::write(&path, "h8 i9\n").unwrap();
    let monitor = Monitor::new().with_listener(|event| {
        if let Event::Started(_) = event {
            fs::write(&path, "h8 i9\nh8 h9\n").unwrap();
        }
    });
    let batch = Batch::new(Inputs::open([&path]).unwrap(), Settings::default());
    let outcome = batch.run(home.path().join("out"), &monitor);
    assert!(matches!(outcome, Err(Error::Input(InputError::Changed))));
}

#[test]
fn results_that_have_been_replaced_are_not_read_under_the_old_settings() {
    let folder = tempfile::tempdir().unwrap();
    let run = |depth: u8| {
        let batch = Batch::new(fixtures(), Settings::default().with_depth(depth).unwrap());
        batch
            .with_figures(None)
            .run(&folder, &Monitor::new())
            .unwrap()
            .results()
            .unwrap()
    };
    let earlier = run(1);
    assert!(run(2).games().is_ok());
    assert!(matches!(
        earlier.games().err().unwrap().cause(),
        gobang_scn::FileCause::Replaced
    ));
}
