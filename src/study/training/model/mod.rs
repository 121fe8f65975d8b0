//! The network in floating point. Every list of channels here has the half of the player to move
//! first.

mod backwards;
mod forwards;

use crate::game::Board;
use crate::search::network::EDGE_CLASSES;
use crate::search::network::layout::{
    CEILING, CHANNELS, FEATURES, FIRST_UNITS, HALF, LINE_CHANNELS, LINE_HALF, ONE, POOLING,
    SECOND_UNITS,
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
    ranking: [f32; FEATURES],
    pub value: f32,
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
use for_both_sides;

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
            ranking: [0.0; FEATURES],
            value: 0.0,
        }
    }
}
