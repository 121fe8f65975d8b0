//! `profile`: what is typical of a player, and what that player is likely to do.

use std::path::PathBuf;

use super::at::position_at;
use super::console::{self, tell, tell_note};
use super::progress::Progress;
use crate::cancel::Cancel;
use crate::engine::can_play;
use crate::failure::{Done, Failure};
use crate::flags::{InputPaths, ProfileFlags, worded};
use crate::job::forecast::{Subject, columns};
use crate::job::profile::Profiled;
use crate::job::{Event, Monitor};
use crate::layout::{PROFILE, holds_results};
use crate::profile::FEWEST_GAMES;
use crate::record::{ReadOptions, Severity};
use crate::table::{csv_header, csv_row};
use crate::text::{counted, percent};

#[derive(clap::Args)]
#[command(mut_args = worded("inputs", "Files, folders, archives, - for standard input, or results folders"))]
#[command(mut_args = worded("player", "The player: the whole name, in any spacing, case or order"))]
#[command(mut_args = worded("margins", "The first is that of rise and fall [default: 1000]"))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// Only print the player's likely moves after these, such as "h8 h9 i9", as CSV
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["against", "review", "output"])]
    at: Option<String>,
    /// The folder for the page, the tables and the figure [default: profile, within the results or
    /// within out]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: ProfileFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let flags = &args.flags;
    flags.threads.start()?;
    let style = flags.figure.style()?;
    if args.at.is_some()
        && !flags
            .read
            .choose
            .selection()?
            .filters
            .whole_names()
            .is_empty()
    {
        return Err(Failure::usage(
            "--at learns from all of the player's games, and takes no filter that names a player",
        ));
    }
    let progress = Progress::new(flags.quiet.is_on);
    let monitor = Monitor::new().with_listener(|event| match event {
        Event::Problem(problem) if problem.severity == Severity::Error => {
            tell(&problem.to_string())
        }
        Event::Note(note) => tell_note(note, flags.quiet.is_on),
        _ => progress.hear(event),
    });
    let (cast, settings) = flags.cast(&args.inputs.paths, &monitor)?;
    if args.at.is_some() {
        let subject = Subject {
            collection: &cast.collection,
            roster: &cast.roster,
            player: cast.players[0],
        };
        return print_forecast(args, subject);
    }

    let profiled = flags.profile(&cast, settings, &monitor)?;
    let results = args.inputs.paths.iter().find(|path| holds_results(path));
    let folder = args
        .output
        .clone()
        .unwrap_or(results.cloned().unwrap_or("out".into()).join(PROFILE));
    profiled.write(
        &folder,
        flags.plot.format.map(|format| (format, style)),
        &monitor,
    )?;
    if !flags.quiet.is_on {
        console::print(&profiled.sheet.readable())?;
        for note in &profiled.sheet.notes {
            tell(&format!("note: {note}"));
        }
        tell(&format!("Open {}", folder.join(Profiled::PAGE).display()));
    }
    Ok(())
}

fn print_forecast(args: &Args, subject: Subject<'_>) -> Done {
    let mut games = subject.collection.plain_games();
    let own = games.find(|game| {
        subject
            .roster
            .players_of(game)
            .contains(&Some(subject.player))
    });
    let variant = own.map(|game| game.variant()).unwrap_or_default();
    let options = ReadOptions::of_variant(variant);
    let position = position_at(args.at.as_deref(), &options)?;
    position
        .check_not_won()
        .map_err(|fault| Failure::Usage(format!("--at: {fault}")))?;
    if !can_play(variant) {
        return Err(Failure::work(
            "the model knows only five in a row, under freestyle, standard and renju",
        ));
    }
    let forecast = subject.forecast(&position, &Cancel::new())?;
    let columns = columns();
    let mut text = csv_header(&columns);
    for likely in &forecast.moves {
        text += &csv_row(&columns, likely);
    }
    console::print(&text)?;
    if !args.flags.quiet.is_on {
        tell(&format!(
            "As {} under {}. The player has {} of the {}, and had this position in {}. The chance \
             of an error is about {}.",
            position.turn().title(),
            variant.rule(),
            subject.games(),
            counted(subject.collection.counts.games, "game"),
            forecast.games_here,
            percent(Some(forecast.error_chance))
        ));
        if subject.games() < FEWEST_GAMES as u64 {
            tell(&format!(
                "note: with fewer than {FEWEST_GAMES} games, this is little more than the model \
                 of all players"
            ));
        }
    }
    Ok(())
}
