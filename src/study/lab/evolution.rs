//! A genetic algorithm for noughts and crosses. Strategies are selected on the games that they play
//! and on nothing else; the walk over every reply only reports, and says when to stop.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Strategy;
use super::noughts::{Genes, Noughts};
use crate::game::Color;
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::random::stream;

/// Besides one another, strategies meet random ones that have lately beaten a champion. Without
/// those, a population soon agrees on a few drawn lines and forgets the rest.
const RIVALS: usize = 200;
const PEERS: usize = 20;
const CHALLENGERS: usize = 300;
/// What a win is worth beyond a draw. Avoiding losses comes first.
const WIN_BONUS: f64 = 0.002;

pub(crate) struct Generation {
    /// The share of games that the champion did not lose, and the population's mean share.
    pub best_fitness: f64,
    pub mean_fitness: f64,
    /// The lines that the champion loses as X and as O, each with the number of all its lines.
    pub lines: [[u32; 2]; 2],
}

impl Generation {
    pub fn lost_lines(&self) -> u32 {
        self.lines[0][0] + self.lines[1][0]
    }
}

/// One strategy's games in a generation.
struct Record {
    has_lost: Vec<bool>,
    wins: usize,
    /// The boards on which it moved in the games that it lost.
    suspects: Vec<usize>,
}

fn random_gene(board: usize, random: &mut ChaCha8Rng) -> u8 {
    random.random_range(0..Noughts::get().boards[board].moves.len() as u8)
}

fn random_genes(random: &mut ChaCha8Rng) -> Genes {
    (0..Noughts::get().boards.len())
        .map(|board| random_gene(board, random))
        .collect()
}

fn compete(genes: &[u8], opponents: &[&Genes]) -> Record {
    let mut record = Record {
        has_lost: Vec::new(),
        wins: 0,
        suspects: Vec::new(),
    };
    for (opponent, side) in opponents
        .iter()
        .flat_map(|opponent| Color::ALL.map(|side| (opponent, side)))
    {
        let earlier = record.suspects.len();
        let winner = Noughts::get().play(|turn, board| {
            if turn == side {
                record.suspects.push(board);
                genes[board]
            } else {
                opponent[board]
            }
        });
        record.has_lost.push(winner.winner() == Some(!side));
        record.wins += usize::from(winner.winner() == Some(side));
        if winner.winner() != Some(!side) {
            record.suspects.truncate(earlier);
        }
    }
    record
}

/// Holding an opponent is worth more the fewer do, which lets a new answer to it survive until
/// the moves that follow have been put right (competitive fitness sharing).
fn shared_scores(records: &[Record]) -> Vec<f64> {
    let holders = |game: usize| {
        records
            .iter()
            .filter(|record| !record.has_lost[game])
            .count() as f64
    };
    let worths: Vec<f64> = (0..records[0].has_lost.len())
        .map(|game| 1.0 / holders(game).max(1.0))
        .collect();
    let score = |record: &Record| {
        let held = worths
            .iter()
            .zip(&record.has_lost)
            .filter(|(_, has_lost)| !**has_lost);
        held.map(|(worth, _)| worth).sum::<f64>()
            + WIN_BONUS * record.wins as f64 / records.len() as f64
    };
    records.iter().map(score).collect()
}

fn child(
    population: &[Genes],
    records: &[Record],
    scores: &[f64],
    random: &mut ChaCha8Rng,
) -> Genes {
    const TOURNAMENT: usize = 3;
    let mut parent = || {
        let entrants = (0..TOURNAMENT).map(|_| random.random_range(0..population.len()));
        entrants
            .max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
            .unwrap_or(0)
    };
    let mother = parent();
    let father = parent();
    let mut genes = population[mother].clone();
    let count = population[mother].len();
    // Boards are listed depth first, so a stretch of genes is a family of lines.
    let start = random.random_range(0..count);
    let stretch = start..random.random_range(start..count) + 1;
    genes[stretch.clone()].copy_from_slice(&population[father][stretch]);
    for _ in 0..random.random_range(1..=3) {
        let board = records[mother]
            .suspects
            .choose(random)
            .copied()
            .unwrap_or_else(|| random.random_range(0..count));
        genes[board] = random_gene(board, random);
    }
    genes
}

pub(crate) struct Evolved {
    /// The champion that lost the fewest lines, and its generation's place in the history.
    pub strategy: Strategy,
    pub generation: usize,
    pub history: Vec<Generation>,
}

/// Runs until a champion loses no line, or for `generations`.
pub(crate) fn evolve(
    size: usize,
    generations: u32,
    seed: u64,
    cancel: &Cancel,
) -> Result<Evolved, Cancelled> {
    let mut random = stream(seed, 0);
    let mut population: Vec<Genes> = (0..size).map(|_| random_genes(&mut random)).collect();
    let mut rivals: VecDeque<Genes> = VecDeque::new();
    let mut history: Vec<Generation> = Vec::new();
    let mut best_genes = Genes::new();
    let mut best_generation = 0;
    for number in 0..generations as usize {
        cancel.check()?;
        let opponents: Vec<&Genes> = population
            .sample(&mut random, PEERS)
            .chain(&rivals)
            .collect();
        let records: Vec<Record> = population
            .par_iter()
            .map(|genes| compete(genes, &opponents))
            .collect();
        let fitness = |record: &Record| {
            record
                .has_lost
                .iter()
                .filter(|has_lost| !**has_lost)
                .count() as f64
                / record.has_lost.len() as f64
        };
        let first = (0..size)
            .max_by(|&a, &b| fitness(&records[a]).total_cmp(&fitness(&records[b])))
            .unwrap_or(0);
        let champion = population[first].clone();
        history.push(Generation {
            best_fitness: fitness(&records[first]),
            mean_fitness: records.iter().map(fitness).sum::<f64>() / size as f64,
            lines: Color::ALL.map(|side| Noughts::get().walk(&champion, side)),
        });
        if history[number].lost_lines() <= history[best_generation].lost_lines() {
            best_generation = number;
            best_genes.clone_from(&champion);
        }
        if history[number].lost_lines() == 0 {
            break;
        }
        let challengers = (0..CHALLENGERS).map(|_| random_genes(&mut random));
        rivals.extend(
            challengers
                .filter(|challenger| compete(&champion, &[challenger]).has_lost.contains(&true))
                .take(RIVALS / 20),
        );
        rivals.drain(..rivals.len().saturating_sub(RIVALS));
        let scores = shared_scores(&records);
        population = (1..size)
            .map(|_| child(&population, &records, &scores, &mut random))
            .chain([champion])
            .collect();
    }
    Ok(Evolved {
        strategy: Strategy::Table(best_genes),
        generation: best_generation,
        history,
    })
}
