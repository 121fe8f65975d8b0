//! Figures from saved results.

use std::path::{Path, PathBuf};

use super::chunks::Chunks;
use super::drawing::Drawing;
use super::plot_options::Kind;
use super::{Error, Monitor, PlotOptions};
use crate::layout::PLOTS;
use crate::render::ImageFormat;
use crate::results::{Folder, Results};

/// Figures that have been drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plotted {
    /// The folder that holds them.
    pub folder: PathBuf,
    /// How many there are.
    pub figures: u64,
    /// The games that were passed over for having no winner.
    pub undecided: u64,
}

impl Results {
    /// Draws a figure of each chosen game into `plots/` within `folder`, with no search, as
    /// `gobang-scn plot` does.
    ///
    /// ```
    /// use gobang_scn::{Monitor, Perspective, PlotOptions, Results};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let results = Results::open("tests/data/format-1/results")?;
    /// let options = PlotOptions::default().with_overlay(Perspective::Black, Some(5000));
    /// assert_eq!(results.plot(&options, &folder, &Monitor::new())?.figures, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plot(
        &self,
        options: &PlotOptions,
        folder: impl AsRef<Path>,
        monitor: &Monitor<'_>,
    ) -> Result<Plotted, Error> {
        if let Kind::Overlay(_, threshold) = options.kind {
            // A wrong call is to leave the folder untouched.
            self.overlay_threshold(threshold)?;
        }
        let stage = Folder::open(folder.as_ref())?.stage("plot")?;
        let draw = |drawing: Drawing| -> Result<(), Error> {
            monitor.cancel.check()?;
            let bytes = monitor.render(&drawing.figure(&options.style), options.format)?;
            let stem = options.style.file_stem(&drawing.stem(self.run.input_games));
            Ok(stage.write(&figure_name(&stem, options.format), &bytes)?)
        };
        let work = |chunks: &mut Chunks<Drawing>| -> Result<(), Error> {
            chunks.work(draw).into_iter().collect()
        };
        let mut chunks = Chunks::new();
        let mut figures = 0;
        let undecided = self.each_drawing(options, monitor, |drawing| {
            figures += 1;
            if chunks.add(drawing) {
                work(&mut chunks)
            } else {
                Ok(())
            }
        })?;
        work(&mut chunks)?;
        stage.publish(|_| false, &|note| monitor.note(note))?;
        Ok(Plotted {
            folder: folder.as_ref().join(PLOTS),
            figures,
            undecided,
        })
    }
}

pub(super) fn figure_name(stem: &str, format: ImageFormat) -> String {
    format!("{PLOTS}/{stem}.{format}")
}
