//! Some games with their settings, for a worker that has none of the batch's files.

use std::io;
use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Monitor;
use crate::analysis::{Analyzer, Method, Resources, Settings};
use crate::cancel::Cancelled;
use crate::eval::Evaluation;
use crate::game::Game;
use crate::invalid::InvalidValue;
use crate::record::{PackedGame, ReadError};
use crate::results::Part;

/// It is never stored, and only the build that wrote it reads it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    /// The run's digest.
    run: String,
    method: Method,
    /// As its file would have it.
    evaluation: String,
    megabytes: u32,
    /// Each with its place among the chosen games.
    games: Vec<(u64, PackedGame)>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("the request is damaged: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the request is damaged: {0}")]
    Evaluation(#[from] InvalidValue),
    #[error("the request is damaged: {0}")]
    Game(#[from] ReadError),
    #[error("--engine {}: a worker cannot run it: {cause}", .0.display(), cause = .1)]
    Engine(PathBuf, io::Error),
}

impl Request {
    /// With no games yet.
    pub(super) fn new(run: &str, settings: &Settings, megabytes: u32) -> Request {
        Request {
            run: run.into(),
            method: settings.method.clone(),
            evaluation: settings.evaluation.definition().to_toml(),
            megabytes,
            games: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, place: u64, game: &Game) {
        self.games.push((place, PackedGame::of(game)));
    }

    /// The bytes to send, unless it has no games. It is left with none.
    pub(super) fn dispatch(&mut self) -> Option<Vec<u8>> {
        if self.games.is_empty() {
            return None;
        }
        let bytes = serde_json::to_vec(self).expect("a request has only plain data");
        self.games.clear();
        Some(bytes)
    }

    /// Analyses the games of a request on the current pool, and returns the part to keep.
    pub fn answer(bytes: &[u8], monitor: &Monitor<'_>) -> Result<Vec<u8>, RequestError> {
        let request: Request = serde_json::from_slice(bytes)?;
        let evaluation = Evaluation::from_toml(&request.evaluation)?;
        let settings = Settings::assembled(request.method, evaluation);
        if let Some(engine) = &settings.engine {
            let failed = |fault| RequestError::Engine(engine.program.clone(), fault);
            engine.check().map_err(failed)?;
        }
        let analyzer = Analyzer::with_resources(settings, Resources::with_hash(request.megabytes));
        let analyze = |(place, packed): (u64, PackedGame)| {
            let analyzed = analyzer.analyzed(&packed.unpack()?, &monitor.cancel, &|| {})?;
            Ok::<_, RequestError>((place, analyzed))
        };
        let games = request.games.into_par_iter().map(analyze);
        let games = games.collect::<Result<_, _>>()?;
        let part = Part::new(request.run, analyzer.settings().method(), games);
        Ok(serde_json::to_vec(&part)?)
    }
}
