//! An opening, judged by its own aims: to take the better colour, and to leave Black the worst offer.

use super::adviser::Adviser;
use super::ply::Prospect;
use super::{COSTLY, Choice};
use crate::game::{BEFORE_THE_FIFTH, Color, ColorChoice, Game, Point, Position, Rule, spare_twins};
use crate::search::engine::is_trained_for;
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::text::{chance, counted, joined, quoted};

/// So many of the engine's fourth moves are tried, beside the one that was played.
const FOURTH_MOVES: usize = 6;

/// A choice of colour, or of a fifth move among those offered.
pub(crate) struct Decision {
    /// The plies that had been played.
    pub after: usize,
    /// The colour that whoever decided has in the game.
    pub player: Color,
    /// What could be chosen, each with the chance that it leaves that player. The first was chosen.
    pub options: Vec<(String, f64)>,
    /// Whether it is a choice of colour.
    pub is_of_colors: bool,
}

impl Decision {
    /// The option with the most chance.
    pub fn best(&self) -> &(String, f64) {
        let better = |best, other| {
            if cost_between(best, other) > 0.0 {
                other
            } else {
                best
            }
        };
        self.options[1..].iter().fold(&self.options[0], better)
    }

    /// How much less chance the chosen one leaves.
    pub fn cost(&self) -> f64 {
        cost_between(&self.options[0], self.best())
    }

    /// The engine's view of an opening is rough, so only a large cost counts.
    pub fn is_wrong(&self) -> bool {
        self.cost() >= COSTLY
    }

    fn in_words(&self) -> String {
        let (chosen, kept) = &self.options[0];
        let player = self.player.title();
        let fact = if self.is_of_colors {
            let stones = counted(self.after as u64, "stone");
            format!(
                "After {stones}, the player who could choose took {player}, with a chance of about {}",
                chance(*kept)
            )
        } else {
            let all = self
                .options
                .iter()
                .map(|(point, own)| format!("{point} ({})", chance(*own)));
            format!(
                "Of the offers {}, each with White's chance, White chose {chosen}",
                joined(all, ", ")
            )
        };
        match self.best() {
            (best, _) if self.is_wrong() => format!("{fact}. It was better to take {best}."),
            _ if self.cost() == 0.0 => format!("{fact}. That was the best choice."),
            _ => format!("{fact}. No other choice was clearly better."),
        }
    }
}

fn cost_between(chosen: &(String, f64), other: &(String, f64)) -> f64 {
    ((other.1 - chosen.1) * 1e4).round() / 1e4
}

#[derive(Default)]
pub(crate) struct OpeningReview {
    pub decisions: Vec<Decision>,
    /// What is not judged, and why.
    pub notes: Vec<String>,
}

impl OpeningReview {
    pub const USUAL_NODES: u64 = 100_000;

    /// `nodes` is the budget for each move that is weighed.
    pub fn of(game: &Game, nodes: u64, cancel: &Cancel) -> Result<OpeningReview, Cancelled> {
        let mut review = OpeningReview::default();
        if !is_trained_for(game.variant) {
            return Ok(review);
        }
        let header = &game.header;
        match game.color_choice() {
            Some(choice) => review.decisions.extend(judge_colors(game, choice, nodes, cancel)?),
            None if header.swap.is_empty() && header.opening_rule.is_none() => {}
            None if header.opening_rule.is_none() => {
                review.notes.push("The record names no opening rule, so its swap is not judged.".into());
            }
            None => review.notes.push(
                "The record does not show who settled the colours, or how many offers were to come, so no swap is judged.".into(),
            ),
        }
        match game.declined_offers() {
            Some(declined) => review
                .decisions
                .extend(judge_offers(game, &declined, nodes, cancel)?),
            None => review.notes.push(format!(
                "The offers {} cannot be read as empty points, so they are not judged.",
                quoted(&header.offers)
            )),
        }
        Ok(review)
    }

    pub fn sentences(&self) -> Vec<String> {
        self.decisions
            .iter()
            .map(Decision::in_words)
            .chain(self.notes.iter().cloned())
            .collect()
    }
}

