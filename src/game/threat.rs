//! What a stone threatens along one line. The names are those of five in a row.

use std::sync::OnceLock;

use super::{Color, REACH, Rule, Size, Variant, View};

/// Each is one move short of the second one after it, and an open four is two ways to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    #[default]
    Dead,
    /// Too long to win, under a rule that asks for an exact row.
    Overline,
    One,
    OpenOne,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

impl Threat {
    pub const COUNT: usize = Threat::Five as usize + 1;

    fn one_move_earlier(self) -> Threat {
        match self {
            Threat::OpenFour => Threat::OpenThree,
            Threat::Four => Threat::Three,
            Threat::OpenThree => Threat::OpenTwo,
            Threat::Three => Threat::Two,
            Threat::OpenTwo => Threat::OpenOne,
            Threat::Two => Threat::One,
            _ => Threat::Dead,
        }
    }
}

/// What a stone in a window's centre makes. Forbidden points are not considered.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prospect {
    pub threat: Threat,
    /// The window's points that would then carry the threat a step further. For a four, they win.
    pub sequels: u16,
}

impl Prospect {
    /// One for each window, by [`View::window_index`].
    pub fn table(variant: Variant, color: Color) -> &'static [Prospect] {
        static TABLES: [[OnceLock<Vec<Prospect>>; 2]; 6] =
            [const { [const { OnceLock::new() }; 2] }; 6];
        let is_exact = variant.is_exact(color);
        let rule = if is_exact {
            Rule::Standard
        } else {
            Rule::Freestyle
        };
        TABLES[usize::from(variant.k)][usize::from(is_exact)].get_or_init(|| {
            Prospect::work_out(Variant {
                size: Size::LARGEST,
                rule,
                ..variant
            })
        })
    }

    fn work_out(variant: Variant) -> Vec<Prospect> {
        let windows: Vec<View> = View::windows().collect();
        let mut table = vec![Prospect::default(); windows.len()];
        // One more stone gives a greater index, so going down finds every sequel done.
        for (index, &window) in windows.iter().enumerate().rev() {
            let length = window.centre_run().count_ones();
            if length >= variant.k.into() {
                table[index].threat = if variant.run_wins(length, Color::Black) {
                    Threat::Five
                } else {
                    Threat::Overline
                };
                continue;
            }
            let mut best = Threat::Dead;
            let mut sequels = 0;
            for point in (1..2 * REACH)
                .map(|place| 1 << place)
                .filter(|point| point & window.empty() & !View::CENTRE != 0)
            {
                let next = table[window.with(point).window_index()].threat;
                sequels = if next > best { 0 } else { sequels };
                best = best.max(next);
                sequels |= if next == best { point as u16 } else { 0 };
            }
            let threat = match best {
                Threat::Five if sequels.count_ones() > 1 => Threat::OpenFour,
                Threat::Five => Threat::Four,
                _ => best.one_move_earlier(),
            };
            table[index] = Prospect { threat, sequels };
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threats_have_their_usual_names() {
        let threat = |line: &str, color: Color| {
            let bits = |wanted: &str| {
                line.chars()
                    .fold(0, |bits, cell| bits << 1 | u32::from(wanted.contains(cell)))
            };
            let renju = Variant::new(Size::STANDARD, Rule::Renju, 5).unwrap();
            Prospect::table(renju, color)[View {
                own: bits("X"),
                open: bits("X.*"),
            }
            .window_index()]
            .threat
        };
        assert_eq!(threat("...XX*X....", Color::Black), Threat::OpenFour);
        assert_eq!(threat("..OXX*X....", Color::Black), Threat::Four);
        assert_eq!(threat("..XX.*.....", Color::Black), Threat::OpenThree);
        assert_eq!(threat("..O.X*X.O..", Color::Black), Threat::Three);
        assert_eq!(threat("..O..*X.O..", Color::Black), Threat::Two);
        assert_eq!(threat("...O.*X.O..", Color::Black), Threat::Dead);
        assert_eq!(threat("..XXX*XX...", Color::Black), Threat::Overline);
        assert_eq!(threat("..XXX*XX...", Color::White), Threat::Five);
    }
}
