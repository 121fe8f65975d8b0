//! The lab's figures.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::board::Grid;
use super::canvas::{Area, Draw, Drawn, Sheet};
use super::chart::{Chart, Series};
use super::charts::{BOARD, Charts};
use super::paragraph::Paragraph;
use super::pen::Pen;
use super::style::{INK, SMALL, font, heat_cell, write};
use crate::game::{Color as Side, Point, Size};
use crate::support::text::grouped;

fn shares() -> Axis {
    Axis::linear(0.0, 1.0, 5, 0.2, |share| format!("{:.0}%", 100.0 * share)).named("games")
}

/// How the games of one strength ended.
pub(crate) struct Strength {
    pub level: u8,
    pub mean_length: f64,
    pub sd_length: f64,
    /// Of Black's wins, of draws, and of White's wins.
    pub shares: [f64; 3],
}

pub(crate) fn length_by_strength(
    title: String,
    note: String,
    levels: &[Strength],
) -> Charts<'static> {
    let (first, last) = levels.iter().fold((u8::MAX, 0), |(first, last), one| {
        (one.level.min(first), one.level.max(last))
    });
    let x = Axis::counting(first.into(), last.into(), 16).named("strength: plies of lookahead");
    let series = |name: &str, pen: usize, value: &dyn Fn(&Strength) -> f64| {
        Series::new(
            name,
            Pen::nth(pen),
            levels.iter().map(|one| (one.level.into(), value(one))),
        )
    };
    let spread = |one: &Strength| {
        (
            one.level.into(),
            [-1.0, 1.0].map(|side| one.mean_length + side * one.sd_length),
        )
    };
    let band: Vec<(f64, [f64; 2])> = levels.iter().map(spread).collect();
    let (low, high) = band
        .iter()
        .fold((0.0, 1.0), |(low, high): (f64, f64), (_, ends)| {
            (low.min(ends[0]), high.max(ends[1]))
        });
    let length = Chart::new(
        "length",
        "Mean length, and one standard deviation each way",
        x.clone(),
        Axis::linear(low, high, 6, 1.0, |plies| grouped(plies as i64)).named("plies"),
        vec![Series {
            band,
            ..series("mean length", 4, &|one| one.mean_length)
        }],
    );
    let share =
        |(place, name, pen): (usize, &str, usize)| series(name, pen, &|one| one.shares[place]);
    let series = [(0, "Black wins", 0), (1, "draws", 2), (2, "White wins", 1)]
        .map(share)
        .into();
    let results = Chart::new("results", "Results", x, shares(), series);
    Charts::new(title, vec![note], vec![length, results])
}

/// Each point is the games so far, and the shares of wins, losses and draws since the point before.
pub(crate) fn learning_curve(points: &[(u64, [f64; 3])], note: String) -> Charts<'static> {
    let series = |(rank, name): (usize, &str)| {
        let curve = points
            .iter()
            .map(|(games, shares)| (*games as f64, shares[rank]));
        Series::new(name, Pen::nth(rank), curve)
    };
    let games = points.last().map_or(1, |last| last.0 as usize);
    let names = ["wins", "losses", "draws"].into_iter();
    let chart = Chart::new(
        "learning",
        "The machine's results in the games since the point before",
        Axis::counting(0, games, 10).named("learning games"),
        shares(),
        names.enumerate().map(series).collect(),
    );
    let title = "The learning machine against a random player";
    Charts::new(title, vec![note], vec![chart])
}

/// How good one generation is.
pub(crate) struct Fitness {
    pub best: f64,
    pub mean: f64,
    /// The lines that its champion loses as X, and as O.
    pub lost_lines: [f64; 2],
}

