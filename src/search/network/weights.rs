//! A network's weights, and their file: a line that names the format, then every role's weights as
//! little-endian 16-bit integers, then their XXH3 checksum.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::layout::{CHANNELS, EMBEDDING, FIRST, HALF, RANKING, SECOND, START, VALUE, WEIGHTS};
use super::side::Side;
use crate::game::{Color, Rule, Variant};

const FORMAT: u8 = 3;

fn header(format: u8) -> String {
    format!("gobang-scn network, format {format}\n")
}

#[derive(Debug, thiserror::Error)]
#[error("it is not a whole network of format 1 to {FORMAT}")]
pub(crate) struct BadNetwork;

pub(crate) struct Network {
    /// By [`Role`], each as [`layout`](super::layout) has them.
    weights: Vec<i16>,
    /// As it was read, in whatever format, since results name a network by the hash of its file.
    file: Cow<'static, [u8]>,
    /// By role and colour. Many evaluators are made, and they share these.
    sides: [[OnceLock<Arc<Side>>; 2]; Role::COUNT],
}

impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.file == other.file
    }
}

impl Eq for Network {}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:016x})", xxh3_64(&self.file))
    }
}

impl Network {
    pub fn built_in() -> &'static Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Network::from_file(include_bytes!("../../../evaluations/network.bin").as_slice())
                .expect("the built-in file is tested")
                .into()
        });
        &NETWORK
    }

    pub fn new(weights: Vec<i16>) -> Network {
        let body: Vec<u8> = weights
            .iter()
            .flat_map(|weight| weight.to_le_bytes())
            .collect();
        let file = [
            header(FORMAT).as_bytes(),
            &body,
            &xxh3_64(&body).to_le_bytes(),
        ]
        .concat();
        Network {
            weights,
            file: file.into(),
            sides: Default::default(),
        }
    }

    /// Whether a file starts like a network, even a damaged one or one of another format.
    pub fn is_meant_by(bytes: &[u8]) -> bool {
        bytes.starts_with(b"gobang-scn network")
    }

    pub fn from_file(file: impl Into<Cow<'static, [u8]>>) -> Result<Network, BadNetwork> {
        let file = file.into();
        let read = |format: u8| {
            let mut body = file.strip_prefix(header(format).as_bytes())?;
            // Format 1 has no checksum.
            if format > 1 {
                let (checked, checksum) = body.split_last_chunk()?;
                body = (xxh3_64(checked).to_le_bytes() == *checksum).then_some(checked)?;
            }
            let (pairs, []) = body.as_chunks() else {
                return None;
            };
            let weights: Vec<i16> = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
            match format {
                FORMAT => (weights.len() == Role::COUNT * WEIGHTS).then_some(weights),
                _ => widened(&weights),
            }
        };
        let weights = (1..=FORMAT).find_map(read).ok_or(BadNetwork)?;
        Ok(Network {
            weights,
            file,
            sides: Default::default(),
        })
    }

    pub fn file(&self) -> &[u8] {
        &self.file
    }

    pub fn weights(&self) -> &[i16] {
        &self.weights
    }

    pub(super) fn side(&self, variant: Variant, color: Color) -> Arc<Side> {
        let role = Role::of(variant, color) as usize;
        let arranged = || Side::new(&self.weights[role * WEIGHTS..][..WEIGHTS], color).into();
        Arc::clone(self.sides[role][color as usize].get_or_init(arranged))
    }
}

/// Formats 1 and 2 hold a smaller network, with fewer units and nothing on lines or edges. With zeros
/// for all that it lacks, it gives the same digits as it did.
fn widened(small: &[i16]) -> Option<Vec<i16>> {
    const UNITS: usize = 32;
    // Each part, with the rows and the width that it had.
    let parts = [
        (EMBEDDING, EMBEDDING.rows, CHANNELS),
        (START, 1, HALF),
        (FIRST.weights, CHANNELS, UNITS),
        (FIRST.biases, 1, UNITS),
        (SECOND.weights, UNITS, UNITS),
        (SECOND.biases, 1, UNITS),
        (RANKING.weights, UNITS, CHANNELS),
        (RANKING.biases, 1, CHANNELS),
        (VALUE.weights, UNITS, 1),
        (VALUE.biases, 1, 1),
    ];
    let mut rest = small;
    let mut weights = vec![0; Role::COUNT * WEIGHTS];
    for role in weights.chunks_mut(WEIGHTS) {
        for (part, rows, width) in parts {
            for row in role[part.range()].chunks_mut(part.width).take(rows) {
                row[..width].copy_from_slice(rest.split_off(..width)?);
            }
        }
    }
    rest.is_empty().then_some(weights)
}

/// What a player is playing for. Each role has its own weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Freestyle,
    Standard,
    RenjuBlack,
    RenjuWhite,
}

impl Role {
    pub const COUNT: usize = 4;

    /// Caro borrows the weights of the rule that treats six in a row alike.
    pub fn of(variant: Variant, color: Color) -> Role {
        match (variant.rule, color) {
            (Rule::Renju, Color::Black) => Role::RenjuBlack,
            (Rule::Renju, Color::White) => Role::RenjuWhite,
            _ if variant.is_exact(color) => Role::Standard,
            _ => Role::Freestyle,
        }
    }
}
