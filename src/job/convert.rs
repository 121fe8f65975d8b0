//! Clean records from any input, or from saved results.

use std::collections::HashSet;

use super::{Held, Monitor, Origin};
use crate::cancel::Cancelled;
use crate::game::Variant;
use crate::record::Counts;
use crate::record::write::{Distortion, move_list};
use crate::results::FileError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Sgf,
    Moves,
}

/// What becomes of one game.
pub(crate) enum Converted<'a> {
    Text(&'a str),
    Refused {
        source: &'a str,
        index: u64,
        cause: Distortion,
    },
}

#[derive(Default)]
pub(crate) struct Conversion {
    /// A game that was refused counts as skipped.
    pub counts: Counts,
    /// Those of the games in a move list, which does not state them.
    pub unstated_variants: HashSet<Variant>,
}

pub(crate) fn convert<E: From<Cancelled> + From<FileError>>(
    origin: &Origin,
    target: Target,
    monitor: &Monitor<'_>,
    mut visit: impl FnMut(Converted<'_>) -> Result<(), E>,
) -> Result<Conversion, E> {
    let mut unstated_variants = HashSet::new();
    let mut refused = 0;
    let mut counts = origin.each_game(monitor, |held| {
        if target == Target::Sgf {
            // Saved values become comments.
            let sgf = match &held {
                Held::Record(chosen) => chosen.game.to_sgf(),
                Held::Saved(analyzed) => analyzed.to_sgf(),
            };
            return visit(Converted::Text(&sgf));
        }
        match move_list(held.game()) {
            Ok(line) => {
                unstated_variants.insert(held.game().variant);
                visit(Converted::Text(&line))
            }
            Err(cause) => {
                refused += 1;
                let (source, index) = held.source();
                visit(Converted::Refused {
                    source,
                    index,
                    cause,
                })
            }
        }
    })?;
    counts.games -= refused;
    counts.skipped += refused;
    counts.problems += refused;
    Ok(Conversion {
        counts,
        unstated_variants,
    })
}
