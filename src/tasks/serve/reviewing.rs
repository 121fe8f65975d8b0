//! Reviews, as `analyze --review` gives them. Each is made once, and kept.

use super::App;
use crate::analysis::review::USUAL_NODES;
use crate::analysis::{AnalyzedGame, Analyzer, Settings};
use crate::game::Game;
use crate::output::pages::{Line, Review};
use crate::search::engine::is_trained_for;
use crate::support::cancel::Cancel;
use crate::tasks::{Error, Held};

pub(super) fn review_settings() -> Settings {
    Settings::default().with_review(USUAL_NODES)
}

/// Whether the engine can review a game, and its saved results have no review yet.
pub(super) fn is_open_to_review(held: &Held) -> bool {
    is_trained_for(held.game().variant)
        && !held.game().moves.is_empty()
        && !matches!(held, Held::Saved(saved) if saved.method.review_nodes.is_some())
}

impl App {
    /// The review that the app has made of one of its games.
    pub(super) fn kept_review(&self, held: &Held) -> Option<AnalyzedGame> {
        is_open_to_review(held).then(|| self.find_review(held.game()))?
    }

    pub(super) fn find_review(&self, game: &Game) -> Option<AnalyzedGame> {
        self.reviews.as_ref()?.find(game)
    }

    fn keep(&self, reviewed: &AnalyzedGame) -> Result<(), Error> {
        if let Some(reviews) = &self.reviews {
            reviews.keep(reviewed)?;
        }
        self.profiles.clear();
        Ok(())
    }

    fn make_review(&self, game: &Game, cancel: &Cancel) -> Result<AnalyzedGame, Error> {
        let review = || Analyzer::new(review_settings()).try_analyze(game, cancel);
        Ok(self.slow_threads.install(review)?)
    }

    pub(super) fn review(&self, line: Line, cancel: &Cancel) -> Result<Option<Review>, Error> {
        let (game, _) = line.playable()?;
        if let Some(kept) = self.find_review(&game) {
            return Ok(Review::of(&kept));
        }
        let reviewed = self.make_review(&game, cancel)?;
        // The page gets its review even where none can be kept.
        _ = self.keep(&reviewed);
        Ok(Review::of(&reviewed))
    }

    /// Reviews the game of this number, for a profile.
    pub(super) fn keep_review(&self, number: u64, cancel: &Cancel) -> Result<(), Error> {
        let place = self.collection.place_of(number);
        let place = place.ok_or_else(|| Error::call(format_args!("there is no game {number}")))?;
        let game = self.collection.games[place].1.game();
        if self.find_review(game).is_none() {
            self.keep(&self.make_review(game, cancel)?)?;
        }
        Ok(())
    }
}
