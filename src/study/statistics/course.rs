//! How M and the SCNs run through a game, over many games.

use super::quantile::Tally;
use super::share;
use crate::analysis::{AnalyzedGame, Method};
use crate::search::exact::{Scn, WIN};
use crate::support::table::{Cells, cells};

/// The stages of a game, by their names and last plies.
pub(crate) const STAGES: [(&str, usize); 4] = [
    ("1-10", 10),
    ("11-20", 20),
    ("21-40", 40),
    ("41+", usize::MAX),
];
/// The last ply that gets a row of its own.
const LAST_PLY: usize = 80;

pub(crate) fn stage(ply: usize) -> usize {
    STAGES.iter().take_while(|stage| ply > stage.1).count()
}

/// A row of `by_ply.csv`. Winners and losers are those of decisive games.
pub(crate) struct PlyRow {
    pub threshold: i32,
    pub ply: usize,
    pub rows: u64,
    zero: Option<f64>,
    pub median_m: Option<i32>,
    pub median_scn: Option<Scn>,
    pub winners_scn: Option<Scn>,
    pub losers_scn: Option<Scn>,
}

impl PlyRow {
    pub fn cells(&self) -> Cells {
        cells![
            "threshold" => self.threshold,
            "ply" => self.ply,
            "rows" => self.rows,
            "zero" => self.zero,
            "median_m" => self.median_m,
            "median_scn" => self.median_scn,
            "winners_scn" => self.winners_scn,
            "losers_scn" => self.losers_scn,
        ]
    }
}

/// A row of `stuck.csv`.
pub(crate) struct StuckRow {
    pub threshold: i32,
    plies: &'static str,
    rows: u64,
    pub zero: Option<f64>,
    pub infinite: Option<f64>,
}

impl StuckRow {
    pub fn cells(&self) -> Cells {
        cells![
            "threshold" => self.threshold,
            "plies" => self.plies,
            "rows" => self.rows,
            "zero" => self.zero,
            "infinite" => self.infinite,
        ]
    }
}

/// What the SCN did when M jumped.
#[derive(Clone, Copy, Default)]
struct Jumps {
    fell: u64,
    stayed_zero: u64,
    did_not_fall: u64,
}

impl Jumps {
    fn add(&mut self, before: Scn, after: Scn) {
        if after < before {
            self.fell += 1;
        } else if after == Scn::ZERO {
            self.stayed_zero += 1;
        } else {
            self.did_not_fall += 1;
        }
    }
}

#[derive(Clone, Default)]
struct AtPly {
    all: Tally<Scn>,
    winners: Tally<Scn>,
    losers: Tally<Scn>,
}

#[derive(Clone)]
struct AtThreshold {
    by_ply: Vec<AtPly>,
    by_stage: [Tally<Scn>; STAGES.len()],
    jumps: Jumps,
}

pub(crate) struct Course {
    /// A rise in M of this much, between two of a player's rows, is a jump.
    jump: i32,
    thresholds: Vec<(i32, AtThreshold)>,
    m_by_ply: Vec<Tally<i32>>,
    pub games: u64,
    pub late_game: Tally<usize>,
    /// For decisive games: for how many of the last plies the winner was ahead.
    pub ahead_for: Tally<usize>,
}

impl Course {
    pub fn new(method: &Method) -> Course {
        let blank = AtThreshold {
            by_ply: vec![AtPly::default(); LAST_PLY],
            by_stage: Default::default(),
            jumps: Jumps::default(),
        };
        Course {
            jump: method.unit().large_change(),
            thresholds: method
                .thresholds
                .iter()
                .map(|&threshold| (threshold, blank.clone()))
                .collect(),
            m_by_ply: vec![Tally::default(); LAST_PLY],
            games: 0,
            late_game: Tally::default(),
            ahead_for: Tally::default(),
        }
    }

    /// Takes what depends on the threshold of the situations, so `analyzed` must still have that.
    pub fn add_landmarks(&mut self, analyzed: &AnalyzedGame) {
        if let Some(ply) = analyzed.late_game_ply() {
            self.late_game.add(ply);
        }
        if analyzed.game.winner().is_some() {
            self.ahead_for.add(
                analyzed
                    .ahead_ply()
                    .map_or(0, |ply| analyzed.rows.len() + 1 - ply),
            );
        }
    }

    pub fn add(&mut self, AnalyzedGame { game, rows, .. }: &AnalyzedGame) {
        self.games += 1;
        for (tally, row) in self.m_by_ply.iter_mut().zip(rows) {
            tally.add(row.m);
        }
        for (place, (_, counts)) in self.thresholds.iter_mut().enumerate() {
            for row in rows.iter() {
                counts.by_stage[stage(row.ply)].add(row.scn[place]);
            }
            for (at_ply, row) in counts.by_ply.iter_mut().zip(rows) {
                at_ply.all.add(row.scn[place]);
                match game.winner() {
                    Some(winner) if winner == row.player() => at_ply.winners.add(row.scn[place]),
                    Some(_) => at_ply.losers.add(row.scn[place]),
                    None => {}
                }
            }
            for (before, after) in rows.iter().zip(rows.iter().skip(2)) {
                if before.player() == after.player()
                    && after.m - before.m >= self.jump
                    && after.m != WIN
                    && before.m != -WIN
                {
                    counts.jumps.add(before.scn[place], after.scn[place]);
                }
            }
        }
    }

    pub fn by_ply(&self) -> impl Iterator<Item = PlyRow> {
        self.thresholds.iter().flat_map(|&(threshold, ref counts)| {
            let plies = (1..)
                .zip(counts.by_ply.iter().zip(&self.m_by_ply))
                .filter(|(_, (_, m))| m.len() > 0);
            plies.map(move |(ply, (scn, m))| PlyRow {
                threshold,
                ply,
                rows: m.len(),
                zero: share(scn.all.count(Scn::ZERO), m.len()),
                median_m: m.median(),
                median_scn: scn.all.median(),
                winners_scn: scn.winners.median(),
                losers_scn: scn.losers.median(),
            })
        })
    }

    pub fn stuck(&self) -> impl Iterator<Item = StuckRow> {
        self.thresholds.iter().flat_map(|&(threshold, ref counts)| {
            STAGES
                .iter()
                .zip(&counts.by_stage)
                .map(move |(stage, tally)| {
                    let [zero, infinite] =
                        [Scn::ZERO, Scn::INFINITE].map(|end| share(tally.count(end), tally.len()));
                    StuckRow {
                        threshold,
                        plies: stage.0,
                        rows: tally.len(),
                        zero,
                        infinite,
                    }
                })
        })
    }

    pub fn jumps(&self) -> impl Iterator<Item = Cells> {
        self.thresholds.iter().map(|(threshold, counts)| {
            let Jumps {
                fell,
                stayed_zero,
                did_not_fall,
            } = counts.jumps;
            let jumps = fell + stayed_zero + did_not_fall;
            cells![
                "threshold" => *threshold,
                "jumps" => jumps,
                "fell" => share(fell, jumps),
                "stayed_zero" => share(stayed_zero, jumps),
                "did_not_fall" => share(did_not_fall, jumps),
            ]
        })
    }
}
