//! Moves that are pasted, and files that are dropped.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::App;
use crate::game::{Game, Rule, Size};
use crate::output::pages::{Entry, Line, Turn};
use crate::records::{ChosenGame, Found, Inputs, ReadCause, ReadOptions, WarningCause, first_stop};
use crate::support::cancel::Cancel;
use crate::support::message::{Message, Spelling};
use crate::tasks::Error;

/// A longer file is better served by itself.
const MOST_GAMES: usize = 200;
const MOST_VARIATIONS: usize = 200;

/// What is known of a dropped file or a pasted text. A page sends it as the query of an address.
#[derive(Deserialize)]
pub struct ReadQuestion {
    /// A file's name. Pasted text has none.
    name: Option<String>,
    /// Those of the board on the page, which pasted moves are played on.
    rule: Rule,
    size: Size,
    k: u8,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReadGame {
    entry: Entry,
    line: Line,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReadAnswer {
    /// There is at least one.
    games: Vec<ReadGame>,
    /// The other lines of a single game's tree, each from the start.
    variations: Vec<Vec<Turn>>,
    /// What was left out, and why.
    notes: Vec<String>,
}

/// What some inputs hold, up to a number of games.
#[derive(Default)]
struct ReadGames {
    games: Vec<ChosenGame>,
    has_more: bool,
    first_stop: Option<Message>,
    first_skipped: Option<String>,
}

impl ReadGames {
    fn of(inputs: &Inputs, most: usize, cancel: &Cancel) -> ReadGames {
        let mut read = ReadGames::default();
        inputs.read_until(cancel, |found| {
            if read.first_stop.is_none() {
                read.first_stop = first_stop(&found).map(|stop| stop.message());
            }
            match found {
                Found::Game(_) if read.games.len() == most => {
                    read.has_more = true;
                    return ControlFlow::Break(());
                }
                Found::Game(chosen) => read.games.push(*chosen),
                Found::Skipped(error) => {
                    // A page has no setting that overrides the format.
                    let cause = match error.cause() {
                        ReadCause::NoRecord(seeming) => format!(
                            "{}: this seems to be {seeming}, not a gomoku record",
                            error.file()
                        ),
                        _ => error.to_string(),
                    };
                    read.first_skipped.get_or_insert(cause);
                }
                _ => {}
            }
            ControlFlow::Continue(())
        });
        read
    }
}

/// Whether a variation, from where it leaves the game, has each player move in turn, as on a page.
fn takes_turns(variation: &Game, game: &Game) -> bool {
    let pairs = variation.moves.iter().zip(&game.moves);
    let shared = pairs.take_while(|(one, other)| one == other).count();
    let first = game
        .position_before(shared + 1)
        .map(|position| position.turn);
    let players = first.into_iter().flat_map(|first| [first, !first]).cycle();
    variation.moves[shared..]
        .iter()
        .zip(players)
        .all(|(step, player)| step.color == player)
}

impl App {
    pub(super) fn read_games(
        &self,
        question: &ReadQuestion,
        bytes: &[u8],
        cancel: &Cancel,
    ) -> Result<ReadAnswer, Error> {
        let inputs = self.inputs(question, bytes)?.with_positions();
        let read = ReadGames::of(&inputs, MOST_GAMES, cancel);
        cancel.check()?;
        if let (None, Some(stop), 1) = (&question.name, read.first_stop, read.games.len()) {
            return Err(Error::cannot(stop));
        }
        if read.games.is_empty() {
            let cause = read.first_skipped.unwrap_or("no game was found".into());
            return Err(Error::cannot(cause));
        }
        let mut notes: Vec<String> = Vec::new();
        notes.extend(read.first_skipped.map(|cause| format!("Skipped: {cause}.")));
        if read.has_more {
            notes.push(format!(
                "These are the first {MOST_GAMES} games; gobang-scn serve FILE opens them all."
            ));
        }
        let mut games = read.games;
        let mut variations = Vec::new();
        if let [only] = &mut games[..] {
            let options = inputs.options.clone().with_variations(true);
            let tree = ReadGames::of(&inputs.with_options(options), MOST_VARIATIONS + 1, cancel);
            if tree.has_more {
                notes.push(format!(
                    "Only the first {MOST_VARIATIONS} variations are shown."
                ));
            }
            notes.extend(
                tree.first_stop
                    .map(|stop| format!("A line is cut short at {stop}.")),
            );
            for other in tree.games.iter().skip(1) {
                if takes_turns(&other.game, &only.game) {
                    variations.push(Line::of(&other.game).moves);
                } else {
                    notes.push(format!(
                        "Variation {} is left out: its players do not take turns.",
                        other.number - 1
                    ));
                }
            }
            only.warnings
                .retain(|warning| !matches!(warning.cause(), WarningCause::OtherLines(_)));
        }
        let shown = |chosen: &ChosenGame| ReadGame {
            entry: Entry::new(chosen.number, &chosen.game),
            line: Line::of(&chosen.game),
            warnings: chosen
                .warnings
                .iter()
                .map(|warning| Spelling::Flag.show(warning))
                .collect(),
        };
        Ok(ReadAnswer {
            games: games.iter().map(shown).collect(),
            variations,
            notes,
        })
    }

    fn inputs(&self, question: &ReadQuestion, bytes: &[u8]) -> Result<Inputs, Error> {
        // A format that was named for the served files says nothing of this one.
        let options = ReadOptions {
            format: None,
            variations: false,
            ..self.options.clone()
        };
        if let Some(name) = &question.name {
            return Ok(Inputs::from_bytes(name, bytes).with_options(options));
        }
        let options = ReadOptions {
            encoding: Some(encoding_rs::UTF_8),
            ..options
        };
        let on_the_board = ReadOptions {
            rule: Some(question.rule),
            size: question.size,
            k: question.k,
            ..options.clone()
        };
        let text = String::from_utf8_lossy(bytes);
        // Several games would repeat a point, so lines that can be played on end are one that was
        // wrapped.
        if let Some(Ok(joined)) = Inputs::of_moves(&text.replace(['\n', '\r'], " "), &on_the_board)
        {
            return Ok(joined);
        }
        match Inputs::of_moves(&text, &on_the_board) {
            Some(moves) => moves.map_err(|stop| Error::cannot(stop.message())),
            None => Ok(Inputs::from_bytes("the pasted text", bytes).with_options(options)),
        }
    }
}
