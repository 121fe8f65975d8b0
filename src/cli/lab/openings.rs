//! `lab openings`.

use std::path::PathBuf;

use serde_json::json;

use super::flags::OutputFlags;
use crate::cli::console::counted;
use crate::cli::flags::ReadFlags;
use crate::cli::table::table;
use crate::cli::{Done, Failure, tally};
use crate::game::{Point, Size};
use crate::lab::{MoveRow, Openings};
use crate::render::{OpeningMap, grouped};
use crate::study::rounded;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Files, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Results by the move after this start, such as b2 or h8,h9
    #[arg(long, value_name = "MOVES", value_parser = start)]
    after: Option<Start>,
    /// Count mirrored and rotated lines as one
    #[arg(long)]
    fold: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Clone)]
struct Start(Vec<Point>);

fn start(text: &str) -> Result<Start, crate::game::InvalidValue> {
    text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect::<Result<_, _>>().map(Start)
}

/// Each with the stem of its figure's name.
fn questions(args: &Args, size: Size) -> Vec<(&'static str, Openings)> {
    let question = |start: &[Point], ply: usize| Openings::new(size, start.to_vec(), ply, args.fold);
    match &args.after {
        Some(Start(start)) => vec![("after", question(start, start.len() + 1))],
        None => vec![("first_move", question(&[], 1)), ("reply", question(&[], 2))],
    }
}

pub(super) fn run(args: &Args) -> Done {
    let source = args.read.open(&args.inputs)?;
    let (mut asked, mut board, mut unusable, mut elsewhere) = (Vec::new(), None, 0, 0);
    let counts = tally::each_game(&source, args.output.quiet, |chosen| {
        let game = &chosen.game;
        if board.is_none() {
            (board, asked) = (Some((game.size(), game.variant.k)), questions(args, game.size()));
        }
        match game.result().filter(|_| game.setup.is_empty()) {
            _ if board != Some((game.size(), game.variant.k)) => elsewhere += 1,
            Some(outcome) => asked.iter_mut().for_each(|(_, openings)| openings.add(game, outcome)),
            None => unusable += 1,
        }
        Ok(())
    })?;
    tally::verdict(&source, counts, false)?;
    asked.retain(|(_, openings)| openings.games() > 0);
    if asked.is_empty() {
        return Err(Failure::Work("no game has a result and a move at that point".into()));
    }

    let (stage, mut text) = (args.output.stage()?, String::new());
    for (stem, openings) in &asked {
        let (title, note) = (title(openings, args.fold), verdict(openings));
        text += &format!("{title}\n{}{note}\n\n", readable(openings));
        args.output.draw(&stage, stem, &OpeningMap { openings, title, note })?;
    }
    let rows = asked.iter().flat_map(|(stem, openings)| {
        openings.rows().into_iter().map(move |row @ MoveRow { point, games, wins, draws }| {
            let [low, high] = row.interval().map(rounded);
            json!({
                "question": stem, "ply": openings.ply, "player": openings.player(), "move": point, "games": games,
                "wins": wins, "draws": draws, "losses": games - wins - draws, "win_rate": rounded(row.win_rate()),
                "low": low, "high": high, "p": openings.significance().map(|test| test.p),
            })
        })
    });
    stage.write_table("openings.csv", rows)?;
    text += &format!(
        "Left out: {unusable} with no result or with set-up stones, {elsewhere} on another board than the first game.\n"
    );
    args.output.publish(stage, &["openings", "first_move", "reply", "after"], &text)
}

fn title(openings: &Openings, folds: bool) -> String {
    let start: Vec<String> = openings.start.iter().map(ToString::to_string).collect();
    let subject = match openings.ply {
        _ if !start.is_empty() => format!("move after {}", start.join(" ")),
        1 => "first move".into(),
        _ => "reply".into(),
    };
    let (player, games) = (openings.player().title(), counted(openings.games(), "game"));
    format!("Results by {player}'s {subject}, in {games}{}", if folds { ", mirrored lines folded" } else { "" })
}

fn verdict(openings: &Openings) -> String {
    let Some(test) = openings.significance() else { return "Too few moves have enough games for a test.".into() };
    let p = if test.p < 0.001 { "p < 0.001".into() } else { format!("p = {:.3}", test.p) };
    let finding =
        if test.p < 0.05 { "The win rate differs between the moves" } else { "The differences could be chance" };
    format!("{finding}: chi-squared {:.1}, df {}, {p}.", test.chi_squared, test.freedom)
}

fn readable(openings: &Openings) -> String {
    let cells = |row: MoveRow| {
        let [rate, low, high] =
            [row.win_rate(), row.interval()[0], row.interval()[1]].map(|share| format!("{:.1}%", 100.0 * share));
        let counts = [row.games, row.wins, row.draws, row.games - row.wins - row.draws].map(grouped);
        [row.point.to_string()].into_iter().chain(counts).chain([rate, format!("{low} to {high}")]).collect()
    };
    table(
        ["move", "games", "wins", "draws", "losses", "win rate", "95% interval"],
        openings.rows().into_iter().map(cells),
    )
}
