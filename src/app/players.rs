//! The collection's players: their profiles, and their models.

use serde::Deserialize;

use super::questions::Place;
use super::{App, AppError};
use crate::cancel::Cancel;
use crate::game::Point;
use crate::job::Monitor;
use crate::job::forecast::Subject;
use crate::job::profile::{Analyzers, Subjects, profile};
use crate::opponent::{Forecast, OpponentModel};
use crate::profile::ProfileSheet;
use crate::random::stream;
use crate::record::Filters;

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
    pub fn players(&self, _: (), _: &Cancel) -> Result<Vec<String>, AppError> {
        Ok(self
            .roster
            .people
            .iter()
            .map(|person| person.name.clone())
            .collect())
    }

    pub fn profile(
        &self,
        question: ProfileQuestion,
        cancel: &Cancel,
    ) -> Result<ProfileSheet, AppError> {
        let names = [&question.player].into_iter().chain(&question.against);
        let mut players: Vec<usize> = names
            .map(|name| self.roster.find(name))
            .collect::<Result<_, _>>()?;
        players.dedup();
        let analyzers = Analyzers {
            own: &self.analyzer,
            field: &self.analyzer,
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
        Ok(made
            .map_err(|fault| AppError::Other(fault.to_string()))?
            .sheet)
    }

    /// With the number of the player's games. `None` while the index is being made.
    pub fn forecast(
        &self,
        question: OpponentQuestion,
        cancel: &Cancel,
    ) -> Result<Option<(Forecast, u64)>, AppError> {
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
    pub fn imitation(
        &self,
        question: OpponentQuestion,
        cancel: &Cancel,
    ) -> Result<Option<Point>, AppError> {
        let position = question.place.for_the_engine()?;
        let subject = self.subject(&question.player)?;
        let Some(visits) = self.visits(&position)? else {
            return Ok(None);
        };
        let precedent = subject.precedent(&visits, position.turn);
        let mut random = stream(question.seed.into(), 0);
        let point =
            OpponentModel::built_in().imitate(&position, &precedent, &mut random, cancel)?;
        point.ok_or(AppError::NoMove).map(Some)
    }

    fn subject(&self, name: &str) -> Result<Subject<'_>, AppError> {
        Ok(Subject {
            collection: &self.collection,
            roster: &self.roster,
            player: self.roster.find(name)?,
        })
    }
}
