//! A player's profile, from games to files.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::{Collection, Error, Event, Held, Monitor, Workload};
use crate::analysis::{AnalyzedGame, Analyzer};
use crate::game::{Color, Game};
use crate::layout::{self, PROFILE};
use crate::profile::{Appearance, ProfileSheet};
use crate::record::{Filters, Roster};
use crate::render::{Figure, FigureStyle, ImageFormat, page_name, profile_figure, profile_page};
use crate::results::Folder;

/// Of records, so many other games are analysed for the field. More would narrow nothing that matters.
const FIELD_GAMES: usize = 600;

/// What analyses records. Saved results are used as they are.
#[derive(Clone, Copy)]
pub(crate) struct Analyzers<'a> {
    /// For the players' own games. It may review them.
    pub own: &'a Analyzer,
    pub field: &'a Analyzer,
}

pub(crate) struct Profiled {
    pub sheet: ProfileSheet,
    /// Those of the costliest moves.
    games: Vec<AnalyzedGame>,
}

/// Whom a profile is of.
#[derive(Clone, Copy)]
pub(crate) struct Subjects<'a> {
    pub roster: &'a Roster,
    /// One or two places in the roster.
    pub players: &'a [usize],
    /// They choose among these players' games, and leave the field whole.
    pub filters: &'a Filters,
}

impl Subjects<'_> {
    pub fn has_games(self, player: usize, collection: &Collection) -> bool {
        let is_own = |game: &Game| self.roster.players_of(game).contains(&Some(player));
        collection
            .plain_games()
            .any(|game| is_own(game) && self.filters.admit(game))
    }
}

pub(crate) fn profile(
    collection: &Collection,
    subjects: Subjects<'_>,
    analyzers: Analyzers<'_>,
    monitor: &Monitor<'_>,
) -> Result<Profiled, Error> {
    let Subjects {
        roster,
        players,
        filters,
    } = subjects;
    let is_own = |game: &Game| {
        let mut present = roster.players_of(game).into_iter().flatten();
        present.any(|one| players.contains(&one)) && filters.admit(game)
    };
    let analyzed = analyze(collection, is_own, analyzers, monitor)?;
    let mut own: Vec<_> = players
        .iter()
        .map(|&player| (&roster.people[player], Vec::new()))
        .collect();
    let mut field = Vec::new();
    for (number, held) in &collection.games {
        let game = held.game();
        for (side, player) in Color::ALL.into_iter().zip(roster.players_of(game)) {
            let appearance = Appearance {
                number: *number,
                game,
                side,
                analyzed: analyzed.get(number).map(Cow::as_ref),
            };
            match players.iter().position(|&wanted| Some(wanted) == player) {
                Some(place) if filters.admit(game) => own[place].1.push(appearance),
                Some(_) => {}
                None => field.push(appearance),
            }
        }
    }
    let first = own[0].1.iter().find_map(|one| one.analyzed);
    let method = first.map_or(analyzers.own.settings().method(), AnalyzedGame::method);
    let is_by_result = !filters.winner.is_empty() || !filters.loser.is_empty();
    let mut sheet = ProfileSheet::new(&own, &field, method, is_by_result);
    if !filters.whole_names().is_empty() {
        sheet.notes.push(
            "Only some of the player's games were chosen, by name, but the field's were not."
                .into(),
        );
    }
    sheet.notes.extend(
        players
            .iter()
            .filter_map(|&player| roster.namesake_warning(player)),
    );
    let costliest = sheet.players.iter().flat_map(|player| &player.costliest);
    let game = |number: u64| AnalyzedGame {
        number,
        ..analyzed[&number].clone().into_owned()
    };
    let games = costliest.map(|costly| game(costly.game)).collect();
    Ok(Profiled { sheet, games })
}

fn analyze<'a>(
    collection: &'a Collection,
    is_own: impl Fn(&Game) -> bool,
    analyzers: Analyzers<'_>,
    monitor: &Monitor<'_>,
) -> Result<BTreeMap<u64, Cow<'a, AnalyzedGame>>, Error> {
    let stride = collection.games.len().div_ceil(FIELD_GAMES);
    let mut analyzed = BTreeMap::new();
    let mut waiting = Vec::new();
    for (place, (number, held)) in collection.games.iter().enumerate() {
        match held {
            Held::Saved(saved) => _ = analyzed.insert(*number, Cow::Borrowed(&**saved)),
            Held::Record(chosen) if is_own(&chosen.game) => {
                waiting.push((*number, &chosen.game, analyzers.own))
            }
            Held::Record(chosen) if place % stride == 0 => {
                waiting.push((*number, &chosen.game, analyzers.field))
            }
            Held::Record(_) => {}
        }
    }
    for (_, game, analyzer) in &waiting {
        analyzer.settings().check(game.variant)?;
    }
    let work = |&(number, game, analyzer): &(u64, &Game, &Analyzer)| {
        let done = analyzer.analyzed(game, &monitor.cancel, &|| {})?;
        monitor.tell(Event::Advanced(1));
        Ok((number, Cow::Owned(done)))
    };
    let workload = Workload::games(waiting.len() as u64);
    let fresh: Result<Vec<_>, Error> =
        monitor.during(&workload, || waiting.par_iter().map(work).collect());
    analyzed.extend(fresh?);
    Ok(analyzed)
}

impl Profiled {
    pub const PAGE: &'static str = "profile.html";

    /// `None` if there is nothing to draw.
    pub fn figure(&self) -> Option<Figure<'_>> {
        let has_findings = !self.sheet.players[0].findings.is_empty();
        has_findings.then(|| Figure::new(profile_figure(&self.sheet)))
    }

    /// The page with those of its games, the tables and the figure. They replace an earlier profile's.
    pub fn write(
        &self,
        folder: &Path,
        figure: Option<(ImageFormat, FigureStyle)>,
        monitor: &Monitor<'_>,
    ) -> Result<(), Error> {
        let stage = Folder::open(folder)?.stage("profile")?;
        stage.write(Profiled::PAGE, profile_page(Some(&self.sheet)).as_bytes())?;
        for table in self.sheet.tables() {
            stage.write_table(&table)?;
        }
        for game in &self.games {
            stage.write(&page_name(game.number), game.to_html().as_bytes())?;
        }
        if let Some(((format, style), figure)) = figure.zip(self.figure()) {
            let figure = figure.with_style(style);
            stage.write(
                &format!("{PROFILE}.{format}"),
                &monitor.render(&figure, format)?,
            )?;
        }
        let is_replaced = |name: &str| {
            layout::is_within(name, "games")
                || name
                    .split_once('.')
                    .is_some_and(|(stem, _)| ProfileSheet::TABLES.contains(&stem))
        };
        stage.publish(is_replaced, &|note| monitor.note(note))?;
        Ok(())
    }
}
