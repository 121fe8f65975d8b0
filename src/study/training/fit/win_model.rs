//! Fits the built-in win model, on the games that the engine's network is never trained on, so that
//! the network is not trusted too much.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::gradient::{learn, random_layer};
use crate::analysis::review::{USUAL_NODES, first_look};
use crate::analysis::win_chance::{self, Clues, HeadInputs, Layer, WinModel};
use crate::analysis::{PositionAnalyzer, Resources, Settings};
use crate::game::{Game, Position, Rule};
use crate::search::engine::Score;
use crate::search::evaluation::Evaluation;
use crate::search::proof::{Budget, Goal, Verdict, prove};
use crate::study::statistics::Regression;
use crate::study::training::{Adam, is_kept_back, rate};
use crate::support::cancel::{Cancel, Cancelled};

const BATCH: usize = 256;
const FULL_LENGTH: usize = 70;

/// `games` are decisive, with five in a row on 15x15. `tell` hears of each step. `None` if too few
/// of them differ.
pub(crate) fn fit_win_model(
    mut games: Vec<Game>,
    seed: u64,
    cancel: &Cancel,
    tell: impl Fn(&str),
) -> Result<Option<WinModel>, Cancelled> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    // Large collections are mostly short, uneven games, from which a model learns to be too sure
    // about tournament play. So a game counts in proportion to its length.
    games.retain(|game| {
        is_kept_back(game) && random.random_range(0..FULL_LENGTH) < game.moves.len()
    });
    if games.is_empty() {
        return Ok(None);
    }
    let mut model = WinModel {
        heads: Default::default(),
        proofs: Default::default(),
        engine: Default::default(),
    };
    for evaluation in [Evaluation::paper(), Evaluation::fitted()] {
        for rule in win_chance::RULES {
            let name = WinModel::head_name(evaluation.name(), rule);
            tell(&name);
            let rows = search(&games, &evaluation, rule, cancel)?;
            let head = fit_head(&rows, &mut random);
            if evaluation == Evaluation::fitted() && rule == Rule::Renju {
                tell("the solver's and the engine's word");
                let looks = look_deeper(&games, &rows, &head, cancel)?;
                model.proofs = fit_proofs(&looks);
                model.engine = fit_engine(&looks);
            }
            model.heads.insert(name, head);
        }
    }
    Ok(Some(model))
}

/// The head's inputs for one ply, and whether its player won.
type Sample = (HeadInputs, bool);

/// One list for each game, up to where `rule` would have ended it.
fn search(
    games: &[Game],
    evaluation: &Evaluation,
    rule: Rule,
    cancel: &Cancel,
) -> Result<Vec<Vec<Sample>>, Cancelled> {
    let settings = Settings::default().with_evaluation(evaluation.clone());
    let positions = PositionAnalyzer::new(settings, Resources::default());
    let samples = |game: &Game| {
        let mut clues = Vec::new();
        for (mut position, played) in game.plies() {
            position.variant.rule = rule;
            clues.push(positions.clues(&position, &positions.examine(&position, cancel)?));
            if played
                .point
                .is_some_and(|point| position.wins(point, played.color))
            {
                break;
            }
        }
        let has_won = game
            .moves
            .iter()
            .map(|step| game.winner() == Some(step.color));
        Ok(Clues::inputs_of_game(&clues)
            .into_iter()
            .zip(has_won)
            .collect())
    };
    games.par_iter().map(samples).collect()
}

fn fit_head(games: &[Vec<Sample>], random: &mut ChaCha8Rng) -> Layer {
    const STEPS: usize = 20_000;
    let rows = games.concat();
    let mut head = random_layer(HeadInputs::default().len(), random);
    let mut adam = Adam::new(head.weights.len(), 0.02);
    for step in 0..STEPS {
        for _ in 0..BATCH {
            let (inputs, has_won) = &rows[random.random_range(0..rows.len())];
            learn(&head, inputs, *has_won, &mut adam.gradient);
        }
        adam.step(&mut head.weights, rate(0.005, step, STEPS));
    }
    head
}

