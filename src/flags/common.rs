//! Single flags that many commands have.

use std::path::PathBuf;
use std::time::Duration;

use clap::Arg;
use clap::builder::TypedValueParser;

use super::choices::{Choice, one_of};
use crate::failure::{Done, Failure};
use crate::random::USUAL_SEED;
use crate::record::Counts;
use crate::render::ImageFormat;

/// For `#[command(mut_args = ...)]`: a command's own help for a flag that it shares.
pub(crate) fn worded(id: &'static str, help: &'static str) -> impl Fn(Arg) -> Arg {
    move |arg| {
        if arg.get_id() == id {
            arg.help(help)
        } else {
            arg
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct InputPaths {
    /// Files, folders, archives, or - for standard input
    #[arg(id = "inputs", required = true, value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Quiet {
    /// Print no summary
    #[arg(id = "quiet", short = 'q', long = "quiet")]
    pub is_on: bool,
}

#[derive(clap::Args)]
pub(crate) struct Strict {
    /// Exit with status 1 after any problem
    #[arg(id = "strict", long = "strict")]
    pub is_on: bool,
}

impl Strict {
    pub fn check(&self, counts: Counts) -> Done {
        if self.is_on && counts.problems > 0 {
            return Err(Failure::Work(format!("--strict: {}", counts.troubles())));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub(crate) struct Seed {
    /// The seed of all that is random
    #[arg(id = "seed", long = "seed", default_value_t = USUAL_SEED, value_name = "S")]
    pub value: u64,
}

pub(crate) const IMAGE_FORMATS: [(&str, ImageFormat); 3] = [
    ("png", ImageFormat::Png),
    ("svg", ImageFormat::Svg),
    ("pdf", ImageFormat::Pdf),
];

#[derive(clap::Args)]
pub(crate) struct Plot {
    /// The kind of figure
    // The full path keeps clap from taking the flag for an optional one.
    #[arg(
        id = "plot",
        long = "plot",
        default_value = "png",
        value_name = "PLOT",
        value_parser = figure_or_none()
    )]
    pub format: std::option::Option<ImageFormat>,
}

fn figure_or_none() -> impl TypedValueParser<Value = Option<ImageFormat>> {
    let formats = IMAGE_FORMATS.map(|(word, format)| Choice::new(word, Some(format)));
    one_of(formats.into_iter().chain([Choice::new("none", None)]))
}

#[derive(clap::Args)]
pub(crate) struct Threads {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub const ONE: Threads = Threads { threads: Some(1) };
    pub const ALL: Threads = Threads { threads: None };
    /// As much as the command's main thread has, which reads and searches too.
    pub const STACK: usize = 8 << 20;

    /// Sets up the pool. The calling thread is part of it, so `--threads 1` means one thread.
    pub fn start(&self) -> Done {
        self.pool()
            .use_current_thread()
            .build_global()
            .map_err(Failure::work)
    }

    /// Sets up the pool for a calling thread that has other work.
    pub fn start_beside(&self) -> Done {
        self.pool().build_global().map_err(Failure::work)
    }

    /// A pool for one call, in a program that makes many.
    pub fn own_pool(&self) -> Done<rayon::ThreadPool> {
        self.pool()
            .stack_size(Threads::STACK)
            .build()
            .map_err(Failure::work)
    }

    fn pool(&self) -> rayon::ThreadPoolBuilder {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into())
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= 1e6 => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds above 0 and up to 1000000"),
    }
}
