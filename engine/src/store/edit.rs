//! One change to `settings.toml`, which leaves its comments, layout and unknown keys alone.

use std::path::Path;

use afterglow_core::host::Value;
use afterglow_core::{Action, Info, Mode, Opt};
use toml_edit::{DocumentMut, Item, Table};

use super::options::SECTIONS;
use super::settings::{child, handle_of};
use super::{Settings, files};
use crate::Error;
use crate::controls::Scheme;
use crate::devices::Control;

const MAX_BYTES: u64 = 1 << 20;
const NEW_FILE: &str = "# Afterglow's settings. Edit them freely: comments are kept, and a missing value has its default.\nversion = 1\n";

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    /// The handle of the profile that the path starts in. It is made if it is not there.
    profile: Option<String>,
    path: Vec<&'static str>,
    /// `None` removes what is there.
    value: Option<toml_edit::Value>,
}

fn to_toml(value: Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Switch(on) => on.into(),
        Value::Number(number) => number.into(),
        other => other.to_string().into(),
    })
}

impl Edit {
    pub fn general(opt: Opt, value: Value) -> Self {
        let section = SECTIONS
            .iter()
            .filter(|section| section.options.contains(&opt))
            .map(|section| section.id);
        Self {
            profile: None,
            path: section.chain([opt.key]).collect(),
            value: to_toml(value),
        }
    }

    pub fn mode_option(info: &Info, mode: &Mode, opt: Opt, value: Value) -> Self {
        Self {
            profile: None,
            path: vec![info.id, mode.id, opt.key],
            value: to_toml(value),
        }
    }

    pub fn handling(profile: Option<String>, opt: Opt, value: Value) -> Self {
        Self {
            profile,
            path: vec!["handling", opt.key],
            value: to_toml(value),
        }
    }

    pub fn default_handling(profile: Option<String>) -> Self {
        Self {
            profile,
            path: vec!["handling"],
            value: None,
        }
    }

    pub fn bind(
        profile: Option<String>,
        info: &Info,
        scheme: Scheme,
        action: Action,
        controls: &[Control],
    ) -> Self {
        let names = controls.iter().map(Control::to_string).collect();
        Self {
            profile,
            path: vec![info.id, scheme.id(), action.name],
            value: Some(names),
        }
    }

    pub fn default_bindings(profile: Option<String>, info: &Info, scheme: Scheme) -> Self {
        Self {
            profile,
            path: vec![info.id, scheme.id()],
            value: None,
        }
    }

    pub fn new_profile(handle: &str) -> Self {
        Self {
            profile: Some(handle.into()),
            path: Vec::new(),
            value: None,
        }
    }

    pub fn player(handle: Option<&str>) -> Self {
        Self {
            profile: None,
            path: vec!["player"],
            value: handle.map(Into::into),
        }
    }

    /// The text with the change made.
    pub(super) fn apply(&self, text: &str) -> Result<String, String> {
        let mut document: DocumentMut = if text.trim().is_empty() {
            NEW_FILE
        } else {
            text
        }
        .parse()
        .map_err(|error| format!("{error}"))?;
        let mut item = document.as_item_mut();
        if let Some(handle) = &self.profile {
            item = profile_mut(child_mut(item, "profiles")?, handle)
                .ok_or("`profiles` must be a list of [[profiles]] tables")?;
        }
        for key in &self.path {
            item = child_mut(item, key)?;
        }
        match (&self.value, item.as_value()) {
            _ if self.path.is_empty() => {}
            (None, _) => *item = Item::None,
            (Some(value), old) => {
                let mut value = value.clone();
                *value.decor_mut() = old.map(|old| old.decor().clone()).unwrap_or_default();
                *item = Item::Value(value);
            }
        }
        let changed = document.to_string();
        Ok(if text.contains("\r\n") {
            changed.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            changed
        })
    }
}

/// The item under a key in any letter case. The table and the key are made if they are not there.
fn child_mut<'a>(table: &'a mut Item, key: &str) -> Result<&'a mut Item, String> {
    if table.is_none() {
        let mut new = Table::new();
        new.set_implicit(true);
        *table = Item::Table(new);
    }
    let names = table
        .as_table_like()
        .ok_or(format!(
            "`{key}` belongs in a table, and a value stands in its place"
        ))?
        .iter();
    let spelt = names
        .map(|(name, _)| name)
        .find(|name| name.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .to_owned();
    Ok(&mut table[&spelt])
}

fn profile_mut<'a>(profiles: &'a mut Item, handle: &str) -> Option<&'a mut Item> {
    let profiles = profiles.or_insert(toml_edit::array());
    let found = (0..)
        .map_while(|index| profiles.get(index))
        .position(|profile| handle_of(profile).as_deref() == Some(handle));
    let tables = profiles.as_array_of_tables_mut()?;
    let index = found.unwrap_or_else(|| {
        tables.push(Table::from_iter([("handle", handle)]));
        tables.len() - 1
    });
    profiles.get_mut(index)
}

/// The file's text, if it is TOML that this version may change. No file reads as an empty one.
pub(super) fn read_settings(path: &Path) -> Result<String, Error> {
    let text = files::read_own(path, MAX_BYTES)?.unwrap_or_default();
    let refuse = |cause: String| {
        Error::file(
            path,
            format!("{cause}; it is left as it is, and the defaults apply"),
        )
    };
    let document = toml_edit::Document::parse(&text).map_err(|error| {
        let before = error
            .span()
            .and_then(|span| text.get(..span.start))
            .unwrap_or_default();
        refuse(format!(
            "line {}: {}",
            1 + before.matches('\n').count(),
            error.message()
        ))
    })?;
    match child(document.as_item(), "version").as_integer() {
        Some(version) if version > Settings::VERSION => Err(refuse(format!(
            "it is from a newer Afterglow (version {version})"
        ))),
        _ => Ok(text),
    }
}
