//! The network in floating point, forwards and backwards. Every list of channels here has the half
//! of the player to move first.

use super::example::Example;
use super::floats::{add, add_scaled, apply, dot, products, retrace};
use crate::game::Board;
use crate::search::network::EDGE_CLASSES;
use crate::search::network::layout::{
    CEILING, CHANNELS, EDGES, EMBEDDING, FEATURES, FIRST, FIRST_UNITS, HALF, LINE_CHANNELS,
    LINE_HALF, LINE_START, ONE, POOLING, RANKING, RECEIVING, SECOND, SECOND_UNITS, SENDING, START,
    VALUE, WEIGHTS,
};
use crate::search::threats::SPOTS;

const TOP: f32 = CEILING as f32 / ONE as f32;
const POOLED: f32 = 1.0 / POOLING as f32;
/// How much the best move counts beside the value.
pub(super) const RANKING_SHARE: f32 = 0.2;

type Channels = [f32; CHANNELS];
type LineChannels = [f32; LINE_CHANNELS];

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Site {
    /// Going backwards, these give way to their slopes.
    sums: Channels,
    received: LineChannels,
    sent_slopes: LineChannels,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct LineSums {
    sums: LineChannels,
    slopes: LineChannels,
}

/// Room for one position's sums and slopes. The sums are kept clipped.
pub(super) struct Pass {
    sites: Vec<Site>,
    lines: Vec<LineSums>,
    /// By spot.
    pub odds: Vec<f32>,
    /// What the points of each class start from.
    starts: [Channels; EDGE_CLASSES],
    features: [f32; FEATURES],
    first: [f32; FIRST_UNITS],
    second: [f32; SECOND_UNITS],
    ranking: (Channels, LineChannels),
    pub value: f32,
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

/// The slopes in sums, from those in the same sums clipped.
#[inline(always)]
fn through_clip<const N: usize>(mut slopes: [f32; N], sums: &[f32; N]) -> [f32; N] {
    for (slope, &sum) in slopes.iter_mut().zip(sums) {
        *slope = if (sum > 0.0) & (sum < TOP) {
            *slope
        } else {
            0.0
        };
    }
    slopes
}

#[inline(always)]
fn split(features: &[f32; FEATURES]) -> (Channels, LineChannels) {
    let (of_point, of_line) = features.split_at(CHANNELS);
    (of_point.as_chunks().0[0], of_line.as_chunks().0[0])
}

#[inline(always)]
fn joined(of_point: &Channels, of_line: &LineChannels) -> [f32; FEATURES] {
    let mut features = [0.0; FEATURES];
    features[..CHANNELS].copy_from_slice(of_point);
    features[CHANNELS..].copy_from_slice(of_line);
    features
}

/// Those of a point's channels that it sends to its lines.
#[inline(always)]
fn sent(channels: &[f32; CHANNELS]) -> [f32; LINE_CHANNELS] {
    let mut sent = [0.0; LINE_CHANNELS];
    sent[..LINE_HALF].copy_from_slice(&channels[..LINE_HALF]);
    sent[LINE_HALF..].copy_from_slice(&channels[HALF..][..LINE_HALF]);
    sent
}

/// Channels with their halves exchanged, if they are wanted from the other player's side.
#[inline(always)]
fn turned<const N: usize>(channels: &[f32; N], is_other: bool) -> [f32; N] {
    let mut turned = *channels;
    if is_other {
        turned[..N / 2].copy_from_slice(&channels[N / 2..]);
        turned[N / 2..].copy_from_slice(&channels[..N / 2]);
    }
    turned
}

/// Runs the block for the player to move and for the opponent, with `$side` a constant in each.
macro_rules! for_both_sides {
    ($side:ident => $block:block) => {{
        {
            let $side = 0;
            $block
        }
        {
            let $side = 1;
            $block
        }
    }};
}

impl Pass {
    pub fn new() -> Pass {
        let site = Site {
            sums: [0.0; CHANNELS],
            received: [0.0; LINE_CHANNELS],
            sent_slopes: [0.0; LINE_CHANNELS],
        };
        let line = LineSums {
            sums: [0.0; LINE_CHANNELS],
            slopes: [0.0; LINE_CHANNELS],
        };
        Pass {
            sites: vec![site; SPOTS],
            lines: vec![line; Board::LINES],
            odds: vec![0.0; SPOTS],
            starts: [[0.0; CHANNELS]; EDGE_CLASSES],
            features: [0.0; FEATURES],
            first: [0.0; FIRST_UNITS],
            second: [0.0; SECOND_UNITS],
            ranking: ([0.0; CHANNELS], [0.0; LINE_CHANNELS]),
            value: 0.0,
        }
    }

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
            self.ranking = split(&apply(weights[0], RANKING, &self.first, f32::MIN));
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
        let ranking = joined(&self.ranking.0, &self.ranking.1);
        let mut highest = f32::MIN;
        for &spot in &example.moves {
            let site = &self.sites[spot];
            self.odds[spot] = dot(&joined(&site.sums, &site.received), &ranking);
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

    /// Adds the gradient of the loss of the example that went forwards last.
    #[inline(always)]
    pub fn backwards(&mut self, all: &[f32], gradients: &mut [f32], example: &Example) {
        let offsets = example.roles.map(|role| role as usize * WEIGHTS);
        let weights = &all[offsets[0]..][..WEIGHTS];
        let gradient = &mut gradients[offsets[0]..][..WEIGHTS];

        let error = 1.0 / (1.0 + (-self.value.clamp(-30.0, 30.0)).exp()) - example.target.chance;
        let mut second = [0.0; SECOND_UNITS];
        retrace(
            weights,
            gradient,
            VALUE,
            &self.second,
            &[error],
            &mut second,
        );
        let mut first = [0.0; FIRST_UNITS];
        retrace(weights, gradient, SECOND, &self.first, &second, &mut first);
        let mut rank_slopes = [0.0; SPOTS];
        if let Some(best) = example.target.best {
            let mut ranking = [0.0; FEATURES];
            for &spot in &example.moves {
                let is_best = spot == usize::from(best);
                rank_slopes[spot] = RANKING_SHARE * (self.odds[spot] - f32::from(is_best));
                let site = &self.sites[spot];
                add_scaled(
                    &mut ranking,
                    &joined(&site.sums, &site.received),
                    rank_slopes[spot],
                );
            }
            retrace(
                weights,
                gradient,
                RANKING,
                &self.first,
                &ranking,
                &mut first,
            );
        }
        let mut features = [0.0; FEATURES];
        retrace(
            weights,
            gradient,
            FIRST,
            &self.features,
            &first,
            &mut features,
        );
        let (of_points, of_lines) = split(&products(&features, &[POOLED; FEATURES]));

        for line in &mut self.lines {
            line.slopes = of_lines;
        }
        for_both_sides!(side => {
            if example.target.best.is_some() {
                let (weights, gradient) = (&all[offsets[side]..], &mut gradients[offsets[side]..]);
                self.retrace_receiving(weights, gradient, example, side, &rank_slopes);
            }
        });
        for line in &mut self.lines {
            line.slopes = through_clip(line.slopes, &line.sums);
        }
        for_both_sides!(side => {
            self.retrace_sending(&all[offsets[side]..], &mut gradients[offsets[side]..], example, side);
        });
        self.retrace_points(gradients, offsets, example, &of_points, &rank_slopes);
    }

    #[inline(always)]
    fn retrace_receiving(
        &mut self,
        weights: &[f32],
        gradient: &mut [f32],
        example: &Example,
        side: usize,
        rank_slopes: &[f32; SPOTS],
    ) {
        let (gates, gate_slopes) = (RECEIVING.of(weights), RECEIVING.of_mut(gradient));
        for input in &example.inputs[side] {
            let slopes = products(&self.ranking.1, &[rank_slopes[input.spot()]; LINE_CHANNELS]);
            let line = &mut self.lines[input.line()];
            add(
                &mut line.slopes,
                &products(&slopes, &turned(&gates[input.row()], side == 1)),
            );
            add(
                &mut gate_slopes[input.row()],
                &turned(&products(&slopes, &line.sums), side == 1),
            );
        }
    }

    #[inline(always)]
    fn retrace_sending(
        &mut self,
        weights: &[f32],
        gradient: &mut [f32],
        example: &Example,
        side: usize,
    ) {
        let (gates, gate_slopes) = (SENDING.of(weights), SENDING.of_mut(gradient));
        for input in &example.inputs[side] {
            let slopes = self.lines[input.line()].slopes;
            let site = &mut self.sites[input.spot()];
            add(
                &mut site.sent_slopes,
                &products(&slopes, &turned(&gates[input.row()], side == 1)),
            );
            add(
                &mut gate_slopes[input.row()],
                &turned(&products(&slopes, &sent(&site.sums)), side == 1),
            );
        }
    }

    #[inline(always)]
    fn retrace_points(
        &mut self,
        gradients: &mut [f32],
        offsets: [usize; 2],
        example: &Example,
        pooled: &Channels,
        rank_slopes: &[f32; SPOTS],
    ) {
        for (class, points) in example.points.iter().enumerate() {
            let mut start_slopes = [0.0; CHANNELS];
            for &spot in points {
                let site = &mut self.sites[spot];
                let mut slopes = *pooled;
                add_scaled(&mut slopes, &self.ranking.0, rank_slopes[spot]);
                for (half, sent) in site
                    .sent_slopes
                    .as_chunks::<LINE_HALF>()
                    .0
                    .iter()
                    .enumerate()
                {
                    add(&mut slopes[half * HALF..].as_chunks_mut().0[0], sent);
                }
                site.sums = through_clip(slopes, &site.sums);
                add(&mut start_slopes, &site.sums);
            }
            let of_empty_board = through_clip(*pooled, &self.starts[class]);
            add_scaled(&mut start_slopes, &of_empty_board, -(points.len() as f32));
            for (half, offset) in start_slopes.as_chunks::<HALF>().0.iter().zip(offsets) {
                add(&mut START.of_mut(&mut gradients[offset..])[0], half);
                add(&mut EDGES.of_mut(&mut gradients[offset..])[class], half);
            }
        }
        for_both_sides!(side => {
            let rows = EMBEDDING.of_mut(&mut gradients[offsets[side]..]);
            for input in &example.inputs[side] {
                add(&mut rows[input.row()], &turned(&self.sites[input.spot()].sums, side == 1));
            }
        });
    }
}
