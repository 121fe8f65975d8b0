//! Colours and type that all figures share.

use plotters::element::ComposedElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::BackendCoord;

use super::canvas::{Area, Drawn};
use super::fonts::{self, SIZE_PER_EM};

const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

pub(super) const INK: RGBColor = RGBColor(20, 20, 20);
pub(super) const MUTED: RGBColor = RGBColor(90, 90, 90);
pub(super) const GRID: RGBColor = RGBColor(226, 226, 226);
pub(super) const NAVY: RGBColor = RGBColor(0, 52, 102);
pub(super) const VERMILION: RGBColor = RGBColor(213, 94, 0);

/// In print, no text is smaller.
pub(super) const SMALL: f64 = 14.0;
pub(super) const BODY: f64 = 16.0;
pub(super) const TITLE: f64 = 25.0;

pub(super) fn font(em: f64, color: RGBColor) -> TextStyle<'static> {
    (FAMILY, em * SIZE_PER_EM).into_font().color(&color)
}

/// Writes one line whose middle height is at `place`.
pub(super) fn write<B: DrawingBackend>(
    area: &Area<B>,
    text: &str,
    place: (i32, i32),
    align: HPos,
    style: TextStyle<'_>,
) -> Drawn<B> {
    if text.is_empty() {
        return Ok(());
    }
    area.draw_text(text, &style.pos(Pos::new(align, VPos::Center)), place)
}

/// From light at 0 to dark at 1.
pub(super) fn heat(level: f64) -> RGBColor {
    const STOPS: [[f64; 3]; 5] = [
        [255., 253., 235.],
        [245., 205., 90.],
        [90., 175., 125.],
        [35., 110., 160.],
        [30., 20., 80.],
    ];
    /// As many as the eye tells apart, and few enough for a picture's palette.
    const SHADES: f64 = 32.0;
    let place = (level.clamp(0.0, 1.0) * SHADES).round() / SHADES * (STOPS.len() - 1) as f64;
    let below = STOPS[place.floor() as usize];
    let above = STOPS[place.ceil() as usize];
    let [red, green, blue] =
        [0, 1, 2].map(|part| (below[part] + place.fract() * (above[part] - below[part])) as u8);
    RGBColor(red, green, blue)
}

/// A box whose darkness is `level`, from 0 to 1, with the first of `texts` that fits in it.
pub(super) fn heat_cell<B: DrawingBackend, C: Clone>(
    centre: C,
    (width, height): (i32, i32),
    level: f64,
    texts: &[String],
) -> ComposedElement<C, B, Rectangle<BackendCoord>, Text<'static, BackendCoord, String>> {
    let em = (f64::from(width) / 4.0)
        .min(f64::from(height) / 2.6)
        .clamp(SMALL, 48.0);
    let fits = |text: &&String| fonts::width(text, em) <= f64::from(width - 2);
    let text = texts.iter().find(fits).cloned().unwrap_or_default();
    let style =
        font(em, if level > 0.62 { WHITE } else { INK }).pos(Pos::new(HPos::Center, VPos::Center));
    let corners = [(1 - width / 2, 1 - height / 2), (width / 2, height / 2)];
    EmptyElement::at(centre)
        + Rectangle::new(corners, heat(level).filled())
        + Text::new(text, (0, 0), style)
}

/// All of `count` places, or `most` of them from the first to the last.
pub(super) fn evenly_spread(count: usize, most: usize) -> Vec<usize> {
    (0..count.min(most))
        .map(|rank| {
            if count <= most {
                rank
            } else {
                rank * (count - 1) / (most - 1)
            }
        })
        .collect()
}
