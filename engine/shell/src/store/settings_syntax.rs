//! The mistakes that keep `settings.toml` from being TOML at all, in a player's words.

use toml_edit::{Document, TomlError};

use super::toml_tree::line_of;

/// A file with more bad values than this is not worth reading round them.
const MOST_BAD_VALUES: usize = 20;

/// The line at fault, and its likely cure.
pub(super) fn explain(text: &str, error: &TomlError) -> String {
    let number = line_of(text, error.span());
    let line = text.lines().nth(number - 1).unwrap_or_default();
    format!(
        "line {number}: {}",
        cure(line.trim_start_matches('\u{feff}').trim(), error.message())
    )
}

fn cure(line: &str, message: &str) -> String {
    if line.contains('\r') {
        return "its lines end as an old Mac's did, so save it with LF or CRLF".into();
    }
    if line.contains('\u{a0}') {
        return "it has a no-break space, so type its spaces again".into();
    }
    if message.contains("duplicate") {
        return "this is in the file twice, so take one of them out".into();
    }
    if line.starts_with('[') {
        return "a table's name goes in square brackets, such as [video]".into();
    }
    let Some((key, value)) = line.split_once('=') else {
        return "a line is `key = value`, a [table], or a comment that starts with #".into();
    };
    let key = key.trim();
    let value = value.split(" #").next().unwrap_or_default().trim();
    let lower_case = value.to_lowercase();
    let number = value.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let bare = value.trim_matches(['"', '\'', '“', '”', '„', '‘', '’']);
    if format!("{key} = 0")
        .parse::<toml_edit::DocumentMut>()
        .is_err()
    {
        format!("a name with spaces or accents goes in quotes, as in \"{key}\"")
    } else if value.is_empty() {
        format!("`{key}` needs a value")
    } else if matches!(lower_case.as_str(), "true" | "yes" | "on") {
        format!("write `{key} = true`")
    } else if matches!(lower_case.as_str(), "false" | "no" | "off") {
        format!("write `{key} = false`")
    } else if let Ok(number) = number.parse::<u32>() {
        format!("write `{key} = {number}`, with digits only")
    } else if value.starts_with('[') {
        format!("a list is written as in `{key} = [\"A\", \"B\"]`")
    } else if value.contains('\\') {
        format!("backslashes need single quotes, so write `{key} = '{bare}'`")
    } else {
        format!("text needs plain quotes, so write `{key} = \"{bare}\"`")
    }
}

/// The text with each line whose value is not TOML made a comment. A broken table name cannot be
/// passed over, because its keys would land in the table before it.
pub(super) fn without_bad_values(text: &str) -> Option<String> {
    let mut lines: Vec<_> = text.split_inclusive('\n').map(String::from).collect();
    for _ in 0..=MOST_BAD_VALUES {
        let text = lines.concat();
        let Err(error) = Document::parse(&text) else {
            return Some(text);
        };
        let line = lines.get_mut(line_of(&text, error.span()) - 1)?;
        if !line.contains('=') || line.trim_start().starts_with('[') {
            return None;
        }
        // A comment cannot hold a stray carriage return.
        *line = format!(
            "# {}",
            line.trim_start_matches('\u{feff}').replace('\r', " ")
        );
    }
    None
}
