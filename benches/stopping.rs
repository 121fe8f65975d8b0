//! How long work goes on after it is cancelled. It prints the worst case, which a mean would hide.

use std::error::Error;
use std::thread;
use std::time::{Duration, Instant};

use gobang_scn::{
    Analyzer, Batch, Budget, Cancel, Game, Inputs, Monitor, Point, Radius, Rule, Settings, solve,
};

const MOVES: &str = "h8 h9 i9 g7 i7 i8 j7 g10 g9 j6 h7 k7 f9 h6 i5 g5";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let deep = Settings::default().with_depth(8)?.with_radius(Radius::All);
    for rule in [Rule::Freestyle, Rule::Renju, Rule::Capture] {
        let game = Game::from_moves(rule.into(), Point::list(MOVES)?)?;
        let position = game.position_before(5).ok_or("the game is too short")?;
        let analyzer = Analyzer::new(deep.clone());
        let batch = Batch::new(Inputs::from_bytes("game", game.to_sgf()), deep.clone());
        let reviewer = Analyzer::new(Settings::default().with_review(1_000_000));
        let budget = Budget::nodes(u64::MAX);
        let middle_game = game.final_position();
        let works: [(&str, &Work); 6] = [
            ("search", &|cancel| {
                analyzer.search(&position, cancel).is_err()
            }),
            ("explain", &|cancel| {
                analyzer.explain(&position, cancel).is_err()
            }),
            ("game", &|cancel| {
                analyzer.try_analyze(&game, cancel).is_err()
            }),
            ("review", &|cancel| {
                reviewer.try_analyze(&game, cancel).is_err()
            }),
            ("solve", &|cancel| {
                solve(&middle_game, budget, cancel).is_err()
            }),
            ("batch", &|cancel| {
                batch
                    .run(&folder, &Monitor::new().with_cancel(cancel.clone()))
                    .is_err()
            }),
        ];
        for (name, work) in works {
            match worst_delay(work) {
                Some(delay) => println!("{rule:10}{name:8}{delay:8.1?}"),
                None => println!("{rule:10}{name:8}done before any signal"),
            }
        }
    }
    Ok(())
}

/// Returns whether it was cut short.
type Work<'a> = dyn Fn(&Cancel) -> bool + Sync + 'a;

fn worst_delay(work: &Work) -> Option<Duration> {
    let delay = |milliseconds: u64| {
        let cancel = Cancel::new();
        thread::scope(|scope| {
            let worker = scope.spawn(|| work(&cancel));
            thread::sleep(Duration::from_millis(milliseconds));
            let signalled = Instant::now();
            cancel.cancel();
            if worker.join().ok()? {
                Some(signalled.elapsed())
            } else {
                None
            }
        })
    };
    [1, 3, 10, 30, 100, 300, 1000, 3000]
        .into_iter()
        .filter_map(delay)
        .max()
}
