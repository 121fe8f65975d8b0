//! Which of the library's errors are the call's fault, and which the work's.

use std::io;

use crate::analysis::{AnalysisError, Mismatch};
use crate::cancel::Cancelled;
use crate::invalid::InvalidValue;
use crate::job::Error;
use crate::job::explain::ExplainError;
use crate::job::explore::ExploreError;
use crate::job::fit::FitError;
use crate::job::lab::ExperimentError;
use crate::job::train::TrainError;
use crate::lab::LabError;
use crate::record::{InputError, ReadError};
use crate::render::RenderError;
use crate::results::{FileCause, FileError};

pub(super) type Done<T = ()> = Result<T, Failure>;

/// Why a command ends early.
#[derive(Debug)]
pub(super) enum Failure {
    /// The call is wrong: exit status 2.
    Usage(String),
    /// The work could not be done: exit status 1.
    Work(String),
    /// Whoever read the output has seen enough, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn usage(cause: impl ToString) -> Failure {
        Failure::Usage(cause.to_string())
    }

    pub fn work(cause: impl ToString) -> Failure {
        Failure::Work(cause.to_string())
    }

    pub fn of_output(error: io::Error) -> Failure {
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
always!(Work: Cancelled, ExploreError, FitError, InputError, ReadError, TrainError);

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        match error.cause() {
            FileCause::NotAFile => Failure::usage(error),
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
            _ => Failure::work(error),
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
