//! One player's weights, arranged for the evaluator.

use std::array::from_fn;
use std::convert::identity;

use super::dense::Dense;
use super::layout::{
    CHANNELS, EDGES, EMBEDDING, FEATURES, FIRST, FIRST_UNITS, HALF, LINE_CHANNELS, LINE_HALF,
    RANKING, RECEIVING, SECOND, SECOND_UNITS, SENDING, START, VALUE, WEIGHT_ONE,
};
use super::shapes::{EDGE_CLASSES, SHAPES};
use crate::game::Color;

/// Whose a point's channel is, and its place in that player's half. The evaluator keeps one order
/// whoever is to move, and has the channels that are sent to the lines together at the front.
pub(super) fn owner_and_place(channel: usize) -> (Color, usize) {
    const KEPT: usize = HALF - LINE_HALF;
    match channel.checked_sub(LINE_CHANNELS) {
        None => (Color::ALL[channel / LINE_HALF], channel % LINE_HALF),
        Some(kept) => (Color::ALL[kept / KEPT], LINE_HALF + kept % KEPT),
    }
}

/// Where `color`'s weights have each of the evaluator's features: a point's channels, then a line's.
fn places_for(color: Color) -> [usize; FEATURES] {
    from_fn(|feature| {
        let (owner, place) = owner_and_place(feature % CHANNELS);
        let half = usize::from(owner != color);
        if feature < CHANNELS {
            half * HALF + place
        } else {
            CHANNELS + half * LINE_HALF + place
        }
    })
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Gates {
    pub sending: [i16; LINE_CHANNELS],
    pub receiving: [i16; LINE_CHANNELS],
}

/// A shape's weights.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Row {
    pub sums: [i16; CHANNELS],
    pub gates: Gates,
}

pub(super) struct Side {
    pub rows: Vec<Row>,
    /// What the player's half of a point's sums starts from, by the point's edge class.
    pub starts: [[i16; HALF]; EDGE_CLASSES],
    pub first: Dense<FIRST_UNITS>,
    pub second: Dense<SECOND_UNITS>,
    pub ranking: Dense<FEATURES>,
    pub value: [i16; SECOND_UNITS],
    pub value_bias: i32,
}

impl Side {
    pub fn new(weights: &[i16], color: Color) -> Side {
        let places = places_for(color);
        let place = |feature: usize| places[feature];
        let gates = |row: &[i16; LINE_CHANNELS]| {
            from_fn(|channel| row[place(CHANNELS + channel) - CHANNELS])
        };
        let row = |row: usize| {
            // Shape 0 adds nothing, so training never touches its rows.
            if row.is_multiple_of(SHAPES) {
                return Row {
                    sums: [0; CHANNELS],
                    gates: Gates::default(),
                };
            }
            let sums: &[i16; CHANNELS] = &EMBEDDING.of(weights)[row];
            Row {
                sums: from_fn(|channel| sums[place(channel)]),
                gates: Gates {
                    sending: gates(&SENDING.of(weights)[row]),
                    receiving: gates(&RECEIVING.of(weights)[row]),
                },
            }
        };
        let start = |class: usize| {
            let parts = [START.of::<_, HALF>(weights)[0], EDGES.of(weights)[class]];
            from_fn(|place| parts[0][place].wrapping_add(parts[1][place]))
        };
        Side {
            rows: (0..EMBEDDING.rows).map(row).collect(),
            starts: from_fn(start),
            first: Dense::new(weights, FIRST, place, identity),
            second: Dense::new(weights, SECOND, identity, identity),
            ranking: Dense::new(weights, RANKING, identity, place),
            value: from_fn(|unit| weights[VALUE.weights.range()][unit]),
            value_bias: i32::from(weights[VALUE.biases.range()][0]) * WEIGHT_ONE,
        }
    }
}
