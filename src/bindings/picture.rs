//! A figure that owns what it shows, so that it can be drawn at any time.

use crate::failure::{Done, Failure};
use crate::flags::IMAGE_FORMATS;
use crate::game::{Point, Position};
use crate::render::{ImageFormat, RenderError};
use crate::text::quoted;

type Drawer = dyn Fn(ImageFormat) -> Result<Vec<u8>, RenderError> + Send + Sync;

/// It can be drawn in any format.
pub struct Picture(Box<Drawer>);

impl Picture {
    pub(super) fn new(
        draw: impl Fn(ImageFormat) -> Result<Vec<u8>, RenderError> + Send + Sync + 'static,
    ) -> Picture {
        Picture(Box::new(draw))
    }

    /// See [`Position::figure`].
    pub fn of_position(position: &Position, line: &[Point]) -> Picture {
        let figure = position.figure(line);
        Picture::new(move |format| figure.render(format))
    }

    /// The bytes of a file with this ending.
    pub fn render(&self, ending: &str) -> Done<Vec<u8>> {
        let mut formats = IMAGE_FORMATS.into_iter();
        match formats.find(|(name, _)| name.eq_ignore_ascii_case(ending)) {
            Some((_, format)) => Ok(self.0(format)?),
            None => Err(Failure::Usage(format!(
                "a figure is drawn as png, svg or pdf, and not as {}",
                quoted(ending)
            ))),
        }
    }
}
