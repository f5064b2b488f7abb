//! From the text of `settings.toml` to [`Settings`]. A bad value costs only that value.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Control, Value, one_of};
use afterglow_core::{Action, Cabinet, Info, Opt, Values};
use toml_edit::Item;

use super::options::{SECTIONS, SHARED_CONTROLS};
use super::profile::Profile;
use super::settings::{OutsideBot, Settings};
use super::settings_keys;
use super::toml_tree::{child, entries, items, line_of};
use crate::input::menu_bindings::{MENUS, MenuBindings};
use crate::input::{Bindings, Source};

/// The settings in a text, and what is wrong with each value that was passed over.
pub(super) fn parse(text: &str, games: &[Cabinet]) -> (Settings, Vec<String>) {
    let mut reader = Reader {
        text,
        games,
        faults: Vec::new(),
    };
    let settings = match toml_edit::Document::parse(text) {
        Ok(document) => {
            for (span, cause) in settings_keys::strays(document.as_item(), games) {
                reader
                    .faults
                    .push(format!("line {}: {cause}", line_of(text, span)));
            }
            reader.settings(document.as_item())
        }
        Err(_) => Settings::default(),
    };
    (settings, reader.faults)
}

/// A text value as a handle. An empty one counts as none.
pub(super) fn as_handle(item: &Item) -> Option<String> {
    let handle = Profile::tidy_handle(item.as_str()?);
    (!handle.is_empty()).then_some(handle)
}

struct Reader<'a> {
    text: &'a str,
    games: &'a [Cabinet],
    faults: Vec<String>,
}

