//! The best moves in one position, by the engine and the solver.

use serde::{Deserialize, Serialize};

use crate::analysis::review::{Effort, advise_position, balanced_moves};
use crate::game::Position;
use crate::search::engine::is_trained_for;
use crate::support::note::Note;
use crate::support::table::Column;
use crate::support::text::joined;
use crate::tasks::options::within;
use crate::tasks::{Error, Monitor};

pub use crate::analysis::review::{Choice, PositionAdvice};

/// How many moves are wanted, and how hard to look.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The most moves to give, from 1 to 20. The default is 3.
    pub moves: Option<usize>,
    /// Whether the most balanced moves are wanted, in place of the best.
    pub balanced: bool,
    /// The engine's budget. The solver gets as much, and a third for each move. The default is 600,000.
    /// The same budget gives the same advice.
    pub nodes: Option<u64>,
}

/// Advises on a position that has not been won, on the calling thread. Of moves that are mirror
/// images of one another it gives one.
///
/// ```
/// use gobang_scn::tasks::advise;
/// use gobang_scn::{Monitor, Point, Position, Rule};
///
/// let open_three = Position::from_moves(Rule::Renju.into(), Point::list("h8 h9 i8 g10 j8")?)?;
/// let mut options = advise::Options::default();
/// options.nodes = Some(10_000);
/// let advice = advise::run(&open_three, &options, &Monitor::new())?;
/// assert!(Point::list("g8 k8")?.contains(&advice.choices[0].line[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run(
    position: &Position,
    options: &Options,
    monitor: &Monitor<'_>,
) -> Result<PositionAdvice, Error> {
    let moves = within("moves", options.moves, 1..=20)?.unwrap_or(3);
    let nodes = within("nodes", options.nodes, 1..=1 << 40)?.unwrap_or(600_000);
    position.check_not_won()?;
    if !is_trained_for(position.variant) {
        monitor.note(Note::NoAdvice);
    } else if options.balanced {
        let choices = balanced_moves(position, moves, nodes, &monitor.cancel)?;
        return Ok(PositionAdvice {
            proof: None,
            choices,
        });
    }
    let effort = Effort {
        engine: nodes,
        solver: nodes.div_ceil(3),
    };
    Ok(advise_position(position, moves, effort, &monitor.cancel)?)
}

/// The columns of the choices.
pub fn columns() -> [Column<Choice>; 3] {
    type ChoiceColumn = Column<Choice>;
    [
        ChoiceColumn::new("move", |choice| choice.line[0]),
        ChoiceColumn::new("chance", |choice| choice.chance),
        ChoiceColumn::new("line", |choice| joined(&choice.line, " ")),
    ]
}
