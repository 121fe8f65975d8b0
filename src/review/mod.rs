//! What a game's plies say once all of them are known: proofs that hold from one to the next,
//! advice, and marks.

mod advice;
mod adviser;
mod counsel;
mod hindsight;
mod mark;
mod marking;
mod ply;
mod proofs;
mod second_opinion;

pub use advice::Advice;
pub(crate) use adviser::{USUAL_NODES, first_look};
pub(crate) use counsel::{Attempt, Choice, costs, counsel, judge_attempt};
pub(crate) use hindsight::{Effort, advise};
pub use mark::Mark;
pub(crate) use marking::{BLUNDER, COSTLY, LEVEL, dictated_plies, marks};
pub(crate) use ply::Ply;
pub(crate) use proofs::thread_proofs;
pub(crate) use second_opinion::{Remark, take_second_opinion};
