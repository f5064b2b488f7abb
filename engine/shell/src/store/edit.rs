//! One change to `settings.toml`, which leaves its comments, layout and unknown keys alone.

use afterglow_core::host::{Control, Value};
use afterglow_core::{Action, Info, Mode, Opt};
use toml_edit::{DocumentMut, Item, Table};

use super::options::SECTIONS;
use super::settings_reader::{as_handle, child, items};
use crate::input::Source;

const NEW_FILE: &str = "\
# Afterglow's settings. Edit them freely: comments are kept, and a missing value has its default.
version = 1
";

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    /// The handle of the profile that the path starts in. It is made if it is not there.
    profile: Option<String>,
    path: Vec<&'static str>,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    Set(toml_edit::Value),
    Remove,
    /// The profile is made, and that is all.
    Nothing,
}

impl From<Value> for Change {
    fn from(value: Value) -> Self {
        Self::Set(match value {
            Value::Switch(on) => on.into(),
            Value::Number(number) => number.into(),
            other => other.to_string().into(),
        })
    }
}

impl Edit {
    fn new(profile: Option<&str>, path: &[&'static str], change: Change) -> Self {
        Self {
            profile: profile.map(String::from),
            path: path.to_vec(),
            change,
        }
    }

    pub fn general(opt: Opt, value: Value) -> Self {
        match SECTIONS
            .iter()
            .find(|section| section.options.contains(&opt))
        {
            Some(section) => Self::new(None, &[section.id, opt.key], value.into()),
            None => Self::new(None, &[opt.key], value.into()),
        }
    }

    pub fn mode_option(info: &Info, mode: &Mode, opt: Opt, value: Value) -> Self {
        Self::new(None, &[info.id, mode.id, opt.key], value.into())
    }

    pub fn handling(profile: Option<&str>, opt: Opt, value: Value) -> Self {
        Self::new(profile, &["handling", opt.key], value.into())
    }

    pub fn default_handling(profile: Option<&str>) -> Self {
        Self::new(profile, &["handling"], Change::Remove)
    }

    pub fn bind(
        profile: Option<&str>,
        info: &Info,
        source: Source,
        action: Action,
        controls: &[Control],
    ) -> Self {
        let names = controls.iter().map(Control::to_string).collect();
        Self::new(
            profile,
            &[info.id, source.table_name(), action.name],
            Change::Set(names),
        )
    }

    pub fn default_bindings(profile: Option<&str>, info: &Info, source: Source) -> Self {
        Self::new(profile, &[info.id, source.table_name()], Change::Remove)
    }

    pub fn new_profile(handle: &str) -> Self {
        Self::new(Some(handle), &[], Change::Nothing)
    }

    /// Sets who plays solo games. With no handle it is the guest.
    pub fn player(handle: Option<&str>) -> Self {
        let change = handle.map_or(Change::Remove, |handle| Change::Set(handle.into()));
        Self::new(None, &["player"], change)
    }

    /// The text with the change made.
    pub(super) fn apply(&self, text: &str) -> Result<String, String> {
        let text = if text.trim().is_empty() {
            NEW_FILE
        } else {
            text
        };
        let mut document = text
            .parse::<DocumentMut>()
            .map_err(|error| error.to_string())?;
        let mut item = document.as_item_mut();
        if let Some(handle) = &self.profile {
            item = profile_mut(child_mut(item, "profiles")?, handle)
                .ok_or("`profiles` must be a list of [[profiles]] tables")?;
        }
        for key in &self.path {
            item = child_mut(item, key)?;
        }
        match &self.change {
            Change::Set(value) => replace_value(item, value.clone()),
            Change::Remove => *item = Item::None,
            Change::Nothing => {}
        }

        let changed = document.to_string();
        if text.contains("\r\n") {
            return Ok(changed.replace("\r\n", "\n").replace('\n', "\r\n"));
        }
        Ok(changed)
    }
}

/// The old value's spacing and the comment after it go to the new one.
fn replace_value(item: &mut Item, mut value: toml_edit::Value) {
    let decor = item.as_value().map(|old| old.decor().clone());
    *value.decor_mut() = decor.unwrap_or_default();
    *item = Item::Value(value);
}

/// The item under a key in any letter case. The table and the key are made if they are not there.
fn child_mut<'a>(table: &'a mut Item, key: &str) -> Result<&'a mut Item, String> {
    if table.is_none() {
        let mut new = Table::new();
        new.set_implicit(true);
        *table = Item::Table(new);
    }
    let Some(entries) = table.as_table_like() else {
        return Err(format!(
            "`{key}` belongs in a table, and a value stands in its place"
        ));
    };
    let existing = entries
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(key));
    let spelling = existing.map_or(key, |(name, _)| name).to_owned();
    Ok(&mut table[&spelling])
}

/// The table of the profile with a handle. It is made if it is not there.
fn profile_mut<'a>(profiles: &'a mut Item, handle: &str) -> Option<&'a mut Item> {
    let profiles = profiles.or_insert(toml_edit::array());
    let has_the_handle = |profile| as_handle(child(profile, "handle")).as_deref() == Some(handle);
    let found = items(profiles).position(has_the_handle);
    let tables = profiles.as_array_of_tables_mut()?;
    let index = found.unwrap_or(tables.len());
    if found.is_none() {
        tables.push(Table::from_iter([("handle", handle)]));
    }
    profiles.get_mut(index)
}
