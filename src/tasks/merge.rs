//! One results folder from its shards.

use std::path::{Path, PathBuf};

use crate::output::results::{self, Results};
use crate::support::layout::USUAL_RESULTS;
use crate::tasks::options::options;
use crate::tasks::{Error, Monitor};

options! {
    /// Where the whole goes.
    pub struct Options {
        /// The results folder [default: out]
        #[arg(short, long, value_name = "DIR")]
        pub output: Option<PathBuf>,
    }
}

/// Joins the results folders of all the shards of one run.
pub fn run(parts: &[PathBuf], options: &Options, monitor: &Monitor<'_>) -> Result<Results, Error> {
    Results::merge(
        parts,
        options
            .output
            .as_deref()
            .unwrap_or(Path::new(USUAL_RESULTS)),
        monitor,
    )
}

impl Results {
    /// Copies the tables, figures and pages into `output`, which gets them whole or not at all, in
    /// place of its earlier results.
    pub fn save(&self, output: impl AsRef<Path>, monitor: &Monitor<'_>) -> Result<(), Error> {
        self.copy_to(output.as_ref(), &monitor.cancel, &|note| monitor.note(note))
    }

    /// Joins the folders of all the shards of one run, given in any order, into `output`.
    ///
    /// ```
    /// use gobang_scn::{Batch, Inputs, Monitor, Results, Settings, Shard};
    ///
    /// let home = tempfile::tempdir()?;
    /// let monitor = Monitor::new();
    /// let batch = Batch::new(Inputs::open(["fixtures"])?, Settings::default()).with_figures(None);
    /// let parts = [home.path().join("1"), home.path().join("2")];
    /// for (part, folder) in (1..).zip(&parts) {
    ///     batch.clone().with_shard(Shard::new(part, 2)?).run(folder, &monitor)?.results()?;
    /// }
    /// assert_eq!(Results::merge(parts, home.path().join("whole"), &monitor)?.counts().games, 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(
        parts: impl IntoIterator<Item = impl AsRef<Path>>,
        output: impl AsRef<Path>,
        monitor: &Monitor<'_>,
    ) -> Result<Results, Error> {
        results::merge(parts, output.as_ref(), &monitor.cancel, &|note| {
            monitor.note(note)
        })
    }
}
