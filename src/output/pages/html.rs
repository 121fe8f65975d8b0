//! The pages. Each is a fixed frame and its data, which the scripts in `web/pages` show.

use serde::Serialize;

use super::{GameList, GamePage, Home};
use crate::study::profile::ProfileSheet;

/// Files of `web/pages`, joined.
macro_rules! joined {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../../web/pages/", $name))),*) };
}

const STYLE: &str = joined!(
    "style/common.css",
    "style/list.css",
    "style/game.css",
    "style/profile.css"
);

/// The name and the text of a script in `web/bundle`.
macro_rules! script {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../web/bundle/", $name)))
    };
}

const GAME_SCRIPT: (&str, &str) = script!("game.js");
/// A game's page with all that only a server can do.
pub(crate) const APP_SCRIPT: (&str, &str) = script!("app.js");
pub(crate) const PROFILE_SCRIPT: (&str, &str) = script!("profile.js");

/// The files that the pages of a report and of a server share, by name.
pub(crate) const ASSETS: [(&str, &str); 3] =
    [("report.css", STYLE), GAME_SCRIPT, script!("index.js")];

pub(crate) const INDEX_PAGE: (&str, &str) = ("index.html", joined!("head.html", "index.html"));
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

/// A page that needs no other file or, without a sheet, a server's, which asks for one.
pub(crate) fn profile_page(sheet: Option<&ProfileSheet>) -> String {
    let (style, scripts) = match sheet {
        Some(_) => (
            format!("<style>{STYLE}</style>"),
            format!("<script>{}</script>", PROFILE_SCRIPT.1),
        ),
        None => (style_link(""), script_link(PROFILE_SCRIPT.0)),
    };
    filled(
        joined!("head.html", "profile.html"),
        &style,
        &scripts,
        &sheet,
    )
}

fn style_link(folder: &str) -> String {
    format!("<link rel=\"stylesheet\" href=\"{folder}report.css\">")
}

fn script_link(path: &str) -> String {
    format!("<script src=\"{path}\"></script>")
}

fn filled(frame: &str, style: &str, scripts: &str, data: &impl Serialize) -> String {
    // The data come last, so that nothing in them is taken for a place to fill.
    frame
        .replacen("{{style}}", style, 1)
        .replacen("{{scripts}}", scripts, 1)
        .replacen("{{data}}", &as_json(data), 1)
}

pub(crate) fn game_page(page: &GamePage) -> String {
    let is_served = matches!(page.home, Home::Server | Home::Board);
    let script = |name: &str| script_link(&format!("../{name}"));
    let mut style = style_link("../");
    let mut scripts = script(GAME_SCRIPT.0);
    if is_served {
        scripts = script(APP_SCRIPT.0);
    } else if page.home == Home::Alone {
        style = format!("<style>{STYLE}</style>");
        scripts = format!("<script>{}</script>", GAME_SCRIPT.1);
    }
    let panels = if is_served {
        joined!("app/panels.html")
    } else {
        ""
    };
    let frame = joined!("head.html", "game.html").replacen("{{panels}}", panels, 1);
    filled(&frame, &style, &scripts, page)
}
