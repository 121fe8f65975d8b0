use serde::Serialize;

use crate::game::{Color, Move, Outcome, Point, Position};

/// What the rules say of a position and of the move that led to it, so that no page needs them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Scene {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    captured: Vec<Point>,
    /// Each with the name of its foul.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forbidden: Vec<(Point, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    five: Vec<Point>,
    /// The foul that the move was. A record may go on after one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    foul: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
}

impl Scene {
    fn of(position: &Position, goes_on: bool) -> Scene {
        let mut for_black = position.clone();
        for_black.go_on_with(Color::Black);
        let named = |point: Point| Some((point, for_black.foul(point)?.to_string()));
        Scene {
            captured: Vec::new(),
            forbidden: position
                .forbidden_points()
                .into_iter()
                .filter_map(named)
                .collect(),
            five: position.winning_row(),
            foul: position.last_foul().map(|foul| foul.to_string()),
            outcome: position.outcome().filter(|_| !goes_on),
        }
    }
}

/// The scene of `position`, and the one after each move, as far as they can be played.
pub(crate) fn scenes(mut position: Position, moves: &[Move]) -> Vec<Scene> {
    let mut scenes = vec![Scene::of(&position, !moves.is_empty())];
    for (place, &step) in moves.iter().enumerate() {
        let mut captured: Vec<Point> = position.stones().map(|stone| stone.0).collect();
        if position.play_recorded(step).is_err() {
            break;
        }
        captured.retain(|&point| position.stone(point).is_none());
        scenes.push(Scene {
            captured,
            ..Scene::of(&position, place + 1 < moves.len())
        });
    }
    scenes
}
