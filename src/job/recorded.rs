//! What `run.json` records beside the method: how the games were read, chosen and drawn.

use serde_json::{Map, Value, json};

use crate::game::Rule;
use crate::record::{Format, Inputs};
use crate::render::{FigureStyle, ImageFormat};
use crate::results::Run;

pub(super) fn other_settings(
    inputs: &Inputs,
    figures: Option<ImageFormat>,
    style: &FigureStyle,
) -> Map<String, Value> {
    let options = &inputs.options;
    let selection = &inputs.selection;
    let reading = json!({
        "rule": options.rule.map_or("auto", Rule::name),
        "size": options.size,
        "k": options.k,
        "input_format": options.format.map(Format::name),
        "encoding": options.encoding.map(|encoding| encoding.name()),
        "variations": options.variations,
    });
    let mut settings = Map::new();
    for part in [reading, json!(selection.filters)] {
        settings.extend(part.as_object().cloned().unwrap_or_default());
    }
    if !selection.games.is_empty() {
        settings.insert("game".into(), json!(selection.games));
    }
    settings.insert(
        Run::PLOT.into(),
        json!(figures.map_or("none".into(), |format| format.to_string())),
    );
    if figures.is_some() {
        settings.extend(json!(style).as_object().cloned().unwrap_or_default());
    }
    settings.insert("inputs".into(), json!(inputs.names()));
    settings
}
