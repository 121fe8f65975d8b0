use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::analysis::{Analyzer, Settings};
use crate::explorer::{Index, IndexCache};
use crate::game::Variant;
use crate::job::Collection;
use crate::record::{Aliases, ReadOptions, Roster};

/// What a position gets if neither the user nor the saved results name any.
const USUAL_MARGINS: [i32; 2] = [1000, 3000];

pub(crate) struct App {
    pub(super) collection: Collection,
    pub(super) roster: Roster,
    pub(super) analyzer: Analyzer,
    /// For dropped files.
    pub(super) options: ReadOptions,
    /// The game that an empty board is for.
    pub(super) variant: Variant,
    /// Unset while it is being made.
    pub(super) index: OnceLock<Result<Index, String>>,
    /// Reviews and profiles take seconds, and must not keep the threads that a click needs.
    pub(super) slow_threads: ThreadPool,
}

impl App {
    pub fn new(
        collection: Collection,
        mut settings: Settings,
        options: ReadOptions,
        aliases: &Aliases,
    ) -> Result<App, ThreadPoolBuildError> {
        if settings.method.margins.is_empty() {
            settings.method.margins = USUAL_MARGINS.into();
        }
        let first = collection
            .games
            .first()
            .map(|(_, held)| held.game().variant);
        let roster = Roster::of_games(collection.plain_games(), aliases);
        Ok(App {
            roster,
            variant: first.or(options.variant().ok()).unwrap_or_default(),
            collection,
            analyzer: Analyzer::new(settings),
            options,
            index: OnceLock::new(),
            slow_threads: ThreadPoolBuilder::new()
                .num_threads(rayon::current_num_threads())
                .build()?,
        })
    }

    pub fn games(&self) -> usize {
        self.collection.games.len()
    }

    /// The number of the game, if there is just one.
    pub fn only_game(&self) -> Option<u64> {
        match self.collection.games[..] {
            [(number, _)] => Some(number),
            _ => None,
        }
    }

    /// Readies the explorer. Everything else works meanwhile.
    pub fn make_index(&self, cache: &IndexCache) {
        if self.games() > 0 {
            let made = || {
                self.collection
                    .index(cache)
                    .map_err(|fault| fault.to_string())
            };
            self.index.get_or_init(made);
        }
    }
}
