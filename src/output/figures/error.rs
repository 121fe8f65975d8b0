use crate::support::message::setting;

/// Why a figure cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's line covers its fields")]
pub enum RenderError {
    /// It has too many pixels.
    #[error(
        "cannot draw the figure: it is too large; lower {dpi} or {width}",
        dpi = setting("dpi"),
        width = setting("width")
    )]
    TooLarge,
    /// Its text would leave no room for the curves.
    #[error(
        "{width} must be at least {millimetres}mm for text of this {font_size}",
        width = setting("width"),
        font_size = setting("font_size")
    )]
    #[non_exhaustive]
    TooNarrow { millimetres: u32 },
    /// It has no panel of a name that was asked for.
    #[error(
        "{panels}: there is no {wanted:?} here, only {}",
        .known.join(", "),
        panels = setting("panels")
    )]
    #[non_exhaustive]
    NoSuchPanel { wanted: String, known: Vec<String> },
    /// The drawing or encoding library failed, in its own words.
    #[error("cannot draw the figure: {0}")]
    Backend(String),
}

pub(super) fn failed(cause: impl ToString) -> RenderError {
    RenderError::Backend(cause.to_string())
}
