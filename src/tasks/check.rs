//! What the inputs hold, with no search.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::game::{Color, Opening};
use crate::records::{ChosenGame, Counts, Found, Input, InputError, Problem};
use crate::support::message::Spelling;
use crate::support::table::Column;
use crate::support::text::joined;
use crate::tasks::options::{Reading, options};
use crate::tasks::{Error, Monitor};

options! {
    /// What to list.
    pub struct Options {
        /// Fail after any problem
        #[arg(long)]
        pub strict: bool,
    }
    flatten { read: Reading }
}

const NAMED_SIDE_FILES: usize = 10;

/// A game in the list.
#[non_exhaustive]
pub struct Listed {
    /// The game, and where it came from.
    pub chosen: Box<ChosenGame>,
    /// The number of an earlier game that is the same, up to symmetry.
    pub repeats: Option<u64>,
}

/// The columns of the list.
pub fn columns() -> Vec<Column<Listed>> {
    type ListColumn = Column<Listed>;
    let moves = |one: &Listed| {
        joined(
            one.chosen
                .game
                .moves
                .iter()
                .chain(&one.chosen.game.unplayed),
            " ",
        )
    };
    vec![
        ListColumn::new("game", |one| one.chosen.number),
        ListColumn::new("format", |one| one.chosen.format),
        ListColumn::new("encoding", |one| encoding(&one.chosen)),
        ListColumn::new("rule", |one| one.chosen.game.rule()),
        ListColumn::new("size", |one| one.chosen.game.size()),
        ListColumn::new("plies", |one| one.chosen.game.moves.len()),
        ListColumn::new("result", |one| one.chosen.game.result()),
        ListColumn::new("repeats", |one| one.repeats),
        ListColumn::text("black", |one| one.chosen.game.player(Color::Black)),
        ListColumn::text("white", |one| one.chosen.game.player(Color::White)),
        ListColumn::new("index", |one| one.chosen.index),
        ListColumn::text("source", |one| &one.chosen.source),
        ListColumn::new("opening", |one| {
            one.chosen.game.opening().map(Opening::name)
        }),
        ListColumn::text("event", |one| one.chosen.game.event()),
        ListColumn::text("date", |one| one.chosen.game.date()),
        ListColumn::new("moves", moves),
        ListColumn::new("problems", |one| {
            joined(
                one.chosen
                    .warnings
                    .iter()
                    .map(|warning| Spelling::Flag.show(warning)),
                " | ",
            )
        }),
        ListColumn::new("id", |one| one.chosen.game.id()),
        ListColumn::new("day", |one| one.chosen.game.day()),
    ]
}

fn encoding(chosen: &ChosenGame) -> &'static str {
    chosen.encoding.unwrap_or("binary")
}

/// One line of the list. A game's problems follow it.
pub enum Line<'a> {
    /// A game.
    Game(&'a Listed),
    /// A warning, or something that was skipped.
    Problem(&'a Problem),
}

/// What the inputs hold in all.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How much of each kind.
    pub counts: Counts,
    /// The number of games of each format, encoding and rule.
    pub kinds: BTreeMap<[&'static str; 3], u64>,
    /// The games that repeat an earlier one, up to symmetry.
    pub repeats: u64,
    /// The first few files that are plainly no records.
    pub first_side_files: Vec<Arc<str>>,
    /// An input was missing, there was no game, or a strict run met a problem.
    pub shortfall: Option<InputError>,
}

/// Gives `visit` each game and each problem as it is read.
pub fn run(
    inputs: &[Input],
    options: &Options,
    monitor: &Monitor<'_>,
    mut visit: impl FnMut(Line<'_>) -> Result<(), Error>,
) -> Result<Report, Error> {
    let inputs = options.read.records(inputs)?;
    let mut report = Report::default();
    let mut first_seen = HashMap::new();
    let counts = inputs.try_read(&monitor.cancel, |found| {
        let problems = found.problems();
        match found {
            Found::Game(chosen) => {
                let first = *first_seen
                    .entry(chosen.game.fingerprint())
                    .or_insert(chosen.number);
                let repeats = if first == chosen.number {
                    None
                } else {
                    Some(first)
                };
                report.repeats += u64::from(repeats.is_some());
                *report
                    .kinds
                    .entry([chosen.format, encoding(&chosen), chosen.game.rule().name()])
                    .or_default() += 1;
                visit(Line::Game(&Listed { chosen, repeats }))?;
            }
            Found::SideFile(name) if report.first_side_files.len() < NAMED_SIDE_FILES => {
                report.first_side_files.push(name)
            }
            _ => {}
        }
        for problem in problems.iter() {
            visit(Line::Problem(problem))?;
        }
        Ok::<(), Error>(())
    })?;
    Ok(Report {
        counts,
        shortfall: inputs
            .check(counts)
            .and(counts.check_strictly(options.strict))
            .err(),
        ..report
    })
}