/// What the head, the solver and the engine said of one position.
struct Look {
    odds: f32,
    verdict: Option<Verdict>,
    /// Only where nothing is proven.
    score: Option<Score>,
    has_won: bool,
}

fn look_deeper(
    games: &[Game],
    samples: &[Vec<Sample>],
    head: &Layer,
    cancel: &Cancel,
) -> Result<Vec<Look>, Cancelled> {
    const POSITIONS: usize = 6000;
    let all = games
        .iter()
        .zip(samples)
        .flat_map(|(game, samples)| game.plies().map(|ply| ply.0).zip(samples));
    let count: usize = samples.iter().map(Vec::len).sum();
    // An odd stride takes both players' rows.
    let chosen: Vec<(Position, &Sample)> = all.step_by(count.div_ceil(POSITIONS) | 1).collect();
    let look = |(mut position, (inputs, has_won)): (Position, &Sample)| {
        position.variant.rule = Rule::Renju;
        let proof = prove(&position, Goal::Either, Budget::NODES_PER_PLY, cancel)?;
        let best = match proof {
            Some(_) => None,
            None => first_look(&position, USUAL_NODES, cancel)?,
        };
        Ok(Look {
            odds: head.output(inputs),
            verdict: proof.map(|proof| proof.verdict),
            score: best.map(|best| best.score),
            has_won: *has_won,
        })
    };
    chosen.into_par_iter().map(look).collect()
}

fn fit_proofs(looks: &[Look]) -> [[f32; 2]; 2] {
    let row = |look: &Look| {
        (
            WinModel::verdict_inputs(look.odds, look.verdict),
            look.has_won,
        )
    };
    let weights = regress(looks.iter().map(row).collect(), [1.0, 0.0, 1.0, 0.0]);
    [[weights[0], weights[1]], [weights[2], weights[3]]]
}

fn fit_engine(looks: &[Look]) -> [f32; 4] {
    let row = |look: &Look| {
        Some((
            WinModel::engine_inputs(look.odds, look.score?),
            look.has_won,
        ))
    };
    regress(looks.iter().filter_map(row).collect(), [1.0, 0.0, 0.0, 0.0])
}

fn regress(rows: Vec<([f32; 4], bool)>, prior: [f64; 4]) -> [f32; 4] {
    let regression = Regression {
        prior: prior.into(),
        penalty: 1.0,
        never_negative: 0,
    };
    let weights = regression.fit(&rows, |(inputs, has_won), features| {
        features.copy_from_slice(&inputs.map(f64::from));
        *has_won
    });
    std::array::from_fn(|place| weights[place] as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Analyzer;
    use crate::analysis::win_chance::probability;
    use crate::records::{Found, Inputs, ReadOptions};

    fn games(text: &str) -> Vec<Game> {
        let options = ReadOptions::default().with_rule(Rule::Renju);
        let game = |found| match found {
            Found::Game(chosen) => chosen.game,
            other => panic!("{other:?}"),
        };
        Inputs::from_bytes("games", text)
            .with_options(options)
            .to_vec()
            .into_iter()
            .map(game)
            .collect()
    }

    #[test]
    fn a_head_is_fitted_on_the_very_inputs_that_it_is_used_on() {
        let games = games("(;RE[B+];B[hh];W[hg];B[ig];B[gi];W[jf];B[];W[ii];B[gg])");
        let model = WinModel::built_in();
        let samples = search(&games, &Evaluation::paper(), Rule::Renju, &Cancel::new()).unwrap();
        let head = &model.heads[&WinModel::head_name("paper", Rule::Renju)];
        let in_fitting: Vec<_> = samples[0]
            .iter()
            .map(|(inputs, _)| Some(probability(head.output(inputs))))
            .collect();
        let rows = Analyzer::new(Settings::default()).analyze(&games[0]);
        assert_eq!(
            in_fitting,
            rows.iter().map(|row| row.win_chance).collect::<Vec<_>>()
        );
        let labels: Vec<bool> = samples[0].iter().map(|sample| sample.1).collect();
        assert_eq!(labels, [true, false, true, true, false, true, false, true]);
    }
}
