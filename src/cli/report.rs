//! `report`: pages for the browser, from saved results.

use std::path::PathBuf;

use super::console::{counted, tell};
use super::flags::ChooseFlags;
use super::saved_games::each_saved_game;
use super::{Done, job};
use crate::analysis::Analysed;
use crate::render::{ASSETS, IndexEntry, game_page, index_page, page_name};
use crate::results::{Folder, REPORT, Saved};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A results folder
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// The folder whose report/ gets the pages [default: DIR]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print no summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    choose: ChooseFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let saved = Saved::open(&args.results)?;
    let line = write(&saved, Some(&args.choose), Folder::open(args.output.as_ref().unwrap_or(&args.results))?)?;
    if !args.quiet {
        tell(&line);
    }
    Ok(())
}

/// Returns a line that says where the pages are.
pub(super) fn write(saved: &Saved, choose: Option<&ChooseFlags>, folder: Folder) -> Done<String> {
    let (method, index) = (job::method(&saved.run.settings), folder.path().join(REPORT).join("index.html"));
    let stage = folder.stage("report")?;
    let write = |name: &str, text: &str| stage.write(&format!("{REPORT}/{name}"), text.as_bytes());
    // A page links to the next game, so it is written once that is known.
    let (mut entries, mut waiting) = (Vec::<IndexEntry>::new(), None::<Analysed>);
    let mut advance = |next: Option<Analysed>| -> Done {
        let next_number = next.as_ref().map(|next| next.number);
        if let Some(game) = std::mem::replace(&mut waiting, next) {
            write(
                &page_name(game.number),
                &game_page(&game, &method, [entries.last().map(|entry| entry.number), next_number]),
            )?;
            entries.push(IndexEntry::of(&game));
        }
        Ok(())
    };
    each_saved_game(saved, choose, |analysed| advance(Some(analysed)))?;
    advance(None)?;
    write("index.html", &index_page(&entries, &method))?;
    ASSETS.iter().try_for_each(|(name, text)| write(name, text))?;
    stage.publish(|name| name.split_once('/').is_some_and(|(folder, _)| folder == REPORT))?;
    Ok(format!("Wrote pages for {}; open {}", counted(entries.len() as u64, "game"), index.display()))
}
