//! Which of the library's errors are the call's fault, and which the work's.

use std::io;

use crate::analysis::{AnalysisError, Mismatch};
use crate::cancel::Cancelled;
use crate::invalid::InvalidValue;
use crate::job::cast::CastError;
use crate::job::explain::ExplainError;
use crate::job::explore::ExploreError;
use crate::job::fit::FitError;
use crate::job::lab::ExperimentError;
use crate::job::request::RequestError;
use crate::job::train::TrainError;
use crate::job::{Error, WAY_ON};
use crate::lab::LabError;
use crate::record::{InputError, ReadCause, ReadError};
use crate::render::RenderError;
use crate::results::{FileCause, FileError};

/// What a call gives.
pub type Done<T = ()> = Result<T, Failure>;

/// Why a call ends early.
#[derive(Debug)]
pub enum Failure {
    /// The call is wrong: exit status 2.
    Usage(String),
    /// The work could not be done: exit status 1.
    Work(String),
    /// The system could not read or write a file: exit status 1.
    File(io::ErrorKind, String),
    /// Whoever read the output has seen enough, which is no fault.
    ClosedPipe,
}

impl Failure {
    /// A wrong call.
    pub fn usage(cause: impl ToString) -> Failure {
        Failure::Usage(cause.to_string())
    }

    pub(crate) fn work(cause: impl ToString) -> Failure {
        Failure::Work(cause.to_string())
    }

    /// The same failure, with more lines to its message.
    pub(crate) fn followed_by(mut self, lines: &str) -> Failure {
        if let Failure::Usage(message) | Failure::Work(message) | Failure::File(_, message) =
            &mut self
        {
            *message += &format!("\n{lines}");
        }
        self
    }

    pub(crate) fn of_output(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Work(format!("cannot write the output: {error}")),
        }
    }
}

macro_rules! always {
    ($kind:ident: $($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Failure {
                Failure::$kind(error.to_string())
            }
        }
    )*};
}
always!(Usage: RenderError, InvalidValue, LabError, Mismatch);
always!(Work: Cancelled, ExploreError, FitError, ReadError, RequestError, TrainError);

impl From<InputError> for Failure {
    fn from(error: InputError) -> Failure {
        match error {
            InputError::Missing(_, ReadCause::Io(kind, _)) => {
                Failure::File(kind, error.to_string())
            }
            _ => Failure::work(error),
        }
    }
}

fn io_kind(error: &FileError) -> Option<io::ErrorKind> {
    match error.cause() {
        FileCause::Io(cause)
        | FileCause::CannotMakeFolder(cause)
        | FileCause::CannotLock(cause)
        | FileCause::NotResults(cause) => Some(cause.kind()),
        FileCause::NotOurs | FileCause::Exists => Some(io::ErrorKind::AlreadyExists),
        FileCause::Locked => Some(io::ErrorKind::ResourceBusy),
        _ => None,
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        match (error.cause(), io_kind(&error)) {
            (FileCause::NotAFile, _) => Failure::usage(error),
            (_, Some(kind)) => Failure::File(kind, error.to_string()),
            _ => Failure::work(error),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Mismatch(_)
            | Error::ComparedThreshold { .. }
            | Error::ComparedMargin { .. }
            | Error::Thresholds(_)
            | Error::SweepSize { .. }
            | Error::GridSize { .. }
            | Error::Render(
                RenderError::TooLarge
                | RenderError::TooNarrow { .. }
                | RenderError::NoSuchPanel { .. },
            )
            | Error::OverlayThreshold { .. } => Failure::usage(error),
            Error::Input(error) => error.into(),
            Error::File(error) => error.into(),
            Error::Interrupted(cause) => match Failure::from(*cause) {
                Failure::Usage(message) => Failure::Work(message).followed_by(WAY_ON),
                failure => failure.followed_by(WAY_ON),
            },
            _ => Failure::work(error),
        }
    }
}

impl From<CastError> for Failure {
    fn from(error: CastError) -> Failure {
        match error {
            CastError::Input(error) => error.into(),
            CastError::SamePlayer => Failure::usage(error),
            CastError::Unknown(_) | CastError::NoneChosen(_) => Failure::work(error),
        }
    }
}

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Failure {
        match error {
            AnalysisError::Mismatch(mismatch) => mismatch.into(),
            _ => Failure::work(error),
        }
    }
}

impl From<ExplainError> for Failure {
    fn from(error: ExplainError) -> Failure {
        match error {
            ExplainError::Input(error) => error.into(),
            ExplainError::Analysis(error) => error.into(),
            ExplainError::NoSuchPly { .. } => Failure::usage(error),
        }
    }
}

impl From<ExperimentError> for Failure {
    fn from(error: ExperimentError) -> Failure {
        match error {
            ExperimentError::Setup(error) => error.into(),
            ExperimentError::Work(error) => error.into(),
            ExperimentError::NoGames => Failure::work(error),
        }
    }
}
