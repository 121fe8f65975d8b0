//! A profile's figure: each finding as a dot with its interval, beside the field's.

use super::axis::Axis;
use super::caption;
use super::chart::{Chart, Series};
use super::charts::Charts;
use super::rankings::listed_dots;
use crate::search::exact::WIN;
use crate::study::profile::{Finding, PlayerProfile, ProfileSheet, Unit};
use crate::study::statistics::Measured;
use crate::support::text::{counted, grouped};

/// Counts beyond this, infinite ones among them, stand at the edge.
const LARGEST_COUNT: f64 = 1e5;

fn place(unit: Unit, value: f64, limit: f64) -> f64 {
    match unit {
        Unit::Share => value,
        Unit::M => value.clamp(-limit, limit),
        Unit::Count => libm::log10(1.0 + value.min(LARGEST_COUNT)),
    }
}

fn axis(unit: Unit, places: &[f64]) -> Axis {
    let low = places.iter().copied().fold(0.0, f64::min);
    let high = places.iter().copied().fold(0.0, f64::max);
    match unit {
        Unit::Share => Axis::linear(0.0, high, 5, 0.05, |share| format!("{:.0}%", 100.0 * share)),
        Unit::M => Axis::linear(low, high, 5, 1.0, |m| grouped(m as i64).replace('-', "−")),
        Unit::Count => {
            let counts = [0, 1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000];
            let ticks = counts.map(|count| (place(unit, count.into(), 0.0), grouped(count)));
            let top = ticks
                .iter()
                .map(|tick| tick.0)
                .find(|&tick| tick >= high.max(1.0))
                .unwrap_or(high);
            Axis {
                range: -0.03 * top..1.03 * top,
                ticks: ticks.into_iter().filter(|tick| tick.0 <= top).collect(),
                ..Axis::default()
            }
        }
    }
}

fn chart(lines: &[Finding], players: &[PlayerProfile]) -> Chart {
    let unit = lines[0].unit;
    let of_player = |(rank, player): (usize, &PlayerProfile)| {
        let own = |line: &Finding| {
            Some(
                player
                    .findings
                    .iter()
                    .find(|one| one.names == line.names)?
                    .own,
            )
        };
        let name =
            caption::drawable(&player.name).map_or(format!("player {}", rank + 1), str::to_owned);
        (name, lines.iter().map(own).collect())
    };
    let mut columns: Vec<(String, Vec<Option<Measured>>)> =
        players.iter().enumerate().map(of_player).collect();
    columns.push((
        "the field".into(),
        lines.iter().map(|line| line.field).collect(),
    ));
    let spans = |measured: &Measured| {
        let [low, high] = measured.interval.unwrap_or([measured.value; 2]);
        [measured.value, low, high]
    };
    let all: Vec<f64> = columns
        .iter()
        .flat_map(|column| column.1.iter().flatten().flat_map(spans))
        .collect();
    // A forced result would flatten the scale of M.
    let limit = 1.1
        * all
            .iter()
            .map(|m| m.abs())
            .filter(|&m| m < f64::from(WIN))
            .fold(1.0, f64::max);
    let placed = |value: f64| place(unit, value, limit);
    let dots = |(rank, (name, column)): (usize, &(String, Vec<Option<Measured>>))| -> Series {
        let dot = |measured: &Option<Measured>| {
            measured
                .as_ref()
                .map(|measured| spans(measured).map(placed))
        };
        listed_dots(name, rank, columns.len(), column.iter().map(dot))
    };
    let label = |line: &Finding| {
        let star = if line.standing.is_trait() { "* " } else { "" };
        format!("{star}{} ({})", line.titles[1], line.own.games)
    };
    Chart::new(
        &lines[0].names[0],
        &lines[0].titles[0],
        axis(unit, &all.iter().copied().map(placed).collect::<Vec<_>>()),
        Axis::list(lines.iter().map(label), columns.len()),
        columns.iter().enumerate().map(dots).collect(),
    )
}

pub(crate) fn profile_figure(sheet: &ProfileSheet) -> Charts<'static> {
    let first = &sheet.players[0];
    let sections = first
        .findings
        .chunk_by(|one, next| one.titles[0] == next.titles[0]);
    let name = caption::drawable(&first.name).unwrap_or("Player 1");
    let note = "Bars are 95% intervals, and the player's games are in brackets. Only a line with \
                * differs from the field by more than the noise.";
    Charts::new(
        format!("{name}, {}", counted(first.results.games, "game")),
        vec![note.into()],
        sections.map(|lines| chart(lines, &sheet.players)).collect(),
    )
}
