//! `lab play`.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use clap::builder::TypedValueParser;

use super::flags::{GameFlags, players};
use crate::analysis::Analyzer;
use crate::cancel::Cancel;
use crate::cli::console::print;
use crate::cli::destination::Destination;
use crate::failure::{Done, Failure};
use crate::flags::{Choice, SearchFlags, one_of};
use crate::game::{ByColor, Color, IllegalMove, Point};
use crate::lab::{Bot, Conditions, LiveGame};
use crate::random::stream;
use crate::search::{Scn, readable_m};
use crate::text::or_blank;

const HELP: &str = "Type a point such as b2, or hint, undo, resign or quit.";

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Your opponent: random, semi-random:N, die-hard:N, minimax:N or a strategy file
    #[arg(long, default_value = "minimax:4")]
    player: String,
    /// Your colour; Black is X and moves first
    #[arg(
        long,
        default_value = "black",
        value_parser = colors()
    )]
    color: Color,
    /// The seed of the opponent's choices [default: another each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the game to this new SGF file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
}

fn colors() -> impl TypedValueParser<Value = Color> {
    one_of([
        Choice::new("black", Color::Black),
        Choice::new("white", Color::White),
    ])
}

pub(super) fn run(args: &Args) -> Done {
    let variant = args.game.variant()?;
    let settings = args.search.settings()?;
    settings.check(variant)?;
    let [opponent] = &players("--player", &args.player, variant)?[..] else {
        return Err(Failure::usage("--player: give one opponent, not a range"));
    };
    let mut destination = None;
    if let Some(path) = &args.save {
        if path.exists() {
            return Err(Failure::Usage(format!(
                "--save {}: the file exists",
                path.display()
            )));
        }
        destination = Some(Destination::open(Some(path), false)?);
    }
    let conditions = Conditions {
        variant,
        stops: false,
        evaluation: settings.evaluation.clone(),
        radius: None,
        random_plies: None,
    };
    let analyzer = Analyzer::new(settings);
    let cancel = Cancel::new();
    let mut bot = Bot::new(opponent, &conditions, &cancel);
    let mut random = stream(args.seed.unwrap_or_else(seed_from_clock), 0);
    let mut game = LiveGame::new(variant);

    print(&format!(
        "{}. You are {}, against {opponent}. {HELP}\n",
        variant.phrase(),
        args.color.title()
    ))?;
    while game.outcome().is_none() {
        if game.turn() != args.color {
            let choice = bot.choose(&mut game)?;
            game.follow(&choice, &mut random);
            print(&format!(
                "{opponent} plays {}.\n",
                or_blank(game.points().last())
            ))?;
        } else if !take_turn(&mut game, &analyzer)? {
            break;
        }
    }
    if let Some(mut destination) = destination {
        let names = ByColor::from_fn(|color| {
            if color == args.color {
                "you".into()
            } else {
                opponent.to_string()
            }
        });
        destination.write(&game.to_game(names, String::new()).to_sgf())?;
        destination.finish()?;
    }
    let ending = match game.outcome() {
        Some(outcome) => format!("The game is over: {}", outcome.phrase()),
        None => "The game is left unfinished".into(),
    };
    print(&format!("\n{}\n{ending}.\n", game.position()))
}

fn seed_from_clock() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |time| time.subsec_nanos().into())
}

/// Returns whether the user plays on.
fn take_turn(game: &mut LiveGame, analyzer: &Analyzer) -> Done<bool> {
    let values = analyzer.search(game.position(), &Cancel::new())?;
    let scns = Scn::listed(&values.scn, analyzer.settings().thresholds());
    print(&format!(
        "\n{}Your M is {}, and your SCN is {scns}.\n",
        game.position(),
        readable_m(values.m)
    ))?;
    let ply = game.plies() + 1;
    loop {
        print(&format!("Ply {ply}> "))?;
        let Some(word) = read_word().map_err(Failure::work)? else {
            return Ok(false);
        };
        let answer = match word.as_str() {
            "quit" | "q" => return Ok(false),
            "hint" => format!("The search would play {}.", or_blank(values.best_move)),
            "undo" if ply < 3 => "You have no move to take back.".into(),
            "undo" => {
                game.return_to(ply - 3);
                return Ok(true);
            }
            "resign" => {
                game.resign();
                return Ok(true);
            }
            _ => match word.parse::<Point>().map(|point| game.try_play(point)) {
                Ok(Ok(())) => return Ok(true),
                Ok(Err(illegal)) => refusal(illegal),
                Err(_) => HELP.into(),
            },
        };
        print(&format!("{answer}\n"))?;
    }
}

/// `None` at the end of the input.
fn read_word() -> io::Result<Option<String>> {
    const LONGEST_LINE: u64 = 1000;
    let mut line = Vec::new();
    if io::stdin()
        .lock()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)?
        == 0
    {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&line).trim().to_lowercase()))
}

fn refusal(illegal: IllegalMove) -> String {
    match illegal {
        IllegalMove::OffBoard(point, _) => format!("{point} is off the board."),
        IllegalMove::Occupied(point) => format!("{point} is occupied."),
        IllegalMove::Forbidden(point, foul) => format!("{point} is forbidden ({foul})."),
        IllegalMove::AfterWin(_) => format!("{illegal}."),
    }
}
