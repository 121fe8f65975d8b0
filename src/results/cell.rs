use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A user's text in a CSV cell. If a spreadsheet would take it for a formula, it is stored behind
/// an apostrophe, and so is text that only looks as if it had been.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text(pub String);

fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['=', '+', '-', '@']) && bare.len() > 1
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Text(text.replace(char::is_control, " "))
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if needs_guard(&self.0) {
            serializer.collect_str(&format_args!("'{}", self.0))
        } else {
            serializer.serialize_str(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        let text = String::deserialize(deserializer)?;
        Ok(text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(&text).into())
    }
}

/// A JSON value as a table's cell.
pub(crate) fn plain_cell(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