pub(crate) fn fitness_curve(history: &[Fitness], note: String) -> Charts<'static> {
    let stride = history.len().div_ceil(150);
    let series = |name: &str, pen: usize, value: fn(&Fitness) -> f64| {
        let shown = (1..)
            .zip(history)
            .filter(|(number, _)| (number - 1) % stride == 0 || *number == history.len());
        Series::new(
            name,
            Pen::nth(pen),
            shown.map(|(number, generation)| (number as f64, value(generation))),
        )
    };
    let x = Axis::counting(1, history.len(), 12).named("generation");
    let most = history
        .iter()
        .flat_map(|one| one.lost_lines)
        .fold(0.0, f64::max);
    let fitness = Chart::new(
        "fitness",
        "Fitness: the share of games not lost, against opponents that get harder",
        x.clone(),
        shares(),
        vec![
            series("champion", 0, |one| one.best),
            series("population", 1, |one| one.mean),
        ],
    );
    let lines = Chart::new(
        "lines",
        "Lines that the champion loses, in a walk over every reply",
        x,
        Axis::linear(0.0, most, 6, 1.0, |lines| grouped(lines as i64)).named("lines"),
        vec![
            series("as X", 2, |one| one.lost_lines[0]),
            series("as O", 3, |one| one.lost_lines[1]),
        ],
    );
    let title = "Evolving a strategy for noughts and crosses";
    Charts::new(title, vec![note], vec![fitness, lines])
}

/// The win rate of each move, on the board.
pub(crate) struct OpeningMap {
    pub size: Size,
    /// The moves that all the games start with.
    pub start: Vec<Point>,
    pub player: Side,
    /// Each point, with its games and their win rate.
    pub rates: Vec<(Point, u64, f64)>,
    pub title: String,
    pub note: String,
}

/// With fewer games a rate is mostly chance, and would take the darkest colours.
const TELLING: u64 = 20;
const CAPTION: i32 = 24;

impl OpeningMap {
    fn heading(&self, sheet: &Sheet<'_>) -> Paragraph {
        let key = format!("Moves with under {TELLING} games are small and pale.");
        Paragraph::heading(&self.title, &[self.note.clone(), key], sheet)
    }

    fn grid(&self, sheet: &Sheet<'_>) -> Grid {
        Grid::within(self.size, sheet.width - 4 * sheet.margin(), sheet)
    }
}

impl Draw for OpeningMap {
    fn usual_width(&self) -> i32 {
        1200
    }

    fn panels(&self) -> Vec<String> {
        vec![BOARD.into()]
    }

    fn height(&self, sheet: &Sheet<'_>) -> i32 {
        self.heading(sheet).height() + CAPTION + self.grid(sheet).height() + sheet.margin()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>, sheet: &Sheet<'_>) -> Drawn<B> {
        let heading = self.heading(sheet);
        heading.draw(area)?;
        let caption = format!("% won by {}; darker is more", self.player.title());
        let place = (sheet.margin(), heading.height() + CAPTION / 2);
        write(area, &caption, place, HPos::Left, font(SMALL, INK))?;
        let grid = self.grid(sheet);
        let left = (sheet.width - grid.width()) / 2;
        let area = area.margin(heading.height() + CAPTION, 0, left, 0);
        grid.draw(&area)?;
        let telling = self.rates.iter().filter(|rate| rate.1 >= TELLING);
        let (low, high) = telling.fold((1.0, 0.0), |(low, high): (f64, f64), rate| {
            (low.min(rate.2), high.max(rate.2))
        });
        for &(point, games, rate) in &self.rates {
            let level = 0.55 + 0.8 * (rate - (low + high) / 2.0) / (high - low).max(0.1);
            let (side, level) = if games >= TELLING {
                (grid.cell * 9 / 10, level)
            } else {
                (grid.cell * 6 / 10, 0.0)
            };
            let texts = ["%", ""].map(|sign| format!("{:.0}{sign}", 100.0 * rate));
            area.draw(&heat_cell(grid.pixel(point), (side, side), level, &texts))?;
        }
        let start = self.start.iter().enumerate();
        for (ply, &point) in start {
            grid.stone(&area, point, Side::after(ply), &(ply + 1).to_string())?;
        }
        Ok(())
    }
}
