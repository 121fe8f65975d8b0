//! Limits far above real use, so that a damaged or hostile file costs little.

pub(super) const MIB: u64 = 1 << 20;

/// One file, or one member of an archive once unpacked.
pub(super) const FILE: u64 = 1024 * MIB;
/// Everything that one archive unpacks to.
pub(super) const UNPACKED: u64 = 8192 * MIB;
/// What has to be held whole: standard input, an archive in an archive, a RAR member.
pub(super) const IN_MEMORY: u64 = 256 * MIB;
/// One tree of variations, in SGF or RenLib.
pub(super) const TREE: u64 = 128 * MIB;
/// One line of text, one XML element, or a file that holds a single game.
pub(super) const GAME: u64 = MIB;
pub(super) const ARCHIVE_NESTING: usize = 4;
pub(super) const SGF_NESTING: usize = 100_000;
pub(super) const VARIATIONS: usize = 1_000_000;
pub(crate) const MOVES: usize = 2_000;
/// The tags above one game in PGN.
pub(super) const TAGS: usize = 1_000;
