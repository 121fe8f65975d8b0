//! One position as a figure.

use plotters::prelude::*;

use super::Figure;
use super::board::Grid;
use super::canvas::{Area, Draw, Drawn, Sheet};
use super::paragraph::Paragraph;
use super::style::VERMILION;
use crate::game::{Outcome, Point, Position};
use crate::support::text::or_blank;

struct Diagram {
    position: Position,
    line: Vec<Point>,
}

impl Position {
    /// The board as a figure, with a cross on each point that is forbidden to Black. The stones
    /// carry their moves' numbers or, if there is a `line` to play from here, only its stones do.
    ///
    /// ```
    /// use gobang_scn::{ImageFormat, Point, Position, Rule};
    ///
    /// let position = Position::from_moves(Rule::Renju.into(), Point::list("h8 h9 i9")?)?;
    /// let svg = position.figure(&[]).render(ImageFormat::Svg)?;
    /// assert!(String::from_utf8(svg)?.contains("White to move"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn figure(&self, line: &[Point]) -> Figure<'static> {
        let on_board = line
            .iter()
            .take_while(|&&point| self.variant.size.contains(point));
        Figure::new(Diagram {
            position: self.clone(),
            line: on_board.copied().collect(),
        })
    }
}

impl Diagram {
    fn heading(&self, sheet: &Sheet<'_>) -> Paragraph {
        let state = match self.position.outcome() {
            Some(Outcome::Draw) => "Drawn".into(),
            Some(outcome) => outcome.phrase().into(),
            None => format!("{} to move", self.position.turn.title()),
        };
        let note = format!("{state} ({})", self.position.variant.rule);
        Paragraph::heading("", &[note], sheet)
    }

    fn grid(&self, sheet: &Sheet<'_>) -> Grid {
        let side = sheet.width - sheet.margin();
        Grid::within(self.position.variant.size, side, sheet)
    }
}

impl Draw for Diagram {
    fn usual_width(&self) -> i32 {
        450
    }

    fn panels(&self) -> Vec<String> {
        vec!["board".into()]
    }

    fn height(&self, sheet: &Sheet<'_>) -> i32 {
        self.heading(sheet).height() + self.grid(sheet).height()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>, sheet: &Sheet<'_>) -> Drawn<B> {
        let heading = self.heading(sheet);
        heading.draw(area)?;
        let area = area.margin(heading.height(), 0, 0, 0);
        let grid = self.grid(sheet);
        grid.draw(&area)?;
        for point in self.position.forbidden_points() {
            let (x, y) = grid.pixel(point);
            let arm = grid.cell / 4;
            for slope in [arm, -arm] {
                let ends = [(x - arm, y - slope), (x + arm, y + slope)];
                area.draw(&PathElement::new(ends, VERMILION.stroke_width(2)))?;
            }
        }
        for (point, side) in self.position.stones() {
            let done = self
                .position
                .moves()
                .rposition(|step| step.point == Some(point));
            let number = done.filter(|_| self.line.is_empty()).map(|done| done + 1);
            grid.stone(&area, point, side, &or_blank(number))?;
        }
        let mut side = self.position.turn;
        for (number, &point) in (1..).zip(&self.line) {
            grid.stone(&area, point, side, &format!("{number}"))?;
            side = !side;
        }
        match self.position.moves().last().and_then(|last| last.point) {
            Some(last) => grid.ring(&area, last),
            None => Ok(()),
        }
    }
}
