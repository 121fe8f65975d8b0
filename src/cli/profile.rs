//! `profile`: what is typical of a player, and what that player is likely to do.

use std::path::PathBuf;

use super::console::{self, tell, tell_note, telling_monitor};
use super::failure::{Done, Failure};
use super::flags::{
    FigureFlags, InputPaths, Plot, Quiet, ReadFlags, SearchFlags, Threads, position_at, worded,
};
use super::progress::Progress;
use crate::analysis::{Analyzer, Settings};
use crate::cancel::Cancel;
use crate::engine::can_play;
use crate::job::forecast::{Subject, columns};
use crate::job::profile::{Analyzers, Profiled, Subjects, profile};
use crate::job::{Collection, Event, Monitor, Origin};
use crate::layout::{PROFILE, holds_results};
use crate::profile::FEWEST_GAMES;
use crate::record::{Filters, ReadOptions, Roster, Selection, UnknownPlayer};
use crate::review::USUAL_NODES;
use crate::table::{csv_header, csv_row};
use crate::text::{counted, percent, quoted};

#[derive(clap::Args)]
#[command(mut_args = worded("inputs", "Files, folders, archives, - for standard input, or results folders"))]
#[command(mut_args = worded("player", "The player: the whole name, in any spacing, case or order"))]
#[command(mut_args = worded("margins", "The first is that of rise and fall [default: 1000]"))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// Set a second player beside the first
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// Review the players' games among the records, for accuracy and errors; it takes seconds a game
    #[arg(long)]
    review: bool,
    /// Only print the player's likely moves after these, such as "h8 h9 i9", as CSV
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["against", "review", "output"])]
    at: Option<String>,
    /// The folder for the page, the tables and the figure [default: profile, within the results or
    /// within out]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    figure: FigureFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let [name] = &args.read.choose.player[..] else {
        return Err(Failure::usage(
            "profile needs one --player NAME; the command players lists them",
        ));
    };
    args.threads.start()?;
    let style = args.figure.style()?;
    let mut selection = args.read.choose.selection()?;
    let filters = selection.filters.split_off_players();
    if args.at.is_some() && !filters.whole_names().is_empty() {
        return Err(Failure::usage(
            "--at learns from all of the player's games, and takes no filter that names a player",
        ));
    }
    let origins = args.read.origins(&args.inputs.paths)?;
    let origins: Vec<Origin> = origins
        .into_iter()
        .map(|origin| origin.with_selection(selection.clone()))
        .collect();
    let settings = settings(args, &origins)?;
    let collection = Collection::read(&origins, &telling_monitor(true))?;
    let roster = Roster::of_games(collection.plain_games(), &filters.aliases);
    let find = |name: &String| {
        roster
            .find(name)
            .map_err(|unknown| why_absent(unknown, &origins, &filters))
    };
    let players: Vec<usize> = [name]
        .into_iter()
        .chain(&args.against)
        .map(find)
        .collect::<Done<_>>()?;
    for name in filters.whole_names() {
        find(name)?;
    }
    let subjects = Subjects {
        roster: &roster,
        players: &players,
        filters: &filters,
    };
    if let Some(&absent) = players
        .iter()
        .find(|&&player| !subjects.has_games(player, &collection))
    {
        return Err(none_chosen(&roster.people[absent].name));
    }
    if players.get(1) == players.first() {
        return Err(Failure::usage("--against names the same player"));
    }
    if args.at.is_some() {
        return print_forecast(
            args,
            Subject {
                collection: &collection,
                roster: &roster,
                player: players[0],
            },
        );
    }

    let field = Analyzer::new(settings.clone());
    let reviewer = args
        .review
        .then(|| Analyzer::new(settings.with_review(USUAL_NODES)));
    let analyzers = Analyzers {
        own: reviewer.as_ref().unwrap_or(&field),
        field: &field,
    };
    let progress = Progress::new(args.quiet.is_on);
    let monitor = Monitor::new().with_listener(|event| match event {
        Event::Note(note) => tell_note(note, args.quiet.is_on),
        _ => progress.hear(event),
    });
    let profiled = profile(&collection, subjects, analyzers, &monitor)?;
    let results = args.inputs.paths.iter().find(|path| holds_results(path));
    let folder = args
        .output
        .clone()
        .unwrap_or(results.cloned().unwrap_or("out".into()).join(PROFILE));
    profiled.write(
        &folder,
        args.plot.format.map(|format| (format, style)),
        &monitor,
    )?;
    if !args.quiet.is_on {
        console::print(&profiled.sheet.readable())?;
        for note in &profiled.sheet.notes {
            tell(&format!("note: {note}"));
        }
        tell(&format!("Open {}", folder.join(Profiled::PAGE).display()));
    }
    Ok(())
}

fn none_chosen(name: &str) -> Failure {
    Failure::Work(format!("the filters leave no game of {}", quoted(name)))
}

/// The name may be unknown only among the chosen games.
fn why_absent(unknown: UnknownPlayer, origins: &[Origin], filters: &Filters) -> Failure {
    let whole: Vec<Origin> = origins
        .iter()
        .map(|origin| origin.clone().with_selection(Selection::default()))
        .collect();
    let Ok(all) = Collection::read(&whole, &Monitor::new()) else {
        return Failure::work(unknown);
    };
    match Roster::of_games(all.plain_games(), &filters.aliases).find(&unknown.name) {
        Ok(_) => none_chosen(&unknown.name),
        Err(unknown) => Failure::work(unknown),
    }
}

/// For the records among the inputs.
fn settings(args: &Args, origins: &[Origin]) -> Done<Settings> {
    if origins.iter().all(|origin| origin.method().is_some()) {
        let search = &args.search;
        if args.review
            || search.shape_the_search()
            || search.thresholds.is_some()
            || search.margins.is_some()
        {
            return Err(Failure::usage(
                "saved results keep their values; --review and the search's flags need the records",
            ));
        }
        return Ok(Settings::default());
    }
    let saved = origins.iter().find_map(Origin::method);
    let settings = args.search.settings_like(saved)?;
    if saved.is_none() && settings.method().margins().is_empty() {
        return Ok(settings.with_margins([1000])?);
    }
    Ok(settings)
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
    let options = ReadOptions::default()
        .with_rule(variant.rule())
        .with_size(variant.size())
        .with_k(variant.k())?;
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
    if !args.quiet.is_on {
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
