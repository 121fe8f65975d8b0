//! The games of a results folder, as the flags for choosing games leave them.

use super::flags::ChooseFlags;
use super::{Done, Failure};
use crate::analysis::Analysed;
use crate::results::Saved;

/// Games keep the numbers that they have in the folder.
pub(super) fn each_saved_game(
    saved: &Saved,
    choose: Option<&ChooseFlags>,
    mut visit: impl FnMut(Analysed) -> Done,
) -> Done {
    let selection = choose.map(ChooseFlags::selection).transpose()?.unwrap_or_default();
    let mut eligible = 0;
    if selection.sample.is_some() {
        let mut sieve = selection.sieve(None);
        for analysed in saved.games()? {
            eligible += usize::from(sieve.passes(&analysed?.game));
        }
    }
    let (mut sieve, mut count) = (selection.sieve(selection.sample.map(|_| eligible)), 0);
    for analysed in saved.games()? {
        let analysed = analysed?;
        if sieve.passes(&analysed.game) {
            visit(analysed)?;
            count += 1;
        }
        if selection.limit == Some(count) {
            break;
        }
    }
    if count == 0 {
        Err(Failure::Work(format!("{}: no game was chosen from these results", saved.path.display())))
    } else {
        Ok(())
    }
}
