//! The colours of one picture. A byte for each pixel is a third as much to draw and to compress.

pub(super) type Rgb = [u8; 3];

/// How many steps there are from no ink on a pixel to all of it.
pub(super) const LEVELS: usize = 16;
/// Smooth edges may fill so many entries, and the rest are kept for areas.
const MOST_FOR_EDGES: usize = 216;
/// An edge's colour that is this near to an entry gets none of its own.
const NEAR: u32 = 90;
const UNKNOWN: u16 = u16::MAX;

/// The first entry is white.
pub(super) struct Palette {
    colors: Vec<Rgb>,
    inks: Vec<Ink>,
}

struct Ink {
    color: Rgb,
    opacity: u8,
    /// For each level, what each entry turns into under it.
    results: Box<[[u16; 256]; LEVELS + 1]>,
}

/// Lays one ink over pixels.
pub(super) struct Brush<'a> {
    colors: &'a mut Vec<Rgb>,
    ink: &'a mut Ink,
}

impl Palette {
    pub fn new() -> Palette {
        Palette {
            colors: vec![[u8::MAX; 3]],
            inks: Vec::new(),
        }
    }

    pub fn colors(&self) -> &[Rgb] {
        &self.colors
    }

    pub fn brush(&mut self, color: Rgb, opacity: u8) -> Brush<'_> {
        let known = self
            .inks
            .iter()
            .position(|ink| ink.color == color && ink.opacity == opacity);
        let place = known.unwrap_or_else(|| {
            self.inks.push(Ink {
                color,
                opacity,
                results: Box::new([[UNKNOWN; 256]; LEVELS + 1]),
            });
            self.inks.len() - 1
        });
        Brush {
            colors: &mut self.colors,
            ink: &mut self.inks[place],
        }
    }
}

/// The level for the share of a pixel that a shape covers.
#[inline]
pub(super) fn level(share: f32) -> u8 {
    (share.clamp(0.0, 1.0) * LEVELS as f32 + 0.5) as u8
}

impl Brush<'_> {
    #[inline]
    pub fn blend(&mut self, pixel: &mut u8, level: u8) {
        *pixel = match self.ink.results[usize::from(level)][usize::from(*pixel)] {
            UNKNOWN => self.mix(*pixel, level),
            entry => entry as u8,
        };
    }

    pub fn cover(&mut self, pixels: &mut [u8]) {
        if self.ink.opacity == u8::MAX {
            let mut entry = 0;
            self.blend(&mut entry, LEVELS as u8);
            pixels.fill(entry);
            return;
        }
        let (eights, rest) = pixels.as_chunks_mut::<8>();
        for eight in eights {
            if *eight == [eight[0]; 8] {
                self.blend(&mut eight[0], LEVELS as u8);
                *eight = [eight[0]; 8];
            } else {
                self.cover_each(eight);
            }
        }
        self.cover_each(rest);
    }

    fn cover_each(&mut self, pixels: &mut [u8]) {
        for pixel in pixels {
            self.blend(pixel, LEVELS as u8);
        }
    }

    #[cold]
    fn mix(&mut self, below: u8, level: u8) -> u8 {
        const WHOLE: u32 = 255 * LEVELS as u32;
        let share = u32::from(self.ink.opacity) * u32::from(level);
        let ground = self.colors[usize::from(below)];
        let wanted: Rgb = std::array::from_fn(|part| {
            let ink = u32::from(self.ink.color[part]) * share;
            ((ink + u32::from(ground[part]) * (WHOLE - share) + WHOLE / 2) / WHOLE) as u8
        });
        let mut nearest = u32::MAX;
        for (entry, color) in (0..).zip(self.colors.iter()) {
            let gap = |part: usize| (i32::from(color[part]) - i32::from(wanted[part])).pow(2);
            nearest = nearest.min(((gap(0) + gap(1) + gap(2)) as u32) << 8 | entry);
        }
        let gap = nearest >> 8;
        let mut entry = (nearest & 0xff) as u16;
        let needs_own = if usize::from(level) == LEVELS {
            gap > 0 && self.colors.len() < 256
        } else {
            gap > NEAR && self.colors.len() < MOST_FOR_EDGES
        };
        if needs_own {
            entry = self.colors.len() as u16;
            self.colors.push(wanted);
        }
        self.ink.results[usize::from(level)][usize::from(below)] = entry;
        entry as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn areas_keep_their_exact_colour_however_many_edges_came_before() {
        let mut palette = Palette::new();
        for red in (0..=255).step_by(15) {
            for green in (0..=255).step_by(15) {
                palette.brush([red, green, 0], 255).blend(&mut 0, 15);
            }
        }
        let mut pixels = [0; 2];
        palette.brush([0, 52, 102], 255).cover(&mut pixels);
        palette.brush([200, 52, 2], 128).cover(&mut pixels[1..]);
        let colors = pixels.map(|entry| palette.colors()[usize::from(entry)]);
        assert_eq!(colors, [[0, 52, 102], [100, 52, 52]]);
    }
}
