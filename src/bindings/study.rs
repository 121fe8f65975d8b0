//! `compare` and `profile`, with their findings in memory.

use std::path::Path;
use std::sync::Arc;

use super::analysis::{check_inputs, conclude};
use super::keywords::parse;
use super::{Keywords, Picture, Watch};
use crate::failure::Done;
use crate::flags::{CompareFlags, Compared, ProfileFlags};
use crate::job::Comparison;
use crate::job::profile::Profiled;
use crate::layout::PROFILE;
use crate::record::Given;
use crate::render::{Figure, FigureStyle, ImageFormat};
use crate::table::Columnar;

/// Tables and figures, with a summary in words.
pub struct Study {
    findings: Arc<Findings>,
    /// Of the figures that are saved.
    format: Option<ImageFormat>,
}

enum Findings {
    Comparison(Comparison),
    Profile(Profiled, FigureStyle),
}

impl Findings {
    fn figures(&self) -> Vec<(String, Figure<'_>)> {
        match self {
            Findings::Comparison(comparison) => comparison.figures(),
            Findings::Profile(profiled, style) => {
                let figure = profiled
                    .figure()
                    .map(|plain| plain.with_style(style.clone()));
                Vec::from_iter(figure.map(|figure| (PROFILE.into(), figure)))
            }
        }
    }
}

impl Study {
    /// Records are analysed within `scratch`, which is not needed afterwards.
    pub fn compare(
        inputs: &[Given],
        keywords: &Keywords,
        scratch: &Path,
        has_temporary_runs: bool,
        watch: &Watch,
    ) -> Done<Study> {
        let flags: CompareFlags = parse(keywords)?;
        let (compared, mut options) = flags.plan(inputs)?;
        options.has_temporary_runs = has_temporary_runs || !matches!(compared, Compared::Saved(_));
        let monitor = watch.monitor();
        let comparison = flags.run.threads.own_pool()?.install(|| -> Done<_> {
            let runs = match compared {
                Compared::Saved(runs) => runs,
                Compared::Records(batch, all_settings) => {
                    check_inputs(&batch, &flags.run, watch)?;
                    if all_settings.len() > 1 {
                        batch.check(&all_settings, &monitor)?;
                    }
                    let mut runs = Vec::new();
                    for (place, settings) in all_settings.into_iter().enumerate() {
                        let batch = batch.clone().with_settings(settings);
                        let report = batch.run(scratch.join(place.to_string()), &monitor)?;
                        runs.push(conclude(&report, &flags.run, watch)?);
                    }
                    runs
                }
            };
            Ok(Comparison::of(&runs, &options, &monitor)?)
        })?;
        Ok(Study {
            findings: Findings::Comparison(comparison).into(),
            format: flags.plot.format,
        })
    }

    /// Sets a player against the field.
    pub fn profile(inputs: &[Given], keywords: &Keywords, watch: &Watch) -> Done<Study> {
        let flags: ProfileFlags = parse(keywords)?;
        let style = flags.figure.style()?;
        let monitor = watch.monitor_of_skips();
        let profiled = flags.threads.own_pool()?.install(|| {
            let (cast, settings) = flags.cast(inputs, &monitor)?;
            flags.profile(&cast, settings, &monitor)
        })?;
        Ok(Study {
            findings: Findings::Profile(profiled, style).into(),
            format: flags.plot.format,
        })
    }

    /// What the command prints.
    pub fn summary(&self) -> String {
        match &*self.findings {
            Findings::Comparison(comparison) => comparison.summary(),
            Findings::Profile(profiled, _) => {
                let mut text = profiled.sheet.readable();
                for note in &profiled.sheet.notes {
                    text += &format!("note: {note}\n");
                }
                text
            }
        }
    }

    /// Each under the name of its file.
    pub fn tables(&self) -> Vec<(String, Columnar)> {
        let tables = match &*self.findings {
            Findings::Comparison(comparison) => comparison.tables(),
            Findings::Profile(profiled, _) => profiled.sheet.tables(),
        };
        let named = tables
            .iter()
            .map(|table| (table.name().into(), table.to_columnar()));
        named.collect()
    }

    /// Each under the name of its file.
    pub fn pictures(&self) -> Vec<(String, Picture)> {
        let picture = |(place, (name, _)): (usize, (String, Figure<'_>))| {
            let findings = self.findings.clone();
            (
                name,
                Picture::new(move |format| findings.figures()[place].1.render(format)),
            )
        };
        self.findings
            .figures()
            .into_iter()
            .enumerate()
            .map(picture)
            .collect()
    }

    /// Writes the files that the command writes.
    pub fn save(&self, folder: &Path, watch: &Watch) -> Done {
        let monitor = watch.monitor();
        match &*self.findings {
            Findings::Comparison(comparison) => {
                _ = comparison.save(folder, self.format, &monitor)?
            }
            Findings::Profile(profiled, style) => {
                let figure = self.format.map(|format| (format, style.clone()));
                profiled.write(folder, figure, &monitor)?;
            }
        }
        Ok(())
    }
}
