//! Short names for runs, from the settings in which they differ.

use std::path::Path;

use super::studied_run::StudiedRun;
use super::wording::distinct;
use crate::analysis::Method;
use crate::support::text::without_controls;

/// A setting that is not the same in all runs.
pub(super) struct Varied {
    pub name: &'static str,
    /// One for each run.
    pub values: Vec<String>,
}

pub(super) fn varied(methods: &[&Method]) -> Vec<Varied> {
    let setting = |name: &'static str, value: fn(&Method) -> Option<String>| {
        let values: Vec<Option<String>> = methods.iter().copied().map(value).collect();
        let is_varied = distinct(values.iter().flatten()).len() > 1;
        let values = values
            .into_iter()
            .map(|value| value.unwrap_or("none".into()));
        is_varied.then(|| Varied {
            name,
            values: values.collect(),
        })
    };
    let all = [
        setting("depth", |method| Some(method.depth.to_string())),
        setting("radius", |method| {
            method.by_lines().map(|own| own.radius.to_string())
        }),
        setting("eval", |method| Some(without_controls(&method.eval))),
        setting("enemy weight", |method| {
            method.by_lines().map(|own| own.enemy_weight.to_string())
        }),
        setting("widths", |method| {
            method.by_lines().is_none().then(|| method.listed_widths())
        }),
    ];
    all.into_iter().flatten().collect()
}

pub(super) fn methods_of(runs: &[StudiedRun]) -> Vec<&Method> {
    runs.iter().map(|run| &*run.method).collect()
}

/// Such as "depth 2, enemy weight 0.5", for the run at `place`.
pub(super) fn label(settings: &[Varied], place: usize) -> String {
    let part = |setting: &Varied| format!("{} {}", setting.name, setting.values[place]);
    settings.iter().map(part).collect::<Vec<_>>().join(", ")
}

/// What sets each method apart from the others.
pub(super) fn labels(methods: &[&Method]) -> Vec<String> {
    let settings = varied(methods);
    (0..methods.len())
        .map(|place| label(&settings, place))
        .collect()
}

/// The runs' labels, or else their folders' names or paths, whichever first tells them apart.
pub(super) fn short_names(runs: &[StudiedRun]) -> Vec<String> {
    let folder = |run: &StudiedRun| {
        let name = Path::new(&run.name).file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    };
    let choices = [labels(&methods_of(runs)), runs.iter().map(folder).collect()];
    let tells_apart = |names: &Vec<String>| distinct(names).len() == runs.len();
    let paths = || runs.iter().map(|run| run.name.clone()).collect();
    choices.into_iter().find(tells_apart).unwrap_or_else(paths)
}

/// Names the runs by their labels, or else by their order, in place of their folders.
pub(super) fn name_by_settings(runs: &mut [StudiedRun]) {
    let labels = labels(&methods_of(runs));
    let tell_apart = runs.len() > 1 && distinct(&labels).len() == runs.len();
    for (number, (run, label)) in (1..).zip(runs.iter_mut().zip(labels)) {
        run.name = if tell_apart {
            label
        } else {
            format!("run {number}")
        };
    }
}

/// For an axis, which has room for two settings' names. Of more, the values stand alone, and the
/// second text names them.
pub(super) fn axis_names(runs: &[StudiedRun]) -> (Vec<String>, Option<String>) {
    let settings = varied(&methods_of(runs));
    let values = |place: usize| {
        let own = settings
            .iter()
            .map(|setting| setting.values[place].as_str());
        own.collect::<Vec<_>>().join(", ")
    };
    let names: Vec<String> = (0..runs.len()).map(values).collect();
    if settings.len() <= 2 || distinct(&names).len() < runs.len() {
        return (short_names(runs), None);
    }
    let meanings: Vec<&str> = settings.iter().map(|setting| setting.name).collect();
    (names, Some(meanings.join(", ")))
}
