//! Parsing, search and drawing, each on the games in `fixtures`.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use gobang_scn::{
    Analyzer, Cancel, Evaluation, Found, Game, ImageFormat, Inputs, Move, Radius, ReadOptions,
    Rule, Settings,
};

fn fixtures() -> Inputs {
    Inputs::open([concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")]).expect("the folder exists")
}

fn games(inputs: &Inputs) -> Vec<Game> {
    let mut games = Vec::new();
    inputs.read(|found| {
        if let Found::Game(chosen) = found {
            games.push(chosen.game);
        }
        ControlFlow::Continue(())
    });
    games
}

fn move_list(game: &Game) -> String {
    let moves: Vec<String> = game.moves().iter().map(Move::to_string).collect();
    moves.join(" ") + "\n"
}

fn parsing() {
    let originals = games(&fixtures());
    let sgf: String = originals.iter().map(Game::to_sgf).collect();
    let moves: String = originals.iter().map(move_list).collect();
    for (format, text) in [("sgf", sgf.repeat(100)), ("moves", moves.repeat(100))] {
        let inputs = Inputs::from_bytes(format, &text);
        measure(&format!("parsing {format}"), text.len(), "bytes", || {
            games(&inputs)
        });
    }
}

fn search() {
    let usual = Settings::default;
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .expect("a thread starts");
    let twelve = usual()
        .with_thresholds((1..=12).map(|step| 1000 * step))
        .expect("the thresholds are sound");
    for (name, rule, settings) in [
        ("freestyle", Rule::Freestyle, usual()),
        ("renju", Rule::Renju, usual()),
        ("capture", Rule::Capture, usual()),
        ("twelve thresholds", Rule::Freestyle, twelve),
        (
            "radius all",
            Rule::Freestyle,
            usual().with_radius(Radius::All),
        ),
        (
            "fitted",
            Rule::Renju,
            usual().with_evaluation(Evaluation::fitted()),
        ),
    ] {
        let games = games(&fixtures().with_options(ReadOptions::default().with_rule(rule)));
        let plies = games.iter().map(|game| game.moves().len()).sum();
        let analyze = || {
            // A new analyser each time, or its cache would answer.
            let analyzer = Analyzer::new(settings.clone());
            games
                .iter()
                .map(|game| analyzer.analyze(game))
                .collect::<Vec<_>>()
        };
        measure(&format!("search, {name}"), plies, "plies", || {
            one_thread.install(analyze)
        });
    }
}

fn drawing() {
    let game = &games(&fixtures())[0];
    let analyzed = Analyzer::new(Settings::default()).try_analyze(game, &Cancel::new());
    let analyzed = analyzed.expect("the default settings suit the fixtures");
    for format in [ImageFormat::Png, ImageFormat::Svg] {
        measure(&format!("drawing {format}"), 1, "figures", || {
            analyzed.figure().render(format)
        });
    }
}

/// Prints the pace of the fastest of some runs, which is the least disturbed.
fn measure<T>(name: &str, amount: usize, unit: &str, work: impl Fn() -> T) {
    let start = Instant::now();
    let mut fastest = Duration::MAX;
    while start.elapsed() < Duration::from_secs(2) {
        let run = Instant::now();
        black_box(work());
        fastest = fastest.min(run.elapsed());
    }
    println!(
        "{name:28}{:12.0} {unit} a second",
        amount as f64 / fastest.as_secs_f64()
    );
}

fn main() {
    parsing();
    search();
    drawing();
}
