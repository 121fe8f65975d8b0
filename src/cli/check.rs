//! `check`: what the inputs hold.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::console::{self, counted, csv_line, output_failure, tell};
use super::flags::ReadFlags;
use super::table::cell;
use super::{Done, tally};
use crate::game::Color;
use crate::record::{Chosen, Found};
use crate::results::{Counts, Problem, Text};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print CSV, with the moves as written, in place of the table
    #[arg(long)]
    csv: bool,
    /// Exit with status 1 after any problem
    #[arg(long)]
    strict: bool,
    /// Print only the problems and the summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    read: ReadFlags,
}

/// The columns, with the least width of each that the terminal's table shows.
const COLUMNS: [(&str, Option<usize>); 17] = [
    ("game", Some(6)),
    ("format", Some(7)),
    ("encoding", Some(12)),
    ("rule", Some(9)),
    ("size", Some(4)),
    ("plies", Some(5)),
    ("result", Some(6)),
    ("repeats", Some(7)),
    ("black", Some(18)),
    ("white", Some(18)),
    ("index", Some(5)),
    ("source", Some(0)),
    ("opening", None),
    ("event", None),
    ("date", None),
    ("moves", None),
    ("problems", None),
];

pub(super) fn run(args: &Args) -> Done {
    let source = args.read.open(&args.inputs)?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut print = |text: String| output.write_all(text.as_bytes()).map_err(output_failure);
    let line = |cells: &[String]| {
        if args.csv {
            csv_line(cells.iter().map(|cell| Text::from(&**cell)).collect::<Vec<_>>())
        } else {
            Ok(aligned(cells))
        }
    };
    if !args.quiet {
        print(line(&COLUMNS.map(|column| column.0.to_owned()))?)?;
    }
    let (mut counts, mut first_seen, mut repeated) = (Counts::default(), HashMap::new(), 0);
    let (mut kinds, mut side_files) = (BTreeMap::<String, u64>::new(), Vec::new());
    source.read(|found| {
        let problems = Problem::all_of(&found, &mut counts);
        match found {
            Found::Game(chosen) => {
                let first = *first_seen.entry(chosen.game.fingerprint()).or_insert(chosen.number);
                repeated += u64::from(first != chosen.number);
                *kinds
                    .entry(format!(
                        "{}, {}, {}",
                        cell(chosen.format),
                        chosen.encoding.unwrap_or("binary"),
                        chosen.game.rule()
                    ))
                    .or_default() += 1;
                if !args.quiet {
                    print(line(&cells(&chosen, Some(first).filter(|&first| first != chosen.number), args.csv))?)?;
                }
            }
            Found::SideFile(name) if side_files.len() < tally::SHOWN => side_files.push(name),
            _ => {}
        }
        for problem in problems {
            if args.csv { tell(&problem.to_string()) } else { print(format!("{problem}\n"))? }
        }
        Ok(())
    })?;
    output.flush().map_err(output_failure)?;
    drop(output);

    let mut summary = format!(
        "\nFound {} ({}): {}.\n",
        counted(counts.games, "game"),
        counted(counts.plies, "ply"),
        tally::troubles(counts)
    );
    summary.extend(kinds.iter().map(|(kind, &count)| format!("  {}: {kind}\n", counted(count, "game"))));
    summary.extend(
        (repeated > 0)
            .then(|| format!("  repeats of an earlier game, up to symmetry: {repeated} (--unique leaves them out)\n")),
    );
    if !side_files.is_empty() {
        let more = if counts.side_files > side_files.len() as u64 { ", ..." } else { "" };
        summary += &format!("  side files: {}{more}\n", Text::from(&*side_files.join(", ")).0);
    }
    if args.csv {
        tell(summary.trim())
    } else {
        console::print(&summary)?
    }
    tally::verdict(&source, counts, args.strict)
}

fn cells(
    Chosen { number, source, index, format, encoding, game, warnings }: &Chosen,
    repeats: Option<u64>,
    in_full: bool,
) -> Vec<String> {
    let mut cells = vec![
        number.to_string(),
        cell(*format),
        encoding.unwrap_or("binary").into(),
        game.rule().to_string(),
        game.size().to_string(),
        game.moves.len().to_string(),
        cell(game.result()),
        cell(repeats),
        game.player(Color::Black).into(),
        game.player(Color::White).into(),
        index.to_string(),
        Text::from(&**source).0,
    ];
    if in_full {
        let moves: Vec<String> = game.moves.iter().chain(&game.unplayed).map(ToString::to_string).collect();
        let problems: Vec<&str> = warnings.iter().map(|warning| warning.message.as_str()).collect();
        cells.extend([
            cell(game.opening().map(|opening| opening.name())),
            game.event().into(),
            game.date().into(),
            moves.join(" "),
            problems.join(" | "),
        ]);
    }
    cells
}

/// Widths are fixed, since lines are printed as the games are read.
fn aligned(cells: &[String]) -> String {
    let widths = COLUMNS.iter().map_while(|column| column.1);
    let padded: String = cells
        .iter()
        .zip(widths)
        .map(|(cell, width)| format!("{cell}{}", " ".repeat(2 + width.saturating_sub(cell.width()))))
        .collect();
    format!("{}\n", padded.trim_end())
}
