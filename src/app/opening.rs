//! The data that a served page starts with.

use super::App;
use crate::game::{Game, Position};
use crate::job::Held;
use crate::text::counted;
use crate::view::{Entry, GameList, GamePage, Home, Search, Sheet};

pub(super) fn entry_of((number, held): &(u64, Held)) -> Entry {
    let mut entry = match held {
        Held::Record(chosen) => Entry::new(*number, &chosen.game),
        Held::Saved(analyzed) => Entry::of(analyzed),
    };
    entry.number = *number;
    entry
}

impl App {
    pub fn list(&self) -> GameList {
        let counts = self.collection.counts;
        let mut about = format!("{}: {}.", counted(counts.games, "game"), counts.troubles());
        if counts.problems > 0 {
            about += " The command gobang-scn check lists them.";
        }
        GameList::new(
            self.collection.games.iter().map(entry_of).collect(),
            &self.roster.aliases,
            about,
            true,
        )
    }

    pub fn game_page(&self, number: u64) -> Option<GamePage> {
        let games = &self.collection.games;
        let place = self.collection.place_of(number)?;
        let number_at = |place: Option<usize>| Some(games.get(place?)?.0);
        let held = &games[place].1;
        let mut page = self.page(Home::Server, self.sheet(number, held));
        page.neighbours = [place.checked_sub(1), Some(place + 1)].map(number_at);
        if let Held::Record(chosen) = held {
            page.warnings = chosen.warnings.iter().map(ToString::to_string).collect();
        }
        Some(page)
    }

    pub fn board_page(&self) -> GamePage {
        let empty = Game::from(&Position::new(self.variant));
        self.page(Home::Board, Sheet::new(0, &empty))
    }

    /// Saved values stay only where the live ones would be on the same scale.
    fn sheet(&self, number: u64, held: &Held) -> Sheet {
        let Held::Saved(analyzed) = held else {
            return Sheet::new(number, held.game());
        };
        let live = self.analyzer.settings().method();
        let mut sheet = Sheet::of(analyzed);
        sheet.entry.number = number;
        if !analyzed.method.searches_like(live) {
            sheet.values.clear();
        } else if analyzed.method.margins != live.margins {
            for values in &mut sheet.values {
                values.rise.clear();
                values.fall.clear();
            }
        }
        sheet
    }

    fn page(&self, home: Home, sheet: Sheet) -> GamePage {
        GamePage {
            home,
            sheet,
            search: Search::of(self.analyzer.settings().method()),
            neighbours: [None, None],
            has_list: self.games() > 0,
            warnings: Vec::new(),
        }
    }
}
