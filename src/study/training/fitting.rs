//! Fits a network to lessons. Each role's weights are the sum of shared ones and its own, so that
//! what one rule teaches serves all three.

use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::example::Example;
use super::floats::Aligned;
use super::lesson::Target;
use super::model::Pass;
use super::{Adam, Lesson, random_weights, rate};
use crate::search::network::layout::{
    EMBEDDING, LAYERS, ONE, RECEIVING, SENDING, WEIGHT_ONE, WEIGHTS,
};
use crate::search::network::{Network, Role};
use crate::search::vector::{InstructionSet, with_products};
use crate::support::cancel::{Cancel, Cancelled};

const BATCH: usize = 1024;
/// A batch is split the same way on any number of threads, so that the sums are the same.
const SHARDS: usize = 2;
/// A role's own weights learn more slowly than the shared ones, and decay faster.
const OWN_RATE: f32 = 0.35;
const SHARED_DECAY: f32 = 0.01;
const OWN_DECAY: f32 = 0.5;

pub(super) struct Schedule<'a> {
    pub lessons: &'a [Lesson],
    pub positions: usize,
    pub rate: f32,
}

/// The integer for 1 of each of a role's weights.
fn scales() -> Vec<f32> {
    let mut scales = vec![ONE as f32; WEIGHTS];
    for factors in LAYERS
        .map(|layer| layer.weights)
        .into_iter()
        .chain([SENDING, RECEIVING])
    {
        scales[factors.range()].fill(WEIGHT_ONE as f32);
    }
    scales
}

pub(super) fn to_floats(network: &Network) -> Vec<f32> {
    let scales = scales();
    let weights = network.weights().iter().zip(scales.iter().cycle());
    weights
        .map(|(&weight, scale)| f32::from(weight) / scale)
        .collect()
}

fn to_network(all: &[f32]) -> Network {
    /// Eight rows and the two starts must add up without overflow.
    const MOST_SUMMED: i16 = i16::MAX / 10;
    let scales = scales();
    let whole = |(place, weight): (usize, &f32)| {
        let whole = (weight * scales[place % WEIGHTS]).round() as i16;
        if place % WEIGHTS < SENDING.range().start {
            whole.clamp(-MOST_SUMMED, MOST_SUMMED)
        } else {
            whole
        }
    };
    Network::new(all.iter().enumerate().map(whole).collect())
}

/// Random weights, the same for every role. Shapes start almost alike, so that rare ones say
/// little.
fn untrained(random: &mut impl Rng) -> Vec<f32> {
    const OPEN_GATE: f32 = 0.1;
    let mut weights = random_weights(EMBEDDING.range().end, 0.05, random);
    weights.resize(WEIGHTS, 0.0);
    for gates in [SENDING, RECEIVING] {
        weights[gates.range()].fill(OPEN_GATE);
    }
    for layer in LAYERS {
        let spread = (3.0 / layer.weights.rows as f32).sqrt();
        let fresh = random_weights(layer.weights.range().len(), spread, random);
        weights[layer.weights.range()].copy_from_slice(&fresh);
    }
    weights.repeat(Role::COUNT)
}

/// One thread's part of a batch.
struct Shard<'a> {
    batch: Vec<(&'a Lesson, Target)>,
    example: Example,
    pass: Pass,
    gradients: Aligned,
}

impl Shard<'_> {
    fn learn(&mut self, all: &[f32], instructions: InstructionSet) {
        // One rule's weights at a time stay in the processor's cache.
        self.batch.sort_by_key(|(lesson, _)| lesson.rule as u8);
        with_products!(instructions, |_products| {
            self.gradients.fill(0.0);
            for &(lesson, target) in &self.batch {
                self.example.fill(lesson, target);
                self.pass.forwards(all, &self.example);
                self.pass.backwards(all, &mut self.gradients, &self.example);
            }
        });
    }
}

