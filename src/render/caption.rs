//! The words around a game's figure, and the name of its file.

use super::fonts;
use super::style::TITLE;
use crate::analysis::Analysed;
use crate::game::{Color, Variant};
use crate::search::Radius;

/// How the values were computed.
#[derive(Clone, Debug)]
pub(crate) struct Method {
    pub depth: u8,
    pub radius: Radius,
    pub evaluation: String,
    pub enemy_weight: f64,
    pub thresholds: Vec<i32>,
    pub situation_threshold: i32,
    pub has_proofs: bool,
}

impl Method {
    pub fn describe(&self) -> String {
        let Method { depth, radius, evaluation, enemy_weight, .. } = self;
        let evaluation = drawable(evaluation).unwrap_or("custom");
        format!("depth {depth}, radius {radius}, {evaluation} evaluation, enemy weight {enemy_weight}")
    }
}

/// `text` if there is a font for all of it, so that no box is ever drawn.
pub(super) fn drawable(text: &str) -> Option<&str> {
    (!text.is_empty() && fonts::can_draw(text)).then_some(text)
}

/// "Name (Black)", or "Black" alone, at most `room` wide at `em`.
pub(super) fn player(analysed: &Analysed, color: Color, em: f64, room: f64) -> String {
    match drawable(analysed.game.player(color)) {
        Some(name) => format!("{} ({})", fonts::fitted(name, em, room - 4.0 * em), color.title()),
        None => color.title().into(),
    }
}

pub(super) fn title(analysed: &Analysed) -> String {
    let [black, white] = Color::ALL.map(|color| player(analysed, color, TITLE, 520.0));
    let result = analysed.game.result().map_or("no result", |result| result.phrase());
    format!("Game {}: {black} vs {white}, {result}", analysed.number)
}

/// The event and the date.
pub(super) fn occasion(analysed: &Analysed) -> String {
    [analysed.game.event(), analysed.game.date()].into_iter().filter_map(drawable).collect::<Vec<_>>().join(", ")
}

pub(super) fn conditions(analysed: &Analysed, method: &Method) -> String {
    let Variant { size, rule, k } = analysed.game.variant;
    let k = if k == Variant::USUAL_K { String::new() } else { format!(", {k} in a row") };
    let opening = analysed.game.opening().map(|opening| format!(", opening {opening}")).unwrap_or_default();
    format!(
        "Rule: {rule}, {}{k}, {} plies{opening}. Search: {}.",
        size.in_full(),
        analysed.rows.len(),
        method.describe()
    )
}

/// The game's number, padded as `last` needs, then the players' names in letters and digits only.
pub(crate) fn file_stem(analysed: &Analysed, last: u64) -> String {
    let plain = |color: Color| {
        let words = analysed.game.player(color).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("_").chars().take(24).collect::<String>()
    };
    let number = format!("{:0width$}", analysed.number, width = last.to_string().len().max(4));
    match Color::ALL.map(plain) {
        [black, white] if black.is_empty() || white.is_empty() => number,
        [black, white] => format!("{number}-{black}-vs-{white}"),
    }
}
