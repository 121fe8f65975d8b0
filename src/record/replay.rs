//! Holds a record to the rules.

use super::{ReadError, Record, Severity, Warning};
use crate::game::{Color, Game, Outcome, Position, Variant};

impl Record {
    /// Plays the moves through. The game ends before the first move that cannot be played, and
    /// the warnings tell of that and of anything else amiss. Only a record whose board or set-up
    /// stones are impossible is an error.
    pub fn replay(mut self) -> Result<(Game, Vec<Warning>), ReadError> {
        let mut position = self.start().map_err(|cause| ReadError {
            file: self.source.clone(),
            message: self.warning(Severity::Error, None, &cause).message,
        })?;
        let mut warnings = std::mem::take(&mut self.warnings);
        let (accepted, shown) = self.play_through(&mut position, &mut warnings);
        match (self.header.result, shown) {
            (Some(stated), Some(shown)) if stated != shown => {
                let message = format!(
                    "the record says \"{}\" but the board shows \"{}\" under the {} rule; the record's result stands",
                    stated.phrase(),
                    shown.phrase(),
                    self.rule
                );
                warnings.push(self.warning(Severity::Warning, None, &message));
            }
            (None, shown) => self.header.result = shown,
            _ => {}
        }
        let unplayed = self.moves.split_off(accepted);
        Ok((
            Game { variant: position.variant, header: self.header, setup: self.setup, moves: self.moves, unplayed },
            warnings,
        ))
    }

    fn start(&self) -> Result<Position, String> {
        let mut position = Position::new(Variant::new(self.size, self.rule, self.k).map_err(|fault| fault.0)?);
        for &(point, color) in &self.setup {
            if !self.size.contains(point) {
                return Err(format!("the set-up stone {point} is off the {} board", self.size.in_full()));
            } else if position.board.stone(point).is_some() {
                return Err(format!("two set-up stones are on {point}"));
            }
            position.set_up(point, color);
        }
        match self.setup.iter().find(|&&(point, color)| position.wins(point, color)) {
            Some((point, color)) => {
                Err(format!("the set-up stones already hold a win for {}, through {point}", color.title()))
            }
            None => Ok(position),
        }
    }

    /// Returns how many moves the rules accept, and the result that the board then shows.
    fn play_through(&self, position: &mut Position, warnings: &mut Vec<Warning>) -> (usize, Option<Outcome>) {
        for (done, step) in self.moves.iter().enumerate() {
            let (ply, left) = (done + 1, self.moves.len() - done - 1);
            let Some(point) = step.point else { continue };
            let fault = if !self.size.contains(point) {
                Some(format!("{point} is off the {} board", self.size.in_full()))
            } else {
                position.board.stone(point).map(|_| format!("{point} is already occupied"))
            };
            if let Some(fault) = fault {
                warnings.push(self.stop_warning(ply, &fault));
                return (done, position.is_full().then_some(Outcome::Draw));
            }
            position.turn = step.color;
            if position.wins(point, step.color) {
                if let Some(next) = self.moves.get(ply) {
                    let cause = format!(
                        "{next} comes after {} won with {point} under the {} rule",
                        step.color.title(),
                        self.rule
                    );
                    warnings.push(self.stop_warning(ply + 1, &cause));
                }
                return (ply, Some(Outcome::win_for(step.color)));
            }
            match position.foul(point) {
                Some(_) if left == 0 && !self.is_cut => return (ply, Some(Outcome::win_for(Color::White))),
                Some(foul) => {
                    let message = format!("{point} is forbidden to Black ({foul}), but the game goes on");
                    warnings.push(self.warning(Severity::Warning, Some(ply), &message));
                }
                None => {}
            }
            position.play(point);
        }
        (self.moves.len(), position.is_full().then_some(Outcome::Draw))
    }
}
