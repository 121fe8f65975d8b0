//! From a position to its value and its moves' odds.

use super::{Channels, LineChannels, POOLED, Pass, TOP, for_both_sides, sent, turned};
use crate::search::network::layout::{
    CHANNELS, EDGES, EMBEDDING, FIRST, HALF, LINE_CHANNELS, LINE_START, ONE, RANKING, RECEIVING,
    SECOND, SENDING, START, VALUE, WEIGHTS, joined,
};
use crate::study::training::example::Example;
use crate::study::training::floats::{add, add_scaled, apply, dot, products};

impl Pass {
    /// `all` holds every role's weights.
    #[inline(always)]
    pub fn forwards(&mut self, all: &[f32], example: &Example) {
        let weights = example
            .roles
            .map(|role| &all[role as usize * WEIGHTS..][..WEIGHTS]);
        let of_points = self.sum_points(weights, example);
        let of_lines = self.sum_lines(weights, example);
        self.features = joined(&of_points, &of_lines);
        self.first = apply(weights[0], FIRST, &self.features, 0.0);
        self.second = apply(weights[0], SECOND, &self.first, 0.0);
        [self.value] = apply(weights[0], VALUE, &self.second, f32::MIN);
        if example.target.best.is_some() {
            self.ranking = apply(weights[0], RANKING, &self.first, f32::MIN);
            self.receive(weights, example);
            self.weigh_moves(example);
        }
    }

    /// Returns the pooled total, less that of an empty board.
    #[inline(always)]
    fn sum_points(&mut self, weights: [&[f32]; 2], example: &Example) -> Channels {
        let mut total = [0.0; CHANNELS];
        for (class, start) in self.starts.iter_mut().enumerate() {
            for (half, weights) in start.as_chunks_mut::<HALF>().0.iter_mut().zip(weights) {
                *half = START.of(weights)[0];
                add(half, &EDGES.of(weights)[class]);
            }
            for &spot in &example.points[class] {
                self.sites[spot].sums = *start;
            }
            add_scaled(
                &mut total,
                &clipped(start),
                -(example.points[class].len() as f32),
            );
        }
        for_both_sides!(side => {
            let rows = EMBEDDING.of(weights[side]);
            for input in &example.inputs[side] {
                add(&mut self.sites[input.spot()].sums, &turned(&rows[input.row()], side == 1));
            }
        });
        for &spot in example.points.iter().flatten() {
            let site = &mut self.sites[spot];
            site.sums = clipped(&site.sums);
            site.received = [0.0; LINE_CHANNELS];
            site.sent_slopes = [0.0; LINE_CHANNELS];
            add(&mut total, &site.sums);
        }
        products(&total, &[POOLED; CHANNELS])
    }

    /// Returns the pooled total.
    #[inline(always)]
    fn sum_lines(&mut self, weights: [&[f32]; 2], example: &Example) -> LineChannels {
        for line in &mut self.lines {
            line.sums = [f32::from(LINE_START) / ONE as f32; LINE_CHANNELS];
        }
        for_both_sides!(side => {
            let gates = SENDING.of(weights[side]);
            for input in &example.inputs[side] {
                let gates = turned(&gates[input.row()], side == 1);
                let message = products(&gates, &sent(&self.sites[input.spot()].sums));
                add(&mut self.lines[input.line()].sums, &message);
            }
        });
        let mut total = [0.0; LINE_CHANNELS];
        for line in &mut self.lines {
            line.sums = clipped(&line.sums);
            add_scaled(&mut total, &line.sums, POOLED);
        }
        total
    }

    #[inline(always)]
    fn receive(&mut self, weights: [&[f32]; 2], example: &Example) {
        for_both_sides!(side => {
            let gates = RECEIVING.of(weights[side]);
            for input in &example.inputs[side] {
                let gates = turned(&gates[input.row()], side == 1);
                let message = products(&gates, &self.lines[input.line()].sums);
                add(&mut self.sites[input.spot()].received, &message);
            }
        });
    }

    /// Leaves each move's probability in `odds`.
    #[inline(always)]
    fn weigh_moves(&mut self, example: &Example) {
        /// Lower ranks are as good as impossible, and subnormal numbers are slow.
        const LOWEST: f32 = -30.0;
        let mut highest = f32::MIN;
        for &spot in &example.moves {
            let site = &self.sites[spot];
            self.odds[spot] = dot(&joined(&site.sums, &site.received), &self.ranking);
            highest = highest.max(self.odds[spot]);
        }
        let mut sum = 0.0;
        for &spot in &example.moves {
            self.odds[spot] = (self.odds[spot] - highest).max(LOWEST).exp();
            sum += self.odds[spot];
        }
        for &spot in &example.moves {
            self.odds[spot] /= sum;
        }
    }
}

#[inline(always)]
fn clipped<const N: usize>(sums: &[f32; N]) -> [f32; N] {
    let mut clipped = *sums;
    for sum in &mut clipped {
        let floored = if *sum > 0.0 { *sum } else { 0.0 };
        *sum = if floored < TOP { floored } else { TOP };
    }
    clipped
}
