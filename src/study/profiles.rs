//! What is typical of each player or each opening.

use std::collections::BTreeMap;

use super::course::{STAGES, stage};
use super::share;
use super::tally::Tally;
use crate::analysis::{Analysed, Situation};
use crate::game::{Color, Outcome};
use crate::search::Scn;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Grouping {
    /// Each name, with both colours together
    Player,
    /// Each renju opening, from Black's side and from White's
    Opening,
}

#[derive(Default)]
pub(crate) struct Profile {
    pub games: u64,
    /// Wins, draws and losses.
    pub results: [u64; 3],
    scn: [Tally<Scn>; STAGES.len()],
    situations: [u64; Situation::ALL.len()],
}

impl Profile {
    pub fn median_scn(&self) -> [Option<Scn>; STAGES.len()] {
        self.scn.each_ref().map(Tally::median)
    }

    pub fn situation_shares(&self) -> [Option<f64>; Situation::ALL.len()] {
        self.situations.map(|count| share(count, self.situations.iter().sum()))
    }
}

pub(crate) struct Profiles {
    pub grouping: Grouping,
    /// By name, and for an opening by side.
    all: BTreeMap<(String, Option<Color>), Profile>,
}

impl Profiles {
    pub fn new(grouping: Grouping) -> Profiles {
        Profiles { grouping, all: BTreeMap::new() }
    }

    /// `place` is that of the threshold whose SCN is profiled.
    pub fn add(&mut self, Analysed { game, rows, .. }: &Analysed, place: usize) {
        for side in Color::ALL {
            let key = match self.grouping {
                Grouping::Player => (game.player(side).to_owned(), None),
                Grouping::Opening => {
                    (game.opening().map(|opening| opening.to_string()).unwrap_or_default(), Some(side))
                }
            };
            if key.0.is_empty() {
                continue;
            }
            let profile = self.all.entry(key).or_default();
            profile.games += 1;
            let outcomes = [Outcome::win_for(side), Outcome::Draw, Outcome::win_for(!side)];
            profile
                .results
                .iter_mut()
                .zip(outcomes)
                .for_each(|(count, outcome)| *count += u64::from(game.result() == Some(outcome)));
            for row in rows.iter().filter(|row| row.player() == side) {
                profile.scn[stage(row.ply)].add(row.scn[place]);
                row.situation.into_iter().for_each(|situation| profile.situations[situation as usize] += 1);
            }
        }
    }

    /// Those with the most games first.
    pub fn ranked(&self) -> Vec<(&str, Option<Color>, &Profile)> {
        let mut all: Vec<_> = self.all.iter().map(|((name, side), profile)| (name.as_str(), *side, profile)).collect();
        all.sort_by_key(|entry| std::cmp::Reverse(entry.2.games));
        all
    }
}
