use serde::{Deserialize, Serialize};

use super::{Decision, Parts, Precedent, Style};
use crate::game::Point;

/// How far a model keeps to what is more general. `None` leaves that step out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shrinking {
    /// The games that the style's odds count for, against all players' habits.
    pub field_habits: Option<f64>,
    /// The same for the result of that, against the player's own habits.
    pub own_habits: Option<f64>,
    /// What a move that the player faced counts for among those.
    pub faced: f64,
    /// How firmly a player's style is held to the field's. Only the trial has such a style.
    #[serde(skip)]
    pub own_style: Option<f64>,
}

impl Shrinking {
    /// The model of all players.
    pub fn impersonal(self) -> Shrinking {
        Shrinking {
            field_habits: self.field_habits,
            ..Shrinking::default()
        }
    }

    /// A player's style, from the field's and the player's decisions.
    pub fn own(self, field: &Style, decisions: &[&Decision], parts: Parts) -> Style {
        self.own_style.map_or(field.clone(), |firmness| {
            field.adapted(decisions, parts, firmness)
        })
    }

    /// A style's odds, once the habits have had their say.
    pub fn pulled(self, mut odds: Vec<(Point, f64)>, precedent: &Precedent) -> Vec<(Point, f64)> {
        if let Some(trust) = self.field_habits {
            precedent.field.pull(&mut odds, trust);
        }
        if let Some(trust) = self.own_habits {
            precedent
                .own
                .joined(&precedent.faced, self.faced)
                .pull(&mut odds, trust);
        }
        odds
    }
}
