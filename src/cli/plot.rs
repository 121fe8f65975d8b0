//! `plot`: figures from saved results.

use std::path::PathBuf;

use clap::ValueEnum;

use super::console::{counted, tell};
use super::flags::{ChooseFlags, ThreadFlags};
use super::job::{self, Drawing};
use super::saved_games::each_saved_game;
use super::{Done, Failure};
use crate::analysis::{Analysed, Batch};
use crate::game::Color;
use crate::render::{ImageFormat, Method, OverlayFigure, file_stem, render};
use crate::results::{Folder, PLOTS, Saved, Stage};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A results folder
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// The folder whose plots/ gets the figures [default: DIR]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The kind of figure
    #[arg(long, default_value = "png")]
    plot: ImageFormat,
    /// Only the games with these numbers
    #[arg(long, value_delimiter = ',', value_name = "N")]
    game: Vec<u64>,
    /// Draw one player's M and SCN on one chart, like the paper's Figure 1(a)
    #[arg(long, value_name = "PLAYER")]
    overlay: Option<Player>,
    /// The threshold for --overlay [default: the highest]
    #[arg(long, value_name = "T", requires = "overlay", allow_negative_numbers = true)]
    threshold: Option<i32>,
    /// Print no summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    choose: ChooseFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Player {
    Black,
    White,
    Winner,
    Loser,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let saved = Saved::open(&args.results)?;
    let method = job::method(&saved.run.settings);
    let place = threshold_place(args, &method)?;
    let output = args.output.as_ref().unwrap_or(&args.results);
    let stage = Folder::open(output)?.stage("plot")?;
    let drawing = Drawing { method: &method, format: args.plot, last: saved.run.input_games };

    let (mut batch, mut numbers, mut drawn) = (Batch::new(), Vec::new(), 0);
    let mut work = |batch: &mut Batch<Analysed>| {
        let outcomes = batch.work(|analysed| draw(args, &drawing, place, &analysed, &stage));
        outcomes.into_iter().try_for_each(|outcome| outcome.map(|was_drawn| drawn += u64::from(was_drawn)))
    };
    each_saved_game(&saved, Some(&args.choose), |analysed| {
        if !args.game.is_empty() && !args.game.contains(&analysed.number) {
            return Ok(());
        }
        numbers.push(analysed.number);
        if batch.add(analysed) { work(&mut batch) } else { Ok(()) }
    })?;
    work(&mut batch)?;
    if let Some(absent) = args.game.iter().find(|number| !numbers.contains(number)) {
        return Err(Failure::Work(format!("{}: there is no game {absent} among those chosen", args.results.display())));
    } else if drawn == 0 {
        return Err(Failure::Work("no chosen game has a winner; use --overlay black or white".into()));
    }
    stage.publish(|_| false)?;
    if !args.quiet {
        let undecided = numbers.len() as u64 - drawn;
        let passed =
            if undecided > 0 { format!("; {} had no winner", counted(undecided, "game")) } else { String::new() };
        tell(&format!("Drew {} in {}{passed}", counted(drawn, "figure"), output.join(PLOTS).display()));
    }
    Ok(())
}

fn threshold_place(args: &Args, method: &Method) -> Done<usize> {
    let wanted = args.threshold.or(method.thresholds.iter().copied().max());
    let place = method.thresholds.iter().position(|&threshold| Some(threshold) == wanted);
    place.ok_or_else(|| {
        Failure::usage(format!("--threshold must be one that the results hold: {:?}", method.thresholds))
    })
}

/// Returns whether the game has the player that was asked for.
fn draw(args: &Args, drawing: &Drawing<'_>, place: usize, analysed: &Analysed, stage: &Stage) -> Done<bool> {
    let side = match args.overlay {
        None => return drawing.draw(analysed, stage).map(|()| true),
        Some(Player::Black) => Some(Color::Black),
        Some(Player::White) => Some(Color::White),
        Some(Player::Winner) => analysed.game.winner(),
        Some(Player::Loser) => analysed.game.winner().map(|winner| !winner),
    };
    let Some(side) = side else { return Ok(false) };
    let bytes = render(&OverlayFigure { analysed, method: drawing.method, side, place }, args.plot)?;
    let name = format!(
        "{PLOTS}/{}-{side}-T{}.{}",
        file_stem(analysed, drawing.last),
        drawing.method.thresholds[place],
        args.plot
    );
    stage.write(&name, &bytes)?;
    Ok(true)
}
