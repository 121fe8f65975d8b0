//! What every part needs, and what knows nothing of the game.

pub(crate) mod cancel;
pub(crate) mod day;
pub(crate) mod encoding;
pub(crate) mod invalid;
pub(crate) mod layout;
pub(crate) mod message;
pub(crate) mod note;
pub(crate) mod random;
pub(crate) mod table;
pub(crate) mod text;
