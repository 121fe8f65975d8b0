use super::{DIRECTIONS, Move, Point, Position};

impl Position {
    /// The stones with which the last move won, if it did.
    pub(crate) fn winning_row(&self) -> Vec<Point> {
        let Some(Move {
            color,
            point: Some(last),
        }) = self.moves().next_back()
        else {
            return Vec::new();
        };
        let mut stones = Vec::new();
        for (dx, dy) in DIRECTIONS {
            let mut row = vec![last];
            for direction in [(dx, dy), (-dx, -dy)] {
                let ray = (1..).map_while(|steps| self.variant.size.step(last, direction, steps));
                row.extend(ray.take_while(|&point| self.stone(point) == Some(color)));
            }
            if self.variant.run_wins(row.len() as u32, color) {
                stones.extend(row);
            }
        }
        stones.sort();
        stones.dedup();
        stones
    }
}
