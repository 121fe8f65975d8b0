//! `report`: pages for the browser, from saved results.

use std::path::{Path, PathBuf};

use super::console::tell;
use crate::failure::Done;
use crate::flags::{ChooseFlags, Quiet};
use crate::job::{Monitor, Pages, write_single_page};
use crate::results::{OutputFile, Results};
use crate::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A results folder
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// The folder whose report/ gets the pages or, with one --game, a FILE.html that needs no other
    /// [default: DIR]
    #[arg(short, long, value_name = "DIR|FILE")]
    output: Option<PathBuf>,
    /// Replace FILE.html if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    choose: ChooseFlags,
}

impl Args {
    /// The `-o`, if it looks like a page.
    fn page_name(&self) -> Option<&Path> {
        let path = self.output.as_deref()?;
        let ending = path.extension()?.to_ascii_lowercase();
        let is_page = (ending == "html" || ending == "htm") && !path.is_dir();
        is_page.then_some(path)
    }
}

pub(super) fn run(args: &Args) -> Done {
    let results = Results::open(&args.results)?;
    if let (Some(path), 1) = (args.page_name(), args.choose.game.len()) {
        let file = OutputFile::create(path, args.force)?;
        write_single_page(&results, &args.choose.selection()?, file, &Monitor::new())?;
        if !args.quiet.is_on {
            tell(&format!(
                "Wrote {}, which needs no other file",
                path.display()
            ));
        }
        return Ok(());
    }
    if args.page_name().is_some() {
        tell("note: -o names a folder here; a single file needs one --game");
    }
    let folder = args.output.as_ref().unwrap_or(&args.results);
    let pages = results.write_pages(&args.choose.selection()?, folder, &Monitor::new())?;
    if !args.quiet.is_on {
        tell_of(&pages);
    }
    Ok(())
}

pub(super) fn tell_of(pages: &Pages) {
    let games = counted(pages.games, "game");
    tell(&format!(
        "Wrote pages for {games}; open {}",
        pages.index.display()
    ));
}
