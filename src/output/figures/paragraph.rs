//! Lines of text from the top of an area down. plotters' own titles are centred, and do not wrap.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn, Sheet};
use super::fonts;
use super::style::{BODY, INK, MUTED, SMALL, TITLE, font, write};

/// Of one text. Users' text can be of any length.
const MOST_LINES: usize = 6;

#[derive(Default)]
pub(super) struct Paragraph {
    /// Each with its size and colour.
    lines: Vec<(String, f64, RGBColor)>,
    left: i32,
    /// Above the lines, and again below them.
    padding: i32,
}

fn line_height(em: f64) -> i32 {
    (1.35 * em) as i32
}

impl Paragraph {
    /// Each text comes with its size and colour, and is wrapped between `left` and `right`.
    pub fn new<'a>(
        texts: impl IntoIterator<Item = (&'a str, f64, RGBColor)>,
        left: i32,
        right: i32,
    ) -> Paragraph {
        let mut lines = Vec::new();
        for (text, em, color) in texts {
            let wrapped = fonts::wrapped(text, em, f64::from(right - left), MOST_LINES);
            lines.extend(wrapped.into_iter().map(|line| (line, em, color)));
        }
        Paragraph {
            lines,
            left,
            padding: 0,
        }
    }

    /// A figure's title and the notes under it, if the sheet has them.
    pub fn heading(title: &str, notes: &[String], sheet: &Sheet<'_>) -> Paragraph {
        let (title_em, note_em, padding) = if sheet.is_print {
            (BODY + 1.0, SMALL, 3)
        } else {
            (TITLE, BODY, 15)
        };
        if !sheet.has_title {
            return Paragraph {
                padding: padding / 2,
                ..Paragraph::default()
            };
        }
        let notes = notes.iter().map(|note| (note.as_str(), note_em, MUTED));
        let texts = [(title, title_em, INK)].into_iter().chain(notes);
        Paragraph {
            padding,
            ..Paragraph::new(texts, sheet.margin(), sheet.width - sheet.margin())
        }
    }

    pub fn height(&self) -> i32 {
        let lines = self.lines.iter().map(|line| line_height(line.1));
        lines.sum::<i32>() + 2 * self.padding
    }

    pub fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let mut top = self.padding;
        for (text, em, color) in &self.lines {
            let place = (self.left, top + line_height(*em) / 2);
            write(area, text, place, HPos::Left, font(*em, *color))?;
            top += line_height(*em);
        }
        Ok(())
    }
}