fn judge_offers(
    game: &Game,
    declined: &[Point],
    nodes: u64,
    cancel: &Cancel,
) -> Result<Option<Decision>, Cancelled> {
    let chosen = game
        .moves
        .get(BEFORE_THE_FIFTH)
        .and_then(|fifth| fifth.point);
    let (Some(position), Some(chosen), [_, ..]) = (game.before_the_fifth(), chosen, declined)
    else {
        return Ok(None);
    };
    let option = |&point: &Point| {
        let blacks = Adviser::new(&position, nodes, cancel).weigh(&position, point, nodes)?;
        Ok((point.to_string(), rest_of(blacks.chance())))
    };
    Ok(Some(Decision {
        after: BEFORE_THE_FIFTH,
        player: Color::White,
        options: [chosen]
            .iter()
            .chain(declined)
            .map(option)
            .collect::<Result<_, _>>()?,
        is_of_colors: false,
    }))
}

fn rest_of(chance: f64) -> f64 {
    ((1.0 - chance) * 1e4).round() / 1e4
}

fn judge_colors(
    game: &Game,
    choice: ColorChoice,
    nodes: u64,
    cancel: &Cancel,
) -> Result<Option<Decision>, Cancelled> {
    let position = game.position_after(choice.plies);
    if position.outcome().is_some() || position.turn != Color::after(choice.plies) {
        return Ok(None);
    }
    let played = game.moves.get(choice.plies).and_then(|step| step.point);
    let blacks = blacks_chance(&position, choice.offers, played, nodes, cancel)?;
    let option = |color: Color| match color {
        Color::Black => (color.title().to_owned(), blacks),
        Color::White => (color.title().to_owned(), rest_of(blacks)),
    };
    Ok(Some(Decision {
        after: choice.plies,
        player: choice.taken,
        options: vec![option(choice.taken), option(!choice.taken)],
        is_of_colors: true,
    }))
}

/// Of so many `offers`, Black is left with the worst. White's fourth move is chosen with that in mind.
fn blacks_chance(
    position: &Position,
    offers: usize,
    played: Option<Point>,
    nodes: u64,
    cancel: &Cancel,
) -> Result<f64, Cancelled> {
    let best_few = |count: usize| {
        let nodes = nodes.saturating_mul(count as u64);
        Adviser::new(position, nodes, cancel).best_few(
            position,
            &spare_twins(position),
            count,
            nodes,
        )
    };
    if position.turn == Color::Black || offers == 1 {
        let kept = best_few(offers)?
            .pop()
            .map_or(0.5, |last| Prospect::from(last).chance());
        return Ok(if position.turn == Color::Black {
            kept
        } else {
            rest_of(kept)
        });
    }
    let mut least: f64 = 1.0;
    for point in best_few(FOURTH_MOVES)?
        .iter()
        .map(|line| line.first())
        .chain(played)
    {
        let mut after = position.clone();
        after.play_unchecked(point);
        least = least.min(blacks_chance(&after, offers, None, nodes, cancel)?);
    }
    Ok(least)
}

/// Up to `count` moves within reach of the stones whose chances lie nearest to even, the nearest first.
pub(crate) fn balanced_moves(
    position: &Position,
    count: usize,
    nodes: u64,
    cancel: &Cancel,
) -> Result<Vec<Choice>, Cancelled> {
    const REACH: u8 = 3;
    let spare = spare_twins(position);
    let is_near = |point: Point| {
        position.stone_count() == 0
            || position
                .stones()
                .any(|stone| stone.0.distance(point) <= REACH)
    };
    // Every opening rule of renju keeps the first three stones within the central 1x1, 3x3 and 5x5.
    let is_allowed = |point: Point| match (position.variant.rule, position.stone_count()) {
        (Rule::Renju, stones @ 0..3) => {
            usize::from(point.distance(position.variant.size.centre())) <= stones
        }
        _ => true,
    };
    let mut points = position.legal_moves();
    points.retain(|&point| is_near(point) && is_allowed(point) && !spare.contains(&point));
    let mut weighed: Vec<Prospect> = Vec::new();
    // A glance at all of them leaves a few for a longer look.
    for kept in [2 * count + 4, count] {
        let each = (nodes / points.len().max(1) as u64).max(1);
        let weigh =
            |&point: &Point| Adviser::new(position, each, cancel).weigh(position, point, each);
        weighed = points.iter().map(weigh).collect::<Result<_, _>>()?;
        let imbalance = |one: &Prospect| (one.chance() - 0.5).abs();
        weighed.sort_by(|one, other| imbalance(one).total_cmp(&imbalance(other)));
        weighed.truncate(kept);
        points = weighed.iter().map(|one| one.line[0]).collect();
    }
    Ok(weighed.into_iter().map(Choice::from).collect())
}
