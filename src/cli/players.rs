//! `players`: who plays in the inputs, under which spellings.

use super::console::{self, tell, telling_monitor};
use crate::failure::Done;
use crate::flags::{InputPaths, Quiet, ReadFlags, worded};
use crate::job::Collection;
use crate::job::players::{COLUMNS, player_rows};
use crate::record::{Person, Roster};
use crate::study::Measured;
use crate::table::{Cell, csv_line};
use crate::text::{aligned, counted, joined, percent};

#[derive(clap::Args)]
#[command(mut_args = worded("inputs", "Files, folders, archives, - for standard input, or results folders"))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// Print CSV
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let origins = args.read.origins(&args.inputs.paths)?;
    let collection = Collection::read(&origins, &telling_monitor(true))?;
    let roster = Roster::of_games(collection.plain_games(), &args.read.choose.aliases()?);
    let doubts = roster.doubts();
    if args.csv {
        let mut text = csv_line(COLUMNS.map(String::from));
        for row in player_rows(&roster, &doubts) {
            text += &csv_line(row.iter().map(|(_, cell)| cell.guarded()));
        }
        console::print(&text)?;
    } else if !roster.people.is_empty() {
        let header = [
            "player",
            "games",
            "wins",
            "draws",
            "losses",
            "score",
            "95% interval",
            "spellings",
        ];
        console::print(&aligned(header, roster.people.iter().map(readable)))?;
        console::print(&readable_doubts(&roster, &doubts))?;
    }
    if !args.quiet.is_on {
        for warning in (0..roster.people.len()).filter_map(|player| roster.namesake_warning(player))
        {
            tell(&format!("note: {warning}"));
        }
        let spellings: usize = roster
            .people
            .iter()
            .map(|person| person.spellings.len())
            .sum();
        tell(&format!(
            "Found {} under {} in {}: {}.",
            counted(roster.people.len() as u64, "player"),
            counted(spellings as u64, "spelling"),
            counted(collection.counts.games, "game"),
            collection.counts.troubles()
        ));
    }
    Ok(())
}

fn readable(person: &Person) -> Vec<String> {
    let results = person.results;
    let interval = Measured::score(results).and_then(|score| score.interval);
    let mut cells = vec![person.name.clone()];
    cells.extend(
        [results.games, results.wins, results.draws, results.losses].map(|count| count.to_string()),
    );
    cells.push(percent(results.score()));
    cells.push(joined(
        interval.iter().flatten().map(|&end| percent(Some(end))),
        " to ",
    ));
    cells.push(match &person.spellings[..] {
        [(only, _)] if *only == person.name => String::new(),
        all => joined(
            all.iter()
                .map(|(spelling, games)| format!("{spelling} ({games})")),
            ", ",
        ),
    });
    cells
}

fn readable_doubts(roster: &Roster, doubts: &[Vec<usize>]) -> String {
    let mut lines = String::new();
    for (person, others) in roster.people.iter().zip(doubts) {
        for &other in others {
            let other = &roster.people[other];
            // The commoner name stays, unless that would join several players through this one.
            let is_commoner = others.len() == 1 && person.results.games > other.results.games;
            let names = if is_commoner {
                [&other.name, &person.name]
            } else {
                [&person.name, &other.name]
            };
            lines += &csv_line(names.map(|name| Cell::Text(name.clone()).guarded()));
        }
    }
    if lines.is_empty() {
        return lines;
    }
    format!(
        "\nThese may be the same player, and are not merged. Copy the lines that are right into a \
         file for --aliases.\nalias,player\n{lines}"
    )
}
