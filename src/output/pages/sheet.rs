//! One game, with all that is known of it.

use serde::Serialize;

use super::{Entry, Line, Scene, scenes};
use crate::analysis::review::Mark;
use crate::analysis::{AnalyzedGame, Method, Row, Situation, Unit};
use crate::game::{Color, Game, Header, Move, NodeId, Point, Position, Rule, Variant};
use crate::search::engine::is_trained_for;
use crate::search::exact::Scn;
use crate::search::proof::Verdict;

/// A position's values, from the side of the player to move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlyValues {
    m: i32,
    best: Option<Point>,
    scn: Vec<Scn>,
    pub rise: Vec<Scn>,
    pub fall: Vec<Scn>,
    win_chance: Option<f64>,
    situation: Option<Situation>,
    /// The M of the game's own move.
    m_played: Option<i32>,
}

impl PlyValues {
    pub fn of(row: &Row) -> PlyValues {
        PlyValues {
            m: row.m,
            best: row.best_move,
            scn: row.scn.clone(),
            rise: row.rise.clone(),
            fall: row.fall.clone(),
            win_chance: row.win_chance,
            situation: row.situation,
            m_played: row.m_played,
        }
    }
}

/// Moves by each player in turn that can be stepped through, and the scene after each.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ShownLine {
    points: Vec<Point>,
    scenes: Vec<Scene>,
}

impl ShownLine {
    fn new(position: &Position, points: &[Point]) -> ShownLine {
        let players = [position.turn, !position.turn].into_iter().cycle();
        let step = |(&point, color): (&Point, Color)| Move {
            color,
            point: Some(point),
        };
        let moves: Vec<Move> = points.iter().zip(players).map(step).collect();
        let scenes = scenes(position.clone(), &moves).split_off(1);
        ShownLine {
            points: points[..scenes.len()].to_vec(),
            scenes,
        }
    }
}

/// What a review says of one move, and of the position before it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlyReview {
    mark: Option<Mark>,
    proof: Option<(Verdict, ShownLine)>,
    advice: Option<ShownLine>,
    chance: Option<f64>,
    cost: Option<f64>,
    /// Where one move alone holds or wins, whether it was found.
    found_only_move: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Review {
    plies: Vec<PlyReview>,
    /// Of the final position, unless the game is over there.
    ending: Option<PlyReview>,
    /// Black's and White's.
    accuracy: [Option<f64>; 2],
    deciding_ply: Option<usize>,
}

impl Review {
    pub fn of(analyzed: &AnalyzedGame) -> Option<Review> {
        analyzed.method.proof_nodes?;
        let review = |(row, (position, _)): (Row, (Position, Move))| {
            let shown = |points: &[Point]| ShownLine::new(&position, points);
            let advice = row.advice.as_ref();
            PlyReview {
                mark: row.mark,
                proof: row
                    .proof
                    .as_ref()
                    .map(|proof| (proof.verdict, shown(&proof.line))),
                advice: advice.map(|advice| shown(&advice.line)),
                chance: advice.map(|advice| advice.chance),
                cost: advice.and_then(|advice| advice.cost),
                found_only_move: row.found_only_move(),
            }
        };
        let ending = analyzed.ending().map(|ending| PlyReview {
            mark: None,
            proof: (ending.proof)
                .map(|proof| (proof.verdict, ShownLine::new(&ending.position, &proof.line))),
            advice: None,
            chance: ending.chance,
            cost: None,
            found_only_move: None,
        });
        Some(Review {
            ending,
            plies: analyzed
                .rows_for_readers()
                .zip(analyzed.game.plies())
                .map(review)
                .collect(),
            accuracy: Color::ALL.map(|side| analyzed.accuracy(side)),
            deciding_ply: analyzed.deciding_ply(),
        })
    }
}

/// A game's whole record.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ShownBook {
    sgf: String,
    /// In pre-order: the node before the game's first move, and that of each move.
    nodes: Vec<NodeId>,
}

impl ShownBook {
    /// `None` if the record has nothing but moves.
    pub fn of(game: &Game) -> Option<ShownBook> {
        if game.header == Header::default()
            && game.unplayed.is_empty()
            && game.telling_book().is_none()
        {
            return None;
        }
        let book = game.written_book();
        Some(ShownBook {
            nodes: book.nodes_of(&game.moves, book.main_line_end())?,
            sgf: book.text(),
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sheet {
    pub entry: Entry,
    line: Line,
    book: Option<ShownBook>,
    /// Before the first move, and after each.
    scenes: Vec<Scene>,
    /// Before each move, or none at all.
    pub values: Vec<PlyValues>,
    /// The final position's, for the player who would move next.
    last_win_chance: Option<f64>,
    pub review: Option<Review>,
    /// What is amiss in the record.
    pub warnings: Vec<String>,
}

impl Sheet {
    pub fn new(number: u64, game: &Game) -> Sheet {
        Sheet {
            entry: Entry::new(number, game),
            line: Line::of(game),
            book: ShownBook::of(game),
            scenes: scenes(game.first_position(), &game.moves),
            values: Vec::new(),
            last_win_chance: None,
            review: None,
            warnings: Vec::new(),
        }
    }

    pub fn of(analyzed: &AnalyzedGame) -> Sheet {
        Sheet {
            values: analyzed.rows.iter().map(PlyValues::of).collect(),
            last_win_chance: analyzed.last_win_chance(),
            review: Review::of(analyzed),
            warnings: analyzed.warnings.clone(),
            ..Sheet::new(analyzed.number, &analyzed.game)
        }
    }
}

/// How a page's values are computed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Search {
    /// The same for all searches of one kind, as an address names it.
    tree: &'static str,
    /// Its evaluation's.
    name: String,
    description: String,
    unit: Unit,
    /// The winning length and the rules that it is for, where it is not for all.
    only_for: Option<(u8, Vec<Rule>)>,
    thresholds: Vec<i32>,
    margins: Vec<i32>,
    situation_threshold: i32,
}

impl Search {
    pub fn of(method: &Method) -> Search {
        let known = |&rule: &Rule| is_trained_for(rule.into());
        let rules = Rule::ALL.into_iter().filter(known).collect();
        let is_network = method.unit() == Unit::PerCent;
        Search {
            tree: if is_network { "network" } else { "lines" },
            name: method.eval.clone(),
            unit: method.unit(),
            only_for: is_network.then_some((Variant::USUAL_K, rules)),
            description: method.description(),
            thresholds: method.thresholds.clone(),
            margins: method.margins.clone(),
            situation_threshold: method.situation_threshold,
        }
    }
}

/// Where a page lives.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Home {
    /// In a report's folder.
    Folder,
    /// In a file that needs no other.
    Alone,
    /// On a server, as one of its games.
    Server,
    /// On a server, with whatever game its address holds.
    Board,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct GamePage {
    pub home: Home,
    pub sheet: Sheet,
    /// The sheet's values are the first one's. A server has a second, on the other kind of tree.
    pub searches: Vec<Search>,
    /// The numbers of the games before and after it.
    pub neighbours: [Option<u64>; 2],
    /// Whether there is a list of games to go back to.
    pub has_list: bool,
    /// What was guessed in reading the record.
    pub notes: Vec<String>,
}