struct Learner {
    shared: Vec<f32>,
    own: Vec<f32>,
    /// The sum of the two.
    all: Aligned,
    shared_descent: Adam,
    own_descent: Adam,
}

impl Learner {
    fn new(all: Vec<f32>) -> Learner {
        let mean =
            |place: usize| all[place..].iter().step_by(WEIGHTS).sum::<f32>() / Role::COUNT as f32;
        let shared: Vec<f32> = (0..WEIGHTS).map(mean).collect();
        let own = all.iter().zip(shared.iter().cycle());
        let mut aligned = Aligned::zeros(all.len());
        aligned.copy_from_slice(&all);
        Learner {
            own: own.map(|(all, shared)| all - shared).collect(),
            shared_descent: Adam::new(WEIGHTS, SHARED_DECAY),
            own_descent: Adam::new(all.len(), OWN_DECAY),
            shared,
            all: aligned,
        }
    }

    #[inline(always)]
    fn step(&mut self, shards: &[Shard<'_>], rate: f32) {
        for shard in shards {
            for (sum, part) in self.own_descent.gradient.iter_mut().zip(&*shard.gradients) {
                *sum += part;
            }
        }
        for role in self.own_descent.gradient.chunks(WEIGHTS) {
            for (sum, part) in self.shared_descent.gradient.iter_mut().zip(role) {
                *sum += part;
            }
        }
        self.shared_descent.step(&mut self.shared, rate);
        self.own_descent.step(&mut self.own, OWN_RATE * rate);
        for (all, own) in self.all.chunks_mut(WEIGHTS).zip(self.own.chunks(WEIGHTS)) {
            for ((all, own), shared) in all.iter_mut().zip(own).zip(&self.shared) {
                *all = own + shared;
            }
        }
    }
}

/// Draws positions, each as often as any other.
struct Draw<'a> {
    lessons: &'a [Lesson],
    /// The positions up to the end of each lesson.
    ends: Vec<usize>,
}

impl<'a> Draw<'a> {
    fn new(lessons: &'a [Lesson]) -> Draw<'a> {
        let ends = lessons.iter().scan(0, |end, lesson| {
            *end += lesson.positions();
            Some(*end)
        });
        Draw {
            lessons,
            ends: ends.collect(),
        }
    }

    fn position(&self, random: &mut impl Rng) -> Option<(&'a Lesson, Target)> {
        let number = random.random_range(0..*self.ends.last()?);
        let place = self.ends.partition_point(|&end| end <= number);
        let lesson = &self.lessons[place];
        Some((lesson, lesson.targets[self.ends[place] - 1 - number]))
    }
}

/// Goes on from `start`, or from random weights.
pub(super) fn fit(
    start: Option<&Network>,
    schedule: &Schedule<'_>,
    random: &mut impl Rng,
    cancel: &Cancel,
) -> Result<Network, Cancelled> {
    let instructions = InstructionSet::fastest();
    let mut learner = Learner::new(start.map_or_else(|| untrained(random), to_floats));
    let draw = Draw::new(schedule.lessons);
    let shard = |_| Shard {
        batch: Vec::new(),
        example: Example::new(),
        pass: Pass::new(),
        gradients: Aligned::zeros(learner.all.len()),
    };
    let mut shards: Vec<Shard<'_>> = (0..SHARDS).map(shard).collect();
    let steps = schedule.positions.div_ceil(BATCH);
    for step in 0..steps {
        cancel.check()?;
        for shard in &mut shards {
            shard.batch.clear();
            shard
                .batch
                .extend((0..BATCH / SHARDS).filter_map(|_| draw.position(random)));
        }
        shards
            .par_iter_mut()
            .for_each(|shard| shard.learn(&learner.all, instructions));
        let rate = rate(schedule.rate, step, steps);
        with_products!(instructions, |_products| learner.step(&shards, rate));
    }
    Ok(to_network(&learner.all))
}