impl Reader<'_> {
    fn fault(&mut self, item: &Item, cause: &str) {
        let line = line_of(self.text, item.span());
        self.faults.push(format!("line {line}: {cause}"));
    }

    fn settings(&mut self, root: &Item) -> Settings {
        let mut settings = Settings::default();
        for section in SECTIONS {
            self.values(
                child(root, section.id),
                section.options,
                &mut settings.general,
            );
        }
        for info in self.games.iter().map(|game| game.info) {
            for mode in info.modes {
                let mut known = mode.options.to_vec();
                known.retain(Opt::is_in_menus);
                let values = settings.modes.entry((info.id, mode.id)).or_default();
                self.values(child(child(root, info.id), mode.id), &known, values);
            }
        }
        let [keys, pad] = MenuBindings::TABLES.map(|source| {
            self.bindings(root, MENUS, source)
                .unwrap_or_else(|| Bindings::defaults(MENUS, source))
        });
        settings.menus = MenuBindings { keys, pad };
        settings.guest = self.profile(root, String::new());
        settings.profiles = self.profiles(child(root, "profiles"));
        settings.bots = self.bots(child(root, "bots"));
        settings.player = self.player(child(root, "player"), &settings.profiles);
        settings
    }

    fn values(&mut self, table: &Item, known: &[Opt], values: &mut Values) {
        // Of one key in two letter cases the first counts, as it does for an edit.
        let entries: Vec<_> = entries(table).collect();
        for (key, item) in entries.into_iter().rev() {
            if let Err(cause) = values.set(known, key, &self.value(item)) {
                self.fault(item, &cause);
            }
        }
    }

    /// Anything but a number is taken as it was typed, and the option makes of it what it can.
    fn value(&self, item: &Item) -> Value {
        if let Some(number) = item.as_integer() {
            return Value::Number(number);
        }
        let typed = item.span().and_then(|span| self.text.get(span));
        Value::Text(item.as_str().or(typed).unwrap_or_default().into())
    }

    fn profiles(&mut self, list: &Item) -> Vec<Profile> {
        let mut profiles: Vec<Profile> = Vec::new();
        for item in items(list) {
            let Some(handle) = as_handle(child(item, "handle")) else {
                self.fault(item, "a profile needs a `handle`");
                continue;
            };
            if profiles.iter().any(|other| other.handle == handle) {
                self.fault(
                    item,
                    &format!("an earlier profile has the handle {handle:?}"),
                );
            } else {
                profiles.push(self.profile(item, handle));
            }
        }
        profiles
    }

    fn profile(&mut self, table: &Item, handle: String) -> Profile {
        let mut profile = Profile {
            handle,
            ..Profile::default()
        };
        let known = Profile::handling_options(self.games);
        self.values(child(table, "handling"), &known, &mut profile.handling);
        for info in self.games.iter().map(|game| game.info) {
            for source in Source::BINDING_TABLES {
                if let Some(bindings) = self.bindings(table, info, source) {
                    profile.bindings.insert((info.id, source), bindings);
                }
            }
        }
        let is_shared = self.switch(table, SHARED_CONTROLS);
        profile.share_bindings(self.games, is_shared);
        profile
    }

    /// A switch that stands by itself in a table, if it is there and makes sense.
    fn switch(&mut self, table: &Item, opt: Opt) -> Option<bool> {
        let item = child(table, opt.key);
        if !item.is_value() {
            return None;
        }
        let value = opt
            .check(&self.value(item))
            .inspect_err(|cause| self.fault(item, cause));
        Some(value.ok()? == Value::Switch(true))
    }

    /// The bindings under a profile, if it has any for this game and device.
    fn bindings(&mut self, profile: &Item, info: &Info, source: Source) -> Option<Bindings> {
        let mut found = None;
        let mut chosen = Vec::new();
        for (name, item) in entries(child(child(profile, info.id), source.table_name())) {
            let bindings = found.get_or_insert_with(|| Bindings::defaults(info, source));
            match read_binding(info, source, name, item) {
                Ok((action, controls)) => {
                    bindings.set(action, &controls);
                    chosen.push(action);
                }
                Err(cause) => self.fault(item, &cause),
            }
        }
        if let Some(bindings) = &mut found {
            bindings.give_way(info, &chosen);
        }
        found
    }

    fn bots(&mut self, table: &Item) -> Vec<OutsideBot> {
        let mut bots = Vec::new();
        for (name, item) in entries(table) {
            match item.as_str() {
                // In double quotes, the `\b` and `\n` of `"C:\bots\new.exe"` are valid escapes.
                Some(command) if command.contains(char::is_control) => {
                    self.fault(
                        item,
                        &format!("the backslashes of `{name}` need single quotes"),
                    );
                }
                Some(command) => bots.push(OutsideBot {
                    name: Profile::tidy_handle(name),
                    command: command.into(),
                }),
                None => self.fault(item, &format!("the bot `{name}` needs a command in quotes")),
            }
        }
        bots
    }

    /// The profile that `player` names. One in another letter case will do if none is exact.
    fn player(&mut self, item: &Item, profiles: &[Profile]) -> Option<String> {
        if item.is_value() && !item.is_str() {
            self.fault(item, "`player` needs a handle in quotes");
        }
        let wanted = as_handle(item)?;
        let handles = || profiles.iter().map(|profile| &profile.handle);
        let exact = handles().find(|handle| **handle == wanted);
        let alike = handles().find(|handle| handle.to_lowercase() == wanted.to_lowercase());
        if alike.is_none() {
            self.fault(item, &format!("no profile has the handle {wanted:?}"));
        }
        exact.or(alike).cloned()
    }
}

fn read_binding(
    info: &Info,
    source: Source,
    name: &str,
    item: &Item,
) -> Result<(Action, Vec<Control>), String> {
    let actions = Bindings::all_actions(info);
    let Some(action) = actions
        .iter()
        .find(|action| action.name.eq_ignore_ascii_case(name))
    else {
        let known = one_of(actions.iter().map(|action| action.name));
        return Err(format!("unknown action `{name}`: expected {known}"));
    };
    let texts: Vec<_> = match item.as_array() {
        Some(list) => list.iter().map(toml_edit::Value::as_str).collect(),
        None => vec![item.as_str()],
    };
    let kind = if source.is_pad() { "pad button" } else { "key" };
    let mut controls = Vec::new();
    for text in texts {
        let text = text.ok_or_else(|| format!("`{name}` must be a list of names in quotes"))?;
        for word in text.split_whitespace() {
            let control = source.control_named(word);
            controls.push(control.ok_or_else(|| format!("there is no {kind} called `{word}`"))?);
        }
    }
    Ok((*action, controls))
}
