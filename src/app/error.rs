use crate::analysis::AnalysisError;
use crate::cancel::Cancelled;
use crate::game::IllegalMove;
use crate::record::UnknownPlayer;
use crate::view::LineFault;

/// Why a question has no answer, in words for the page to show.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AppError {
    #[error(transparent)]
    Line(#[from] LineFault),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Player(#[from] UnknownPlayer),
    #[error("the engine plays only five in a row, under freestyle, standard and renju")]
    NoEngine,
    #[error("there is no legal move")]
    NoMove,
    #[error("there is no level {0}")]
    NoLevel(usize),
    #[error("{0}")]
    Other(String),
}
