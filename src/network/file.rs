//! A network's weights, and their file: a line that names the format, then every role's weights as
//! little-endian 16-bit integers.

use std::sync::LazyLock;

use super::Role;
use super::layout::WEIGHTS;

const HEADER: &[u8] = b"gobang-scn network, format 1\n";

#[derive(Debug, thiserror::Error)]
#[error("it is not a whole network of format 1")]
pub(crate) struct BadNetwork;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Network {
    /// By [`Role`], each as [`layout`](super::layout) has them.
    pub weights: Vec<i16>,
}

impl Network {
    pub fn built_in() -> &'static Network {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("../../evaluations/network.bin"))
                .expect("the built-in file is tested")
        });
        &NETWORK
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, BadNetwork> {
        let body = bytes.strip_prefix(HEADER).ok_or(BadNetwork)?;
        if body.len() != 2 * Role::COUNT * WEIGHTS {
            return Err(BadNetwork);
        }
        let pairs = body.as_chunks().0.iter();
        Ok(Network {
            weights: pairs.map(|&pair| i16::from_le_bytes(pair)).collect(),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        bytes.extend(self.weights.iter().flat_map(|weight| weight.to_le_bytes()));
        bytes
    }

    pub fn of(&self, role: Role) -> &[i16] {
        &self.weights[role as usize * WEIGHTS..][..WEIGHTS]
    }
}
