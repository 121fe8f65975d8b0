//! The pages. Each is a fixed frame and its data, which the scripts in `web/pages` show.

use serde::Serialize;

use crate::view::{GameList, GamePage, Home};

/// Files of `web/pages`, joined. Pages open from disk, where browsers refuse modules.
macro_rules! joined {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../web/pages/", $name))),*) };
}

const STYLE: &str = joined!("style/common.css", "style/list.css", "style/game.css");
const COMMON_SCRIPT: &str = joined!(
    "common/dom.js",
    "common/words.js",
    "common/address.js",
    "common/listing.js"
);
const GAME_SCRIPT: &str = joined!(
    "game/tree.js",
    "game/spelling.js",
    "game/study.js",
    "game/bookmark.js",
    "game/board.js",
    "game/scales.js",
    "game/charts.js",
    "game/values.js",
    "game/lines.js",
    "game/moves.js",
    "game/marks.js",
    "game/header.js",
    "game/controls.js",
    "game/page.js"
);

/// The files that the pages of a report and of a server share, by name.
pub(crate) const ASSETS: [(&str, &str); 4] = [
    ("report.css", STYLE),
    ("common.js", COMMON_SCRIPT),
    ("game.js", GAME_SCRIPT),
    (
        "index.js",
        joined!("list/totals.js", "list/table.js", "list/page.js"),
    ),
];

/// What only a server's game pages can do.
pub(crate) const APP_SCRIPT: (&str, &str) = (
    "app.js",
    joined!(
        "app/server.js",
        "app/pointing.js",
        "app/live.js",
        "app/map.js",
        "app/explorer.js",
        "app/play.js",
        "app/retry.js",
        "app/sgf.js",
        "app/files.js",
        "app/page.js"
    ),
);

pub(crate) const INDEX_PAGE: (&str, &str) = ("index.html", joined!("index.html"));
/// The games are in a script of their own, since a game's page needs them too, to follow the list.
pub(crate) const LIST_SCRIPT: &str = "list.js";

pub(crate) fn page_name(number: u64) -> String {
    format!("games/{number}.html")
}

/// With `<` escaped, no text can end the script element that holds it.
fn as_json(data: &impl Serialize) -> String {
    let json = serde_json::to_string(data).expect("a page's data are plain");
    json.replace('<', "\\u003c")
}

pub(crate) fn list_script(list: &GameList) -> String {
    // Browsers read a long JSON string much faster than the same object as code.
    format!("// gobang-scn\nreceiveList({});\n", as_json(&as_json(list)))
}

pub(crate) fn game_page(page: &GamePage) -> String {
    let is_served = matches!(page.home, Home::Server | Home::Board);
    let script = |name: &str| format!("<script src=\"../{name}\"></script>");
    let mut style = "<link rel=\"stylesheet\" href=\"../report.css\">".to_owned();
    let mut scripts = script("common.js") + &script("game.js");
    if is_served {
        scripts += &script(APP_SCRIPT.0);
    } else if page.home == Home::Alone {
        style = format!("<style>{STYLE}</style>");
        scripts = format!("<script>{COMMON_SCRIPT}{GAME_SCRIPT}</script>");
    }
    let panels = if is_served {
        joined!("app/panels.html")
    } else {
        ""
    };
    // The data come last, so that nothing in them is taken for a place to fill.
    joined!("game.html")
        .replacen("{{style}}", &style, 1)
        .replacen("{{panels}}", panels, 1)
        .replacen("{{scripts}}", &scripts, 1)
        .replacen("{{data}}", &as_json(page), 1)
}
