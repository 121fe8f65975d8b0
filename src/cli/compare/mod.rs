//! `compare`: thresholds, indicators and runs, judged on evidence.

mod files;
mod gather;
mod text;

use std::path::{Path, PathBuf};

use super::analyze::{self, RunFlags};
use super::console::{self, tell};
use super::flags::Plot;
use super::{Done, Failure};
use crate::render::{ImageFormat, render, thresholds_of_game};
use crate::results::{Folder, Saved, is_study};
use crate::study::Grouping;
use gather::{Gathered, gather};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Records, or one or more results folders of the same games
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The folder for the tables and figures [default: compare, inside the first results folder or inside out]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The kind of figure
    #[arg(long, default_value = "png")]
    plot: Plot,
    /// Also profile each player or opening
    #[arg(long, value_delimiter = ',')]
    by: Vec<Grouping>,
    /// Only the games with these numbers; one game gives the paper's Figure 2
    #[arg(long, value_delimiter = ',', value_name = "N")]
    game: Vec<u64>,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.run.threads.start()?;
    let saved_count = args.inputs.iter().filter(|path| Saved::is_at(path)).count();
    let home = if saved_count > 0 { &args.inputs[0] } else { Path::new("out") };
    let output = args.output.clone().unwrap_or_else(|| home.join("compare"));
    if saved_count == 0 {
        let search = analyze::Args::without_figures(args.inputs.clone(), output.clone(), args.run.clone());
        let mut outcome = analyze::analyze(&search)?;
        let folder = outcome.folder.take().filter(|_| outcome.counts.games > 0);
        let verdict = outcome.conclude(&search);
        if let Some(folder) = folder {
            study(args, gather(args, &[output], None)?, folder)?;
        }
        verdict
    } else if saved_count < args.inputs.len() {
        Err(Failure::usage("give either records or results folders; analyze makes a results folder from records"))
    } else if args.run.needs_a_search() {
        Err(Failure::usage(
            "saved results are compared as they are; other settings for the search or the rule need the records",
        ))
    } else {
        study(args, gather(args, &args.inputs, Some(&args.run.read.choose))?, Folder::open(&output)?)
    }
}

fn study(args: &Args, runs: Vec<Gathered>, folder: Folder) -> Done {
    let (path, format) = (folder.path().to_owned(), args.plot.format());
    let stage = folder.stage("compare")?;
    let summary = if let [Gathered { only_game: Some(analysed), method, .. }] = &runs[..] {
        let format = format.unwrap_or(ImageFormat::Png);
        stage.write(&format!("thresholds.{format}"), &render(&thresholds_of_game(analysed, method), format)?)?;
        files::write_profiles(&runs, &stage)?;
        format!("One game cannot rank thresholds; thresholds.{format} shows its SCN at each of them.\n")
    } else {
        files::write_tables(&runs, &stage)?;
        format.map_or(Ok(()), |format| files::write_figures(&runs, &stage, format))?;
        text::summary(&runs)
    };
    stage.write("summary.txt", summary.as_bytes())?;
    stage.publish(is_study)?;
    if !args.run.quiet {
        console::print(&summary)?;
        tell(&format!("The comparison is in {}", path.display()));
    }
    Ok(())
}
