//! A board in the terminal.

use crate::game::{Color, Point, Position};

/// The stones, with the points of `line` numbered from 1.
pub(super) fn diagram(position: &Position, line: &[Point]) -> String {
    let (size, forbidden) = (position.variant.size, position.forbidden_points());
    let sign = |point: Point| match (line.iter().position(|&step| step == point), position.board.stone(point)) {
        (_, Some(Color::Black)) => "X".to_owned(),
        (_, Some(Color::White)) => "O".to_owned(),
        (Some(done), None) => (done + 1).to_string(),
        (None, None) if forbidden.contains(&point) => "#".to_owned(),
        (None, None) => ".".to_owned(),
    };
    let points: Vec<Point> = size.points().collect();
    let mut text = String::new();
    for row in points.chunks(size.width()).rev() {
        text += &format!("{:>3}", row[0].row() + 1);
        text.extend(row.iter().map(|&point| format!("{:>3}", sign(point))).chain(["\n".into()]));
    }
    let letters: String = points[..size.width()].iter().map(|point| format!("{:>3}", point.column_letter())).collect();
    let has_fouls = text.contains('#');
    format!(
        "{text}   {letters}\n\nX is Black and O is White{}.\n",
        if has_fouls { "; # is forbidden to Black" } else { "" }
    )
}
