//! The collection's players: their profiles, and their models.

use serde::Deserialize;

use super::App;
use super::questions::{Place, no_move};
use crate::analysis::Analyzer;
use crate::game::Point;
use crate::records::Filters;
use crate::study::opponent::{Forecast, OpponentModel};
use crate::study::profile::ProfileSheet;
use crate::support::cancel::Cancel;
use crate::support::random::stream;
use crate::tasks::forecast::Subject;
use crate::tasks::profile::{Analyzers, Subjects, profile};
use crate::tasks::{Error, Monitor};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProfileQuestion {
    player: String,
    against: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpponentQuestion {
    place: Place,
    player: String,
    /// For a move that is drawn by lot.
    seed: u32,
}

impl App {
    /// Those with the most games first.
    pub(super) fn players(&self, _: (), _: &Cancel) -> Result<Vec<String>, Error> {
        Ok(self
            .roster
            .people
            .iter()
            .map(|person| person.name.clone())
            .collect())
    }

    pub(super) fn profile(
        &self,
        question: ProfileQuestion,
        cancel: &Cancel,
    ) -> Result<ProfileSheet, Error> {
        let names = [&question.player].into_iter().chain(&question.against);
        let mut players: Vec<usize> = names
            .map(|name| self.roster.find(name))
            .collect::<Result<_, _>>()?;
        players.dedup();
        let knows_all = |analyzer: &&Analyzer| {
            let mut games = self.collection.plain_games();
            games.all(|game| analyzer.settings().check(game.variant).is_ok())
        };
        let analyzer = self
            .analyzers
            .iter()
            .find(knows_all)
            .unwrap_or(&self.analyzers[0]);
        let analyzers = Analyzers {
            own: analyzer,
            field: analyzer,
        };
        let subjects = Subjects {
            roster: &self.roster,
            players: &players,
            filters: &Filters::default(),
        };
        let monitor = Monitor::new().with_cancel(cancel.clone());
        let made = self
            .slow_threads
            .install(|| profile(&self.collection, subjects, analyzers, &monitor));
        Ok(made?.sheet)
    }

    /// With the number of the player's games. `None` while the index is being made.
    pub(super) fn forecast(
        &self,
        question: OpponentQuestion,
        cancel: &Cancel,
    ) -> Result<Option<(Forecast, u64)>, Error> {
        let position = question.place.for_the_engine()?;
        let subject = self.subject(&question.player)?;
        let Some(visits) = self.visits(&position)? else {
            return Ok(None);
        };
        let precedent = subject.precedent(&visits, position.turn);
        let forecast = OpponentModel::built_in().forecast(&position, &precedent, cancel)?;
        Ok(Some((forecast, subject.games())))
    }

    /// `None` while the index is being made.
    pub(super) fn imitation(
        &self,
        question: OpponentQuestion,
        cancel: &Cancel,
    ) -> Result<Option<Point>, Error> {
        let position = question.place.for_the_engine()?;
        let subject = self.subject(&question.player)?;
        let Some(visits) = self.visits(&position)? else {
            return Ok(None);
        };
        let precedent = subject.precedent(&visits, position.turn);
        let mut random = stream(question.seed.into(), 0);
        let point =
            OpponentModel::built_in().imitate(&position, &precedent, &mut random, cancel)?;
        point.ok_or_else(no_move).map(Some)
    }

    fn subject(&self, name: &str) -> Result<Subject<'_>, Error> {
        Ok(Subject {
            collection: &self.collection,
            roster: &self.roster,
            player: self.roster.find(name)?,
        })
    }
}
