//! The keys of `settings.toml` that nothing reads, and what was probably meant by each.

use std::ops::Range;

use afterglow_core::Cabinet;
use toml_edit::Item;

use super::options::{SECTIONS, SHARED_CONTROLS};
use super::profile::Profile;
use super::toml_tree::{child, entries, items};
use crate::input::Source;
use crate::input::menu_bindings::{MENUS, MenuBindings};

/// A key with this many typing mistakes is still taken for a misspelling.
const MOST_TYPOS: usize = 2;

/// What has to stand under a key.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Value,
    Table,
    List,
}

/// A key that is passed over: where it stands in the text, and why.
pub(super) type Stray = (Option<Range<usize>>, String);

pub(super) fn strays(root: &Item, games: &[Cabinet]) -> Vec<Stray> {
    let mut checker = Checker {
        games,
        strays: Vec::new(),
    };
    let mut known = vec![
        ("version", Shape::Value),
        ("player", Shape::Value),
        ("profiles", Shape::List),
        ("bots", Shape::Table),
        (MENUS.id, Shape::Table),
    ];
    known.extend(SECTIONS.iter().map(|section| (section.id, Shape::Table)));
    checker.profile(root, known, true);
    for profile in items(child(root, "profiles")) {
        checker.profile(profile, vec![("handle", Shape::Value)], false);
    }
    checker.keys(
        child(root, MENUS.id),
        &MenuBindings::TABLES.map(|source| (source.table_name(), Shape::Table)),
    );
    checker.repeats(root);
    checker.strays
}

struct Checker<'a> {
    games: &'a [Cabinet],
    strays: Vec<Stray>,
}

impl Checker<'_> {
    /// The guest's profile is the top of the file, which has the options of the modes as well.
    fn profile(&mut self, table: &Item, mut known: Vec<(&str, Shape)>, has_modes: bool) {
        known.extend([
            ("handling", Shape::Table),
            (SHARED_CONTROLS.key, Shape::Value),
        ]);
        known.extend(self.games.iter().map(|game| (game.info.id, Shape::Table)));
        self.keys(table, &known);
        for info in self.games.iter().map(|game| game.info) {
            let mut known = Source::BINDING_TABLES
                .map(|source| (source.table_name(), Shape::Table))
                .to_vec();
            if has_modes {
                known.extend(info.modes.iter().map(|mode| (mode.id, Shape::Table)));
            }
            self.keys(child(table, info.id), &known);
        }
    }

    fn keys(&mut self, table: &Item, known: &[(&str, Shape)]) {
        for (key, item) in entries(table) {
            let cause = match known
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(key))
            {
                Some((name, shape)) => wrong_shape(name, *shape, item),
                None => self.unknown(key, item, known),
            };
            if let Some(cause) = cause {
                self.note(table, key, cause);
            }
        }
    }

    fn unknown(&self, key: &str, item: &Item, known: &[(&str, Shape)]) -> Option<String> {
        if let Some(home) = self.home_of(key) {
            return Some(format!(
                "`{key}` is passed over here: it belongs under [{home}]"
            ));
        }
        let typos = |name: &str| strsim::osa_distance(&key.to_lowercase(), name);
        let (nearest, _) = known.iter().min_by_key(|(name, _)| typos(name))?;
        if typos(nearest) <= MOST_TYPOS {
            return Some(format!("`{key}` is passed over: did you mean `{nearest}`?"));
        }
        if let Some(home) = entries(item).find_map(|(inner, _)| self.home_of(inner)) {
            return Some(format!("`{key}` is passed over: did you mean `{home}`?"));
        }
        // Another program on this engine may share the folder, and keeps tables under its games.
        if item.is_table() && entries(item).all(|(_, inner)| inner.is_table()) {
            return None;
        }
        Some(format!(
            "`{key}` is passed over: the nearest name is `{nearest}`"
        ))
    }

    /// The table that a setting belongs in.
    fn home_of(&self, key: &str) -> Option<&'static str> {
        let has_key = |options: &[afterglow_core::Opt]| {
            afterglow_core::host::find_option(options, key).is_some()
        };
        if has_key(&Profile::handling_options(self.games)) {
            return Some("handling");
        }
        SECTIONS
            .iter()
            .find(|section| has_key(section.options))
            .map(|section| section.id)
    }

    /// Letter case does not count here as it does in TOML, so a key can stand twice.
    fn repeats(&mut self, item: &Item) {
        let mut seen = std::collections::HashSet::new();
        for (key, inner) in entries(item) {
            if !seen.insert(key.to_ascii_lowercase()) {
                self.note(
                    item,
                    key,
                    format!("`{key}` is in the file twice, and only the first counts"),
                );
            }
            self.repeats(inner);
        }
        for inner in items(item) {
            self.repeats(inner);
        }
    }

    fn note(&mut self, table: &Item, key: &str, cause: String) {
        let span = table
            .as_table_like()
            .and_then(|table| table.key(key)?.span());
        self.strays.push((span, cause));
    }
}

fn wrong_shape(name: &str, shape: Shape, item: &Item) -> Option<String> {
    match shape {
        Shape::Table if !item.is_table_like() => {
            Some(format!("`{name}` is a table, so write [{name}]"))
        }
        Shape::List if !item.is_array_of_tables() && !item.is_array() => {
            Some(format!("each of the `{name}` starts with [[{name}]]"))
        }
        Shape::Value if !item.is_value() => {
            Some(format!("`{name}` is a value, so write `{name} = ...`"))
        }
        _ => None,
    }
}
