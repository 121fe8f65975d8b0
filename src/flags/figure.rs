//! The size and parts of figures, for every command that draws.

use crate::failure::{Done, Failure};
use crate::invalid::InvalidValue;
use crate::render::FigureStyle;

#[derive(clap::Args)]
#[command(next_help_heading = "Figures")]
pub(crate) struct FigureFlags {
    /// Lay figures out for print at this width, such as 85mm or 3.5in [default: 170mm for PDF]
    #[arg(long, value_name = "LENGTH", value_parser = millimetres, allow_hyphen_values = true)]
    width: Option<f64>,
    /// The size of the smallest text, in points [default: 7.5 in print]
    #[arg(long, value_name = "PT", value_parser = points, allow_negative_numbers = true)]
    font_size: Option<f64>,
    /// A PNG's pixels to the inch [default: 300 in print, else 96]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    dpi: Option<u32>,
    /// Leave out the title and its notes
    #[arg(long)]
    no_title: bool,
    /// Only these panels, such as m,scn_8000,board; an unknown name lists those there are
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    panels: Vec<String>,
}

/// A number, with a point or a comma for its decimals, and the unit after it.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '"');
    let value = number.trim().replace(',', ".").parse().ok()?;
    Some((value, text[number.len()..].to_owned()))
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    const HOW: &str = "give a number with mm, cm, in or pt, such as 85mm";
    let (value, unit) = quantity(text).ok_or(HOW)?;
    match unit.as_str() {
        "mm" => Ok(value),
        "cm" => Ok(value * 10.0),
        "in" | "inch" | "inches" | "\"" => Ok(value * 25.4),
        // TeX's point, as \the\columnwidth prints it.
        "pt" => Ok(value * 25.4 / 72.27),
        _ => Err(HOW),
    }
}

fn points(text: &str) -> Result<f64, &'static str> {
    match quantity(text) {
        Some((value, unit)) if unit.is_empty() || unit == "pt" => Ok(value),
        _ => Err("give a number of points, such as 8"),
    }
}

impl FigureFlags {
    pub fn style(&self) -> Done<FigureStyle> {
        let of = |flag: &'static str| {
            move |fault: InvalidValue| Failure::Usage(format!("{flag}: {fault}"))
        };
        let mut style = FigureStyle::default()
            .with_title(!self.no_title)
            .with_panels(&self.panels);
        if let Some(width) = self.width {
            style = style.with_width_mm(width).map_err(of("--width"))?;
        }
        if let Some(size) = self.font_size {
            style = style.with_font_size(size).map_err(of("--font-size"))?;
        }
        if let Some(dpi) = self.dpi {
            style = style.with_dpi(dpi).map_err(of("--dpi"))?;
        }
        Ok(style)
    }
}
