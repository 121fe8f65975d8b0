//! Turns a figure into the bytes of a PNG or an SVG file.

use std::fmt;

use clap::ValueEnum;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::raster::Raster;

pub(super) type Area<B> = DrawingArea<B, Shift>;
pub(super) type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

pub(crate) trait Figure {
    /// The width and the height, in pixels.
    fn size(&self) -> (u32, u32);
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum ImageFormat {
    Png,
    Svg,
}

impl fmt::Display for ImageFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ImageFormat::Png => "png",
            ImageFormat::Svg => "svg",
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot draw the figure: {0}")]
pub(crate) struct RenderError(pub(super) String);

pub(super) fn failed(cause: impl fmt::Display) -> RenderError {
    RenderError(cause.to_string())
}

/// Both kinds of file name the tool near their start, by which it knows its own files.
pub(crate) fn render(figure: &impl Figure, format: ImageFormat) -> Result<Vec<u8>, RenderError> {
    let maker = env!("CARGO_PKG_NAME");
    match format {
        ImageFormat::Png => {
            let mut raster = Raster::white(figure.size()).ok_or_else(|| failed("it is too large"))?;
            figure.draw(&(&mut raster).into_drawing_area()).map_err(failed)?;
            raster.into_png(maker).map_err(failed)
        }
        ImageFormat::Svg => {
            let mut svg = String::new();
            let area = SVGBackend::with_string(&mut svg, figure.size()).into_drawing_area();
            area.fill(&WHITE).and_then(|()| figure.draw(&area)).and_then(|()| area.present()).map_err(failed)?;
            drop(area);
            Ok(svg.replacen('\n', &format!("\n<!-- {maker} -->\n"), 1).into_bytes())
        }
    }
}
