//! How a curve is drawn.
//!
//! Curves differ in their markers and dashes as well as in hue, so that they survive colour
//! blindness and grey print. The hues follow Okabe and Ito's, darkened where grey would lose them.

use std::iter::{Once, once};

use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters_backend::{BackendCoord, DrawingErrorKind};

use super::style::{INK, MUTED, NAVY, VERMILION, heat};
use crate::game::Color as Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Solid,
    Dashed,
    Dotted,
    /// A thin solid line, for what stays in the background.
    Faint,
    None,
}

/// Triangles are kept for values off the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marker {
    Circle,
    Square,
    Diamond,
    None,
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub color: RGBColor,
    pub stroke: Stroke,
    pub marker: Marker,
    pub is_hollow: bool,
}

impl Pen {
    /// For a line that marks a value.
    pub const GUIDE: Pen = Pen {
        color: MUTED,
        stroke: Stroke::Dotted,
        marker: Marker::None,
        is_hollow: false,
    };
    /// For one of many curves behind their median.
    pub const FAINT: Pen = Pen {
        color: RGBColor(185, 185, 185),
        stroke: Stroke::Faint,
        ..Pen::GUIDE
    };

    pub fn of(side: Side) -> Pen {
        Pen::nth(side as usize)
    }

    /// One of several curves that have no order. The first 18 differ without their colours.
    pub fn nth(rank: usize) -> Pen {
        const COLORS: [RGBColor; 7] = [
            NAVY,
            VERMILION,
            RGBColor(0, 128, 90),
            RGBColor(170, 70, 130),
            RGBColor(50, 145, 205),
            RGBColor(175, 120, 0),
            INK,
        ];
        Pen {
            color: COLORS[rank % COLORS.len()],
            stroke: [Stroke::Solid, Stroke::Dashed, Stroke::Dotted][(rank + rank / 6) % 3],
            marker: [Marker::Circle, Marker::Square, Marker::Diamond][rank / 2 % 3],
            is_hollow: rank % 2 == 1,
        }
    }

    /// One of `count` curves in order, from light to dark.
    pub fn graded(rank: usize, count: usize) -> Pen {
        Pen {
            color: heat(0.4 + 0.6 * (rank + 1) as f64 / count as f64),
            ..Pen::nth(rank)
        }
    }

    pub fn line_style(self) -> ShapeStyle {
        self.color
            .stroke_width(if self.stroke == Stroke::Faint { 1 } else { 2 })
    }

    /// The length of a dash, and of the gap after it.
    pub fn dashes(self) -> Option<(u32, u32)> {
        match self.stroke {
            Stroke::Dashed => Some((8, 4)),
            Stroke::Dotted => Some((2, 4)),
            Stroke::Solid | Stroke::Faint | Stroke::None => None,
        }
    }
}

/// A pen's mark at one place, as an element of plotters.
pub(super) struct Mark<C> {
    pub at: C,
    pub pen: Pen,
    pub radius: i32,
    /// A value off the scale is a triangle, which points up for 1 and down for -1.
    pub direction: i32,
}

impl<'a, C> PointCollection<'a, C> for &'a Mark<C> {
    type Point = &'a C;
    type IntoIter = Once<&'a C>;

    fn point_iter(self) -> Once<&'a C> {
        once(&self.at)
    }
}

pub(super) type Painted<B> = Result<(), DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

impl<C, B: DrawingBackend> Drawable<B> for Mark<C> {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        mut places: I,
        backend: &mut B,
        _: (u32, u32),
    ) -> Painted<B> {
        let Some((x, y)) = places.next() else {
            return Ok(());
        };
        let mut fill = |radius: i32, color: RGBColor| {
            let up = self.direction * radius;
            let far = radius + 1;
            let corners: &[(i32, i32)] = match self.pen.marker {
                Marker::None => return Ok(()),
                _ if up != 0 => &[
                    (0, -up * 4 / 3),
                    (-radius, up * 2 / 3),
                    (radius, up * 2 / 3),
                ],
                Marker::Circle => return backend.draw_circle((x, y), radius as u32, &color, true),
                Marker::Square => &[
                    (-radius, -radius),
                    (radius, -radius),
                    (radius, radius),
                    (-radius, radius),
                ],
                Marker::Diamond => &[(0, -far), (far, 0), (0, far), (-far, 0)],
            };
            backend.fill_polygon(
                corners.iter().map(|(across, down)| (x + across, y + down)),
                &color,
            )
        };
        let (outer, inner) = match (self.direction, self.radius) {
            (0, radius @ ..=3) => (radius, radius - 1),
            (0, radius) => (radius, radius - 2),
            _ => (6, 3),
        };
        fill(outer, self.pen.color)?;
        if self.pen.is_hollow {
            fill(inner, WHITE)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pens_differ_without_their_colours() {
        let shape = |rank| {
            let pen = Pen::nth(rank);
            (pen.stroke, pen.marker, pen.is_hollow)
        };
        for rank in 0..18 {
            assert!((0..rank).all(|other| shape(other) != shape(rank)), "{rank}");
        }
    }
}
