//! Every branch of a game between two players, each with its probability.

use std::collections::BTreeMap;

use super::{Choice, Outcomes, Pairing};
use crate::game::{Color, InvalidValue, Outcome, Size, Symmetry};

/// The most points for which the positions of one ply fit in memory, and for which the orders of
/// their moves do.
const MOST_POINTS: usize = 16;
const MOST_POINTS_IN_ORDER: usize = 9;

/// The moves so far, as indexes on the board.
type Moves = [u8; MOST_POINTS];

pub(crate) fn check_exact(pairing: &Pairing<'_>) -> Result<(), InvalidValue> {
    let minds_order = Color::ALL.iter().any(|&color| pairing.players[color].minds_order());
    let (size, most) = (pairing.conditions.variant.size, if minds_order { MOST_POINTS_IN_ORDER } else { MOST_POINTS });
    if size.area() <= most {
        return Ok(());
    }
    Err(InvalidValue(format!(
        "it can follow every branch on up to {most} points, and {} has {}",
        size.in_full(),
        size.area()
    )))
}

/// The first of all the ways to reach the same stones, or their mirror images.
fn normal_form(moves: Moves, length: usize, size: Size, symmetries: &[Symmetry]) -> Moves {
    let image = |symmetry: &Symmetry| {
        let (mut stones, mut image) = ([0u32; 2], Moves::default());
        for (ply, &index) in moves[..length].iter().enumerate() {
            stones[ply % 2] |= 1 << size.index(symmetry.apply(size.point(index.into()), size));
        }
        for (ply, index) in image[..length].iter_mut().enumerate() {
            *index = stones[ply % 2].trailing_zeros() as u8;
            stones[ply % 2] ^= 1 << *index;
        }
        image
    };
    symmetries.iter().map(image).min().unwrap_or(moves)
}

pub(crate) fn exact(pairing: &Pairing<'_>) -> Outcomes {
    let (size, players) = (pairing.conditions.variant.size, Color::ALL.map(|color| pairing.players[color]));
    let symmetries: Vec<Symmetry> = match players {
        _ if players.iter().any(|player| player.minds_order()) => Vec::new(),
        _ if players.iter().all(|player| player.is_symmetric()) => Symmetry::all(size).collect(),
        _ => vec![Symmetry::IDENTITY],
    };
    let ((mut bout, mut minds), mut outcomes) = (pairing.seat(), Outcomes::default());
    let mut open = BTreeMap::from([(Moves::default(), 1.0)]);
    for length in 0..size.area() {
        for (mut moves, chance) in std::mem::take(&mut open) {
            // Neighbours in the map start alike, so most stones can stay.
            let points = moves[..length].iter().map(|&index| size.point(index.into()));
            let shared = points.clone().zip(&bout.moves).take_while(|(ours, theirs)| ours == *theirs).count();
            bout.return_to(shared);
            points.skip(shared).for_each(|point| bout.play(point));
            let turn = bout.position.turn;
            let options = match minds[turn].choose(&mut bout) {
                Choice::Among(options) => options,
                stop => {
                    outcomes.add(
                        length,
                        if stop == Choice::Resign { Outcome::win_for(!turn) } else { Outcome::Draw },
                        chance,
                    );
                    continue;
                }
            };
            outcomes.legal_moves += chance * f64::from(bout.field.legal_moves(turn).len());
            for &point in &options {
                let chance = chance / options.len() as f64;
                bout.play(point);
                moves[length] = size.index(point) as u8;
                match bout.outcome {
                    Some(outcome) => outcomes.add(length + 1, outcome, chance),
                    None => *open.entry(normal_form(moves, length + 1, size, &symmetries)).or_default() += chance,
                }
                bout.return_to(length);
            }
        }
    }
    outcomes
}
