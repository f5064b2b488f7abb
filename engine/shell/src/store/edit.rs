//! One change to `settings.toml`, which leaves its comments, layout and unknown keys alone.

use afterglow_core::host::{Control, Value};
use afterglow_core::{Action, Info, Mode, Opt};
use toml_edit::{DocumentMut, Item, Table};

use super::options::{SECTIONS, SHARED_CONTROLS};
use super::settings_reader::as_handle;
use super::toml_surgery::{
    append_comments, child_mut, push_last, remove_at, remove_key, replace_value, table_mut,
};
use super::toml_tree::{child, items};
use crate::input::Source;

const NEW_FILE: &str = "\
# Afterglow's settings. Edit them freely: comments are kept, and a missing value has its default.
version = 1
";

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    /// The handle of the profile that is changed. Without one it is the top of the file.
    profile: Option<String>,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    Set(Vec<&'static str>, toml_edit::Value),
    Remove(Vec<&'static str>),
    MakeProfile,
    RenameProfile(String),
    CopyProfile(String),
    RemoveProfile,
}

fn to_toml(value: Value) -> toml_edit::Value {
    match value {
        Value::Switch(on) => on.into(),
        Value::Number(number) => number.into(),
        other => other.to_string().into(),
    }
}

impl Edit {
    fn new(profile: Option<&str>, change: Change) -> Self {
        Self {
            profile: profile.map(String::from),
            change,
        }
    }

    pub fn general(opt: Opt, value: Value) -> Self {
        let section = SECTIONS
            .iter()
            .find(|section| section.options.contains(&opt));
        let path = section
            .map(|section| section.id)
            .into_iter()
            .chain([opt.key]);
        Self::new(None, Change::Set(path.collect(), to_toml(value)))
    }

    pub fn mode_option(info: &Info, mode: &Mode, opt: Opt, value: Value) -> Self {
        Self::new(
            None,
            Change::Set(vec![info.id, mode.id, opt.key], to_toml(value)),
        )
    }

    pub fn handling(profile: Option<&str>, opt: Opt, value: Value) -> Self {
        Self::new(
            profile,
            Change::Set(vec!["handling", opt.key], to_toml(value)),
        )
    }

    pub fn default_handling(profile: Option<&str>) -> Self {
        Self::new(profile, Change::Remove(vec!["handling"]))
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
            Change::Set(vec![info.id, source.table_name(), action.name], names),
        )
    }

    pub fn default_bindings(profile: Option<&str>, info: &Info, source: Source) -> Self {
        Self::new(profile, Change::Remove(vec![info.id, source.table_name()]))
    }

    pub(super) fn shared_controls(profile: Option<&str>, value: Value) -> Self {
        Self::new(
            profile,
            Change::Set(vec![SHARED_CONTROLS.key], to_toml(value)),
        )
    }

    pub fn new_profile(handle: &str) -> Self {
        Self::new(Some(handle), Change::MakeProfile)
    }

    pub(super) fn rename_profile(old: &str, new: &str) -> Self {
        Self::new(Some(old), Change::RenameProfile(new.into()))
    }

    pub(super) fn copy_profile(original: &str, copy: &str) -> Self {
        Self::new(Some(original), Change::CopyProfile(copy.into()))
    }

    pub(super) fn remove_profile(handle: &str) -> Self {
        Self::new(Some(handle), Change::RemoveProfile)
    }

    /// Sets who plays solo games. With no handle it is the guest.
    pub fn player(handle: Option<&str>) -> Self {
        Self::new(
            None,
            Change::Set(vec!["player"], handle.unwrap_or_default().into()),
        )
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
        self.change_document(&mut document)?;
        let changed = document.to_string();
        if text.contains("\r\n") {
            return Ok(changed.replace("\r\n", "\n").replace('\n', "\r\n"));
        }
        Ok(changed)
    }

    fn change_document(&self, document: &mut DocumentMut) -> Result<(), String> {
        let index = self
            .profile
            .as_deref()
            .map(|handle| find_or_make_profile(document, handle))
            .transpose()?;
        let mut start = document.as_item_mut();
        if let Some(index) = index {
            start = &mut child_mut(start, "profiles")[index];
        }
        match &self.change {
            Change::Set(path, value) => {
                let (table, key) = walk(start, path)?;
                replace_value(child_mut(table, key), value.clone());
            }
            Change::Remove(path) => {
                if !path
                    .iter()
                    .fold(&*start, |table, key| child(table, key))
                    .is_none()
                {
                    let (table, key) = walk(start, path)?;
                    let comments = remove_key(table, key);
                    append_comments(document, &comments);
                }
            }
            Change::MakeProfile => {}
            Change::RenameProfile(new) => {
                replace_value(child_mut(start, "handle"), new.into());
                self.replace_player(document, new);
            }
            Change::CopyProfile(handle) => {
                let mut copy = start.clone();
                replace_value(child_mut(&mut copy, "handle"), handle.into());
                push_last(document, "profiles", copy)?;
            }
            Change::RemoveProfile => {
                self.replace_player(document, "");
                let profiles = child_mut(document.as_item_mut(), "profiles");
                let comments = remove_at(profiles, index.unwrap_or_default());
                append_comments(document, &comments);
            }
        }
        Ok(())
    }

    /// If this profile is the one that plays solo games, another handle takes its place there.
    fn replace_player(&self, document: &mut DocumentMut, handle: &str) {
        let Some(player) = as_handle(child(document.as_item(), "player")) else {
            return;
        };
        let own = self.profile.as_deref().unwrap_or_default();
        // Another letter case names this profile only if no other has exactly that handle.
        let is_another = player != own && find_profile(document, &player).is_some();
        if player.to_lowercase() == own.to_lowercase() && !is_another {
            replace_value(child_mut(document.as_item_mut(), "player"), handle.into());
        }
    }
}

/// The table that the last key of a path is in, and that key.
fn walk<'a>(
    start: &'a mut Item,
    path: &[&'static str],
) -> Result<(&'a mut Item, &'static str), String> {
    let (last, tables) = path.split_last().ok_or("a change needs a key")?;
    let mut table = start;
    for key in tables {
        table = table_mut(table, key)?;
    }
    Ok((table, last))
}

fn find_profile(document: &DocumentMut, handle: &str) -> Option<usize> {
    let has_the_handle = |profile| as_handle(child(profile, "handle")).as_deref() == Some(handle);
    items(child(document.as_item(), "profiles")).position(has_the_handle)
}

fn find_or_make_profile(document: &mut DocumentMut, handle: &str) -> Result<usize, String> {
    if let Some(index) = find_profile(document, handle) {
        return Ok(index);
    }
    let count = items(child(document.as_item(), "profiles")).count();
    push_last(
        document,
        "profiles",
        Item::Table(Table::from_iter([("handle", handle)])),
    )?;
    Ok(count)
}
