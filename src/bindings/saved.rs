//! A results folder's tables and figures.

use std::path::Path;

use super::keywords::parse;
use super::{Keywords, Picture, Watch};
use crate::failure::{Done, Failure};
use crate::flags::PlotFlags;
use crate::job::drawing::Drawing;
use crate::render::ImageFormat;
use crate::results::Results;
use crate::table::Columnar;
use crate::text::counted;

/// Finished results.
pub struct Saved(pub(super) Results);

impl Saved {
    /// Opens a results folder.
    pub fn open(folder: &Path) -> Done<Saved> {
        Ok(Saved(Results::open(folder)?))
    }

    /// The folder, provided that it still holds these results.
    pub fn folder(&self) -> Done<&Path> {
        self.0.check_in_place()?;
        Ok(self.0.path())
    }

    /// What it holds, in one line.
    pub fn description(&self) -> String {
        let counts = self.0.counts();
        let method = self.0.method();
        format!(
            "{}, {}, {}; {}",
            counted(counts.games, "game"),
            counted(counts.plies, "ply"),
            counts.troubles(),
            method.description(method.evaluation_name())
        )
    }

    /// The settings that `run.json` records, as JSON.
    pub fn settings(&self) -> String {
        serde_json::json!(self.0.run.settings).to_string()
    }

    /// The games, then the plies.
    pub fn games_and_plies(&self, watch: &Watch) -> Done<[Columnar; 2]> {
        self.0.games_and_plies(&watch.cancel)
    }

    /// The problems.
    pub fn problems(&self) -> Done<Columnar> {
        Ok(self.0.problems_by_column()?)
    }

    /// Copies the results into another folder.
    pub fn save(&self, folder: &Path, watch: &Watch) -> Done {
        self.0
            .copy_to(folder, &watch.cancel, &|note| watch.note(note))
    }

    /// The figure that `plot` would draw with these settings, if that is just one.
    pub fn picture(&self, keywords: &Keywords, watch: &Watch) -> Done<Picture> {
        let options = parse::<PlotFlags>(keywords)?.options()?;
        let mut only: Option<Drawing> = None;
        self.0.each_drawing(&options, &watch.monitor(), |drawing| {
            if let Some(first) = &only {
                return Err(Failure::Usage(format!(
                    "a figure shows one game, and several are chosen, first {} and {}; name one \
                     by its number, or ask for a grid",
                    first.first_game().number(),
                    drawing.first_game().number()
                )));
            }
            only = Some(drawing);
            Ok(())
        })?;
        let drawing = only.ok_or_else(|| Failure::work("no game was chosen"))?;
        let style = options.style;
        style.check(ImageFormat::Svg, &drawing.figure(&style).panels())?;
        Ok(Picture::new(move |format| {
            drawing.figure(&style).render(format)
        }))
    }
}
