use std::process::ExitCode;

use super::console;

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

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::Work(error.to_string())
    }
}

impl Failure {
    pub fn usage(cause: impl ToString) -> Failure {
        Failure::Usage(cause.to_string())
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Failure::Usage(message) => (message, 2),
            Failure::Work(message) => (message, 1),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        console::tell(&format!("error: {message}"));
        ExitCode::from(status)
    }
}
