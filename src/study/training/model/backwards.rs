//! Backpropagation: from a position's loss to the slope in each weight.

use super::{
    Channels, LineChannels, POOLED, Pass, RANKING_SHARE, TOP, for_both_sides, sent, turned,
};
use crate::search::network::layout::{
    CHANNELS, EDGES, EMBEDDING, FEATURES, FIRST, FIRST_UNITS, HALF, LINE_CHANNELS, LINE_HALF,
    RANKING, RECEIVING, SECOND, SECOND_UNITS, SENDING, START, VALUE, WEIGHTS, joined,
};
use crate::search::threats::SPOTS;
use crate::study::training::example::Example;
use crate::study::training::floats::{add, add_scaled, products, retrace};

impl Pass {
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
        let (_, ranking) = split(&self.ranking);
        for input in &example.inputs[side] {
            let slopes = products(&ranking, &[rank_slopes[input.spot()]; LINE_CHANNELS]);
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
        let (ranking, _) = split(&self.ranking);
        for (class, points) in example.points.iter().enumerate() {
            let mut start_slopes = [0.0; CHANNELS];
            for &spot in points {
                let site = &mut self.sites[spot];
                let mut slopes = *pooled;
                add_scaled(&mut slopes, &ranking, rank_slopes[spot]);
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
