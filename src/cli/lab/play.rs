//! `lab play`.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use super::flags::{BoardFlags, described, players};
use crate::analysis::{Examiner, Resources};
use crate::cli::console::print;
use crate::cli::destination::Destination;
use crate::cli::diagram::diagram;
use crate::cli::flags::{SearchFlags, check_variant};
use crate::cli::table::{cell, m_cell, scn_list};
use crate::cli::{Done, Failure};
use crate::game::{ByColor, Color, Header, Outcome, Point, Rule};
use crate::lab::{Bout, Conditions, Mind};
use crate::random::stream;
use crate::record::write;

const HELP: &str = "Type a point such as b2, or hint, undo, resign or quit.";

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    board: BoardFlags,
    /// freestyle, standard or renju
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// Your opponent: random, semi-random:N, die-hard:N, minimax:N or a strategy file
    #[arg(long, default_value = "minimax:4")]
    player: String,
    /// Your colour; Black is X and moves first
    #[arg(long, default_value = "black", value_parser = ["black", "white"])]
    color: String,
    /// The seed of the opponent's choices [default: another each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the game to this new SGF file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let (variant, settings) = (args.board.variant(args.rule)?, args.search.settings()?);
    check_variant(&settings, variant)?;
    let [opponent] = &players("--player", &args.player, variant)?[..] else {
        return Err(Failure::usage("--player: give one opponent, not a range"));
    };
    if let Some(path) = args.save.as_ref().filter(|path| path.exists()) {
        return Err(Failure::usage(format!("--save {}: the file exists", path.display())));
    }
    let destination = args.save.as_deref().map(|path| Destination::open(Some(path), false)).transpose()?;
    let conditions =
        Conditions { variant, stops: false, evaluation: settings.evaluation.clone(), radius: None, random_plies: None };
    let examiner = Examiner::new(settings, Resources::default());
    let you = if args.color == "black" { Color::Black } else { Color::White };
    let seed =
        args.seed.unwrap_or_else(|| std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_nanos().into()));
    let (mut bout, mut mind, mut random) = (Bout::new(variant), Mind::new(opponent, &conditions), stream(seed, 0));

    print(&format!("{}. You are {}, against {opponent}. {HELP}\n", described(variant), you.title()))?;
    while bout.outcome.is_none() {
        if bout.position.turn != you {
            let choice = mind.choose(&mut bout);
            bout.follow(&choice, &mut random);
            print(&format!("{opponent} plays {}.\n", cell(bout.moves.last())))?;
        } else if !take_turn(&mut bout, &examiner)? {
            break;
        }
    }
    let ending = bout
        .outcome
        .map_or("The game is left unfinished".into(), |outcome| format!("The game is over: {}", outcome.phrase()));
    if let Some(mut destination) = destination {
        let players = ByColor::from_fn(|color| if color == you { "you".into() } else { opponent.to_string() });
        destination.write(&write::sgf(&bout.to_game(Header { players, ..Header::default() }), &[]))?;
        destination.finish()?;
    }
    print(&format!("\n{}\n{ending}.\n", diagram(&bout.position, &[])))
}

/// Returns whether the user plays on.
fn take_turn(bout: &mut Bout, examiner: &Examiner) -> Done<bool> {
    const LONGEST_LINE: u64 = 1000;
    let (values, ply) = (examiner.examine(&bout.position).values, bout.moves.len() + 1);
    let scns = scn_list(values.scn, examiner.settings.thresholds());
    print(&format!("\n{}Your M is {}, and your SCN is {}.\n", diagram(&bout.position, &[]), m_cell(values.m), scns))?;
    loop {
        print(&format!("Ply {ply}> "))?;
        let mut line = Vec::new();
        if io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            return Ok(false);
        }
        let word = String::from_utf8_lossy(&line).trim().to_lowercase();
        let answer = match (word.as_str(), word.parse::<Point>()) {
            ("quit" | "q", _) => return Ok(false),
            ("hint", _) => format!("The search would play {}.", cell(values.best_move)),
            ("undo", _) if ply < 3 => "You have no move to take back.".into(),
            ("undo", _) => {
                bout.return_to(ply - 3);
                return Ok(true);
            }
            ("resign", _) => {
                bout.outcome = Some(Outcome::win_for(!bout.position.turn));
                return Ok(true);
            }
            (_, Err(_)) => HELP.into(),
            (_, Ok(point)) if !bout.position.variant.size.contains(point) => format!("{point} is off the board."),
            (_, Ok(point)) if bout.position.board.stone(point).is_some() => format!("{point} is occupied."),
            (_, Ok(point)) => match bout.position.foul(point) {
                Some(foul) => format!("{point} is forbidden ({foul})."),
                None => {
                    bout.play(point);
                    return Ok(true);
                }
            },
        };
        print(&format!("{answer}\n"))?;
    }
}
