//! Columns that line up in a terminal, Chinese text included.

use unicode_width::UnicodeWidthStr;

use crate::search::{Scn, WIN};

/// A header and rows. A column of numbers is set to the right.
pub(super) fn table<H: ToString>(
    header: impl IntoIterator<Item = H>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let lines: Vec<Vec<String>> =
        [header.into_iter().map(|name| name.to_string()).collect()].into_iter().chain(rows).collect();
    let is_number = |cell: &str| {
        ["", "inf", "win", "loss"].contains(&cell)
            || cell.trim_end_matches(['%', '*', ' ']).replace(',', "").parse::<f64>().is_ok()
    };
    let columns: Vec<(usize, bool)> = (0..lines[0].len())
        .map(|column| {
            let cells = lines.iter().filter_map(|line| line.get(column));
            (cells.clone().map(|cell| cell.width()).max().unwrap_or(0), cells.skip(1).all(|cell| is_number(cell)))
        })
        .collect();
    let set = |(cell, &(width, is_numeric)): (&String, &(usize, bool))| {
        let padding = " ".repeat(width - cell.width());
        if is_numeric { padding + cell } else { format!("{cell}{padding}") }
    };
    lines
        .iter()
        .map(|line| line.iter().zip(&columns).map(set).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n")
        .collect()
}

/// A cell for a value that may be absent.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn percent(share: Option<f64>) -> String {
    cell(share.map(|share| format!("{:.0}%", 100.0 * share)))
}

/// M as people read it.
pub(super) fn m_cell(m: i32) -> String {
    match m {
        WIN => "win".into(),
        _ if m == -WIN => "loss".into(),
        _ => m.to_string(),
    }
}

/// "0 at 2000, 18 at 8000".
pub(super) fn scn_list(scns: impl IntoIterator<Item = Scn>, thresholds: &[i32]) -> String {
    scns.into_iter()
        .zip(thresholds)
        .map(|(scn, threshold)| format!("{scn} at {threshold}"))
        .collect::<Vec<_>>()
        .join(", ")
}
