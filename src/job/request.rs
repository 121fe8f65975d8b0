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
    method: Method,
    /// As its file would have it.
    evaluation: String,
    megabytes: u32,
    games: Vec<PackedGame>,
    plies: u64,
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
    pub(super) fn new(settings: &Settings, megabytes: u32) -> Request {
        Request {
            method: settings.method.clone(),
            evaluation: settings.evaluation.definition().to_toml(),
            megabytes,
            games: Vec::new(),
            plies: 0,
        }
    }

    pub(super) fn add(&mut self, game: &Game) {
        self.games.push(PackedGame::of(game));
        self.plies += game.moves.len() as u64;
    }

    pub(super) fn plies(&self) -> u64 {
        self.plies
    }

    /// The bytes to send and their plies, unless it has no games. It is left with none.
    pub(super) fn dispatch(&mut self) -> Option<(Vec<u8>, u64)> {
        if self.games.is_empty() {
            return None;
        }
        let bytes = serde_json::to_vec(self).expect("a request has only plain data");
        self.games.clear();
        Some((bytes, std::mem::take(&mut self.plies)))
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
        let analyze = |packed: PackedGame| {
            let analyzed = analyzer.analyzed(&packed.unpack()?, &monitor.cancel, &|| {})?;
            Ok::<_, RequestError>(analyzed)
        };
        let games = request.games.into_par_iter().map(analyze);
        let games = games.collect::<Result<_, _>>()?;
        let part = Part::new(analyzer.settings().method(), games);
        Ok(serde_json::to_vec(&part)?)
    }
}
