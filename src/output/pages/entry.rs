use serde::Serialize;

use crate::analysis::AnalyzedGame;
use crate::game::{Color, Game, Opening, Outcome, Pattern, Rule};
use crate::records::{Aliases, Roster, other_forms};
use crate::search::engine::is_trained_for;

/// A game in a list. Text that its record lacks is empty.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Entry {
    pub number: u64,
    black: String,
    white: String,
    event: String,
    date: String,
    /// The date as `2012-05-05`, if it has only that reading.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    day: Option<String>,
    /// Its code, its name and its Chinese name, parted by spaces.
    opening: String,
    rule: Rule,
    result: Option<Outcome>,
    plies: usize,
    /// Black's marked moves and White's, where moves were marked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    marks: Option<[usize; 2]>,
    /// Where the game has been analysed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pattern: Option<Pattern>,
    /// For a problem to be solved, a name that its mirror images have too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
}

fn names_of(opening: Opening) -> String {
    format!("{opening} {}", opening.chinese_name())
}

fn problem_name(game: &Game) -> Option<String> {
    if !game.is_problem() || !is_trained_for(game.variant) {
        return None;
    }
    let start = game.position_before(1)?;
    Some(format!("{:016x}", start.canonical().0.hash()))
}

impl Entry {
    pub fn new(number: u64, game: &Game) -> Entry {
        Entry {
            number,
            black: game.player(Color::Black).into(),
            white: game.player(Color::White).into(),
            event: game.event().into(),
            date: game.date().into(),
            day: game.day(),
            opening: game.opening().map(names_of).unwrap_or_default(),
            rule: game.rule(),
            result: game.result(),
            plies: game.moves.len(),
            marks: None,
            pattern: None,
            problem: problem_name(game),
        }
    }

    pub fn of(analyzed: &AnalyzedGame) -> Entry {
        let marks = |side: Color| {
            let own = analyzed.rows.iter().filter(|row| row.player() == side);
            own.filter(|row| row.mark.is_some()).count()
        };
        Entry {
            marks: analyzed.method.proof_nodes.map(|_| Color::ALL.map(marks)),
            pattern: Some(analyzed.progress().pattern),
            ..Entry::new(analyzed.number, &analyzed.game)
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameList {
    games: Vec<Entry>,
    /// Where the games and their values come from.
    about: String,
    /// All that there are, as an entry names them.
    openings: Vec<String>,
    /// Each spelling or alias that is not its player's usual name, with that name.
    aliases: Vec<(String, String)>,
    /// Each usual name that may stand for other players, with theirs.
    doubts: Vec<(String, Vec<String>)>,
    /// Other forms of the list's Chinese characters, each with the simplified one.
    forms: Vec<(char, char)>,
    served: bool,
}

impl GameList {
    pub fn new(games: Vec<Entry>, aliases: &Aliases, about: String, served: bool) -> GameList {
        let pairings: Vec<_> = games
            .iter()
            .map(|game| ([&*game.black, &*game.white], game.result))
            .collect();
        let roster = Roster::new(&pairings, aliases);
        let name_of = |player: usize| roster.people[player].name.clone();
        let others = roster.other_names();
        let doubts = roster
            .doubts()
            .into_iter()
            .enumerate()
            .filter(|own| !own.1.is_empty());
        let doubts =
            doubts.map(|(own, others)| (name_of(own), others.into_iter().map(name_of).collect()));
        let openings: Vec<String> = Opening::all().map(names_of).collect();
        let fields = games
            .iter()
            .flat_map(|game| [&game.black, &game.white, &game.event]);
        let names = others.iter().flat_map(|pair| [&pair.0, &pair.1]);
        GameList {
            forms: other_forms(fields.chain(names).chain(&openings).map(String::as_str)),
            doubts: doubts.collect(),
            aliases: others,
            games,
            about,
            openings,
            served,
        }
    }
}
