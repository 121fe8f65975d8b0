//! The built-in font, system fonts for the characters that it lacks, and the room that text takes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef};
use plotters_backend::BackendTextStyle;
use plotters_backend::text_anchor::{HPos, VPos};
use rustc_hash::FxHashMap;

/// plotters' font sizes are this many times the em.
pub(super) const SIZE_PER_EM: f64 = 1.24;

/// Names the folders to search in place of the system's.
const FOLDERS_VARIABLE: &str = "GOBANG_SCN_FONTS";
/// Tried before the other system fonts, since they suit the built-in one.
const PREFERRED: [&str; 7] = [
    "Noto Sans CJK SC",
    "Source Han Sans",
    "PingFang SC",
    "Microsoft YaHei",
    "WenQuanYi",
    "Noto Sans",
    "Droid Sans",
];

pub(super) struct Face {
    pub font: FontRef<'static>,
    /// Its file, and its place in that.
    pub data: &'static [u8],
    pub index: u32,
}

impl Face {
    fn new(data: &'static [u8], index: u32) -> Option<Face> {
        let font = FontRef::try_from_slice_and_index(data, index).ok()?;
        Some(Face { font, data, index })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub face: &'static Face,
    pub id: u16,
    /// How far it moves the pen, in ems.
    pub advance: f32,
}

thread_local! {
    static GLYPHS: RefCell<FxHashMap<char, Option<Glyph>>> = RefCell::default();
}

static BUILT_IN: LazyLock<Option<Face>> = LazyLock::new(|| Face::new(dejavu::sans::regular(), 0));
static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| Mutex::new(System::scan()));

struct System {
    database: fontdb::Database,
    ranked: Vec<fontdb::ID>,
    loaded: HashMap<fontdb::ID, Option<&'static Face>>,
    by_character: HashMap<char, Option<&'static Face>>,
}

impl System {
    fn scan() -> System {
        let mut database = fontdb::Database::new();
        match std::env::var_os(FOLDERS_VARIABLE) {
            Some(folders) => {
                std::env::split_paths(&folders).for_each(|folder| database.load_fonts_dir(folder))
            }
            None => database.load_system_fonts(),
        }
        // A "last resort" font has a box for every character.
        let mut faces: Vec<_> = database
            .faces()
            .filter(|face| !face.post_script_name.contains("LastResort"))
            .collect();
        faces.sort_by_key(|face| {
            let preference = PREFERRED.iter().position(|wanted| {
                face.families
                    .iter()
                    .any(|(family, _)| family.starts_with(wanted))
            });
            (
                preference.unwrap_or(PREFERRED.len()),
                face.style != fontdb::Style::Normal,
                face.weight.0.abs_diff(400),
                &face.post_script_name,
            )
        });
        let ranked = faces.into_iter().map(|face| face.id).collect();
        System {
            database,
            ranked,
            loaded: HashMap::new(),
            by_character: HashMap::new(),
        }
    }

    fn face_with(&mut self, character: char) -> Option<&'static Face> {
        let System {
            database,
            ranked,
            loaded,
            by_character,
        } = self;
        *by_character.entry(character).or_insert_with(|| {
            let has_it = |data: &[u8], index: u32| {
                FontRef::try_from_slice_and_index(data, index)
                    .is_ok_and(|font| draws(&font, character))
            };
            let id = ranked
                .iter()
                .copied()
                .find(|&id| database.with_face_data(id, has_it) == Some(true))?;
            // The few fonts that are used stay in memory for the rest of the run.
            let keep = |data: &[u8], index: u32| {
                Face::new(data.to_vec().leak(), index).map(|face| &*Box::leak(Box::new(face)))
            };
            *loaded
                .entry(id)
                .or_insert_with(|| database.with_face_data(id, keep).flatten())
        })
    }
}

fn draws(font: &FontRef<'_>, character: char) -> bool {
    let glyph = font.glyph_id(character);
    glyph.0 != 0
        && (character.is_whitespace() || character.is_ascii() || font.outline(glyph).is_some())
}

/// What to draw a character with.
pub(super) fn glyph(character: char) -> Option<Glyph> {
    GLYPHS.with_borrow_mut(|glyphs| *glyphs.entry(character).or_insert_with(|| find(character)))
}

fn find(character: char) -> Option<Glyph> {
    let built_in = BUILT_IN
        .as_ref()
        .filter(|face| draws(&face.font, character));
    let face = built_in.or_else(|| {
        SYSTEM
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .face_with(character)
    })?;
    let id = face.font.glyph_id(character);
    Some(Glyph {
        face,
        id: id.0,
        advance: face.font.h_advance_unscaled(id) / face.font.units_per_em()?,
    })
}

pub(super) fn can_draw(text: &str) -> bool {
    text.chars()
        .all(|character| !character.is_control() && glyph(character).is_some())
}

/// How far a character moves the pen, in ems.
pub(super) fn advance(character: char) -> f32 {
    glyph(character).map_or(0.0, |glyph| glyph.advance)
}

/// The width of `text`, in the units of `em`.
pub(super) fn width(text: &str, em: f64) -> f64 {
    f64::from(text.chars().map(advance).sum::<f32>()) * em
}

/// `text`, cut short with an ellipsis if it is wider than `room`.
pub(super) fn fitted(text: &str, em: f64, room: f64) -> String {
    if width(text, em) <= room {
        return text.to_owned();
    }
    let mut used = width("…", em);
    let fits = |&character: &char| {
        used += f64::from(advance(character)) * em;
        used <= room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// `text` in lines of at most `room`, and at most `most` of them.
pub(super) fn wrapped(text: &str, em: f64, room: f64, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() == most;
        match lines.last_mut() {
            Some(line) if is_last || width(&format!("{line} {word}"), em) <= room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| fitted(line, em, room)).collect()
}

/// Where a line of text lies, relative to the point that it is anchored at.
pub(super) struct Setting {
    pub em: f32,
    pub start: f32,
    pub baseline: f32,
}

impl Setting {
    pub fn of(text: &str, style: &impl BackendTextStyle) -> Setting {
        let em = style.size() / SIZE_PER_EM;
        let start = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.3 - width(text, em) / 2.0,
            HPos::Right => -width(text, em),
        };
        let baseline = match style.anchor().v_pos {
            VPos::Top => 0.76 * em,
            VPos::Center => 0.3 + 0.365 * em,
            VPos::Bottom => -0.24 * em,
        };
        Setting {
            em: em as f32,
            start: start as f32,
            baseline: baseline as f32,
        }
    }
}

/// The width and the height of a line of text.
pub(super) fn extent(text: &str, style: &impl BackendTextStyle) -> (u32, u32) {
    let em = style.size() / SIZE_PER_EM;
    (width(text, em).ceil() as u32, em.ceil() as u32)
}
