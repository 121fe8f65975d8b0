//! Glyphs and round markers, which figures repeat thousands of times, rasterised once.

use std::cell::RefCell;

use ab_glyph::{Font, PxScale};
use rustc_hash::FxHashMap;

use super::fonts;
use super::palette::{LEVELS, level};

/// Lengths are in tenths of a pixel.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// The shift to the right is in thirds of a pixel.
    Glyph {
        character: char,
        size: u16,
        shift: u8,
    },
    /// With no outline width, it is filled.
    Circle { radius: u32, outline: Option<u32> },
}

/// A shape's pixels, relative to where it is put.
#[derive(Default)]
pub(super) struct Stamp {
    /// Each with its level of ink.
    pub dots: Vec<(i16, i16, u8)>,
    /// Long rows of full ink, each with its first pixel and its length.
    pub bars: Vec<(i16, i16, i16)>,
}

thread_local! {
    static STAMPS: RefCell<FxHashMap<Shape, Stamp>> = RefCell::default();
}

impl Shape {
    pub fn with_stamp(self, press: impl FnOnce(&Stamp)) {
        STAMPS.with_borrow_mut(|stamps| press(stamps.entry(self).or_insert_with(|| self.stamp())));
    }

    fn stamp(self) -> Stamp {
        const SHORTEST_BAR: usize = 8;
        let mut stamp = Stamp::default();
        let is_full = |dot: &(i16, i16, u8)| usize::from(dot.2) == LEVELS;
        let dots = self.dots().unwrap_or_default();
        for run in dots.chunk_by(|a, b| is_full(a) && is_full(b) && (a.0 + 1, a.1) == (b.0, b.1)) {
            // Glyphs may be turned, and bars cannot.
            if run.len() >= SHORTEST_BAR && matches!(self, Shape::Circle { .. }) {
                stamp.bars.push((run[0].0, run[0].1, run.len() as i16));
            } else {
                stamp.dots.extend(run);
            }
        }
        stamp
    }

    fn dots(self) -> Option<Vec<(i16, i16, u8)>> {
        let mut dots = Vec::new();
        let mut cover = |x: i32, y: i32, share: f32| dots.push((x as i16, y as i16, level(share)));
        match self {
            Shape::Glyph {
                character,
                size,
                shift,
            } => {
                let font = &fonts::glyph(character)?.face.font;
                let em = f32::from(size) / 10.0;
                let scale = PxScale::from(em * font.height_unscaled() / font.units_per_em()?);
                let glyph = font.outline_glyph(
                    font.glyph_id(character)
                        .with_scale_and_position(scale, (f32::from(shift) / 3.0, 0.0)),
                )?;
                let corner = glyph.px_bounds().min;
                glyph.draw(|x, y, share| {
                    cover(
                        x as i32 + corner.x as i32,
                        y as i32 + corner.y as i32,
                        share,
                    );
                });
            }
            Shape::Circle { radius, outline } => {
                let reach = (radius + outline.unwrap_or(0)) as i32 / 10 + 2;
                for y in -reach..=reach {
                    for x in -reach..=reach {
                        let inside = radius as f32 / 10.0 - (x as f32).hypot(y as f32);
                        let depth = match outline {
                            Some(width) => width as f32 / 20.0 - inside.abs(),
                            None => inside,
                        };
                        cover(x, y, 0.5 + depth);
                    }
                }
            }
        }
        dots.retain(|dot| dot.2 > 0);
        Some(dots)
    }
}
