//! Reading `settings.toml`. A bad value costs only that value.

use afterglow_core::host::prelude::*;
use std::collections::BTreeMap;

use afterglow_core::host::{Value, one_of};
use afterglow_core::{Cabinet, Info, Mode, Opt, Values};
use toml_edit::{Item, TableLike};

use super::options::SECTIONS;
use crate::controls::{Bindings, Scheme};
use crate::devices::Control;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Settings {
    /// The values of every section.
    pub general: Values,
    /// The handle of the profile that plays solo games.
    pub player: Option<String>,
    pub profiles: Vec<Profile>,
    /// The name and the command of each outside bot.
    pub bots: Vec<(String, String)>,
    guest: Profile,
    /// The options last chosen, by game and mode.
    modes: BTreeMap<(&'static str, &'static str), Values>,
}

/// What belongs to one player.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Profile {
    pub handle: String,
    handling: Values,
    bindings: BTreeMap<(&'static str, Scheme), Bindings>,
}

impl Profile {
    /// The most characters in a handle.
    pub const LONGEST_HANDLE: usize = 12;

    /// Any text as a handle: on one line, with no space at its ends, and no longer than fits.
    pub fn tidy(text: &str) -> String {
        let words: Vec<_> = text
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty())
            .collect();
        words
            .join(" ")
            .chars()
            .take(Self::LONGEST_HANDLE)
            .collect::<String>()
            .trim_end()
            .into()
    }

    /// A seat's live options are its player's handling, which follows them from game to game.
    pub fn handling_options(games: impl IntoIterator<Item = &'static Info>) -> Vec<Opt> {
        let mut options = Vec::new();
        for opt in games
            .into_iter()
            .flat_map(|info| info.seat_options)
            .filter(|opt| opt.is_live())
        {
            options.extend((!options.contains(opt)).then_some(opt));
        }
        options
    }

    /// Puts this player's handling into a seat's options.
    pub fn apply_handling(&self, info: &'static Info, seat: &mut Values) {
        for opt in Self::handling_options([info]) {
            seat.set(&[opt], opt.key, &self.handling.get(opt)).ok();
        }
    }

    pub fn handling(&self) -> &Values {
        &self.handling
    }

    pub fn bindings(&self, info: &'static Info, scheme: Scheme) -> Bindings {
        self.bindings
            .get(&(info.id, scheme))
            .cloned()
            .unwrap_or_else(|| Bindings::defaults(info, scheme))
    }
}

impl Settings {
    pub const FILE: &str = "settings.toml";
    pub const VERSION: i64 = 1;

    /// The profile with a handle, or the guest's.
    pub fn profile(&self, handle: Option<&str>) -> &Profile {
        self.profiles
            .iter()
            .find(|profile| Some(profile.handle.as_str()) == handle)
            .unwrap_or(&self.guest)
    }

    pub fn options_of(&self, info: &Info, mode: &Mode) -> Values {
        self.modes
            .get(&(info.id, mode.id))
            .cloned()
            .unwrap_or_default()
    }

    /// A slider's value, from 0 to 1.
    pub fn share(&self, opt: Opt) -> f32 {
        self.general.number(opt) as f32 / 100.0
    }

    /// The settings in a text, and what is wrong with each value that was passed over.
    pub fn parse(text: &str, games: &[Cabinet]) -> (Self, Vec<String>) {
        let (mut settings, mut reader) = (
            Self::default(),
            Reader {
                text,
                games,
                faults: Vec::new(),
            },
        );
        let Ok(document) = toml_edit::Document::parse(text) else {
            return (settings, Vec::new());
        };
        let root = document.as_item();
        for section in SECTIONS {
            reader.values(
                child(root, section.id),
                section.options,
                &mut settings.general,
            );
        }
        for (info, mode) in games
            .iter()
            .flat_map(|game| game.info.modes.iter().map(|mode| (game.info, mode)))
        {
            let known: Vec<_> = mode
                .options
                .iter()
                .copied()
                .filter(Opt::is_in_menus)
                .collect();
            reader.values(
                child(child(root, info.id), mode.id),
                &known,
                settings.modes.entry((info.id, mode.id)).or_default(),
            );
        }
        settings.guest = reader.profile(root, String::new());
        for item in (0..).map_while(|index| child(root, "profiles").get(index)) {
            match handle_of(item) {
                Some(handle) if settings.profiles.iter().all(|other| other.handle != handle) => {
                    settings.profiles.push(reader.profile(item, handle))
                }
                Some(handle) => reader.fault(
                    item,
                    format!("an earlier profile has the handle {handle:?}"),
                ),
                None => reader.fault(item, "a profile needs a `handle`".into()),
            }
        }
        for (name, item) in entries(child(root, "bots")) {
            match item.as_str() {
                Some(command) => settings.bots.push((Profile::tidy(name), command.into())),
                None => reader.fault(item, format!("the bot `{name}` needs a command in quotes")),
            }
        }
        let item = child(root, "player");
        if let Some(player) = item
            .as_str()
            .map(Profile::tidy)
            .filter(|player| !player.is_empty())
        {
            let handles = settings.profiles.iter().map(|profile| &profile.handle);
            let alike = handles.filter(|handle| handle.to_lowercase() == player.to_lowercase());
            settings.player = alike.min_by_key(|handle| **handle != player).cloned();
            if settings.player.is_none() {
                reader.fault(item, format!("no profile has the handle {player:?}"));
            }
        }
        (settings, reader.faults)
    }
}

/// A table's item by its key in any letter case, or nothing.
pub(super) fn child<'a>(table: &'a Item, key: &str) -> &'a Item {
    entries(table)
        .find(|(name, _)| name.eq_ignore_ascii_case(key))
        .map_or(&Item::None, |(_, item)| item)
}

fn entries(table: &Item) -> impl Iterator<Item = (&str, &Item)> {
    table.as_table_like().into_iter().flat_map(TableLike::iter)
}

pub(super) fn handle_of(profile: &Item) -> Option<String> {
    child(profile, "handle")
        .as_str()
        .map(Profile::tidy)
        .filter(|handle| !handle.is_empty())
}

struct Reader<'a> {
    text: &'a str,
    games: &'a [Cabinet],
    faults: Vec<String>,
}

impl Reader<'_> {
    fn fault(&mut self, item: &Item, cause: String) {
        let before = item
            .span()
            .and_then(|span| self.text.get(..span.start))
            .unwrap_or_default();
        self.faults.push(format!(
            "line {}: {cause}",
            1 + before.matches('\n').count()
        ));
    }

    fn values(&mut self, table: &Item, known: &[Opt], values: &mut Values) {
        for (key, item) in entries(table) {
            let source = || {
                item.span()
                    .and_then(|span| self.text.get(span))
                    .unwrap_or_default()
            };
            let value = Value::Text(item.as_str().unwrap_or_else(source).into());
            if let Err(cause) =
                values.set(known, key, &item.as_integer().map_or(value, Value::Number))
            {
                self.fault(item, cause);
            }
        }
    }

    fn profile(&mut self, table: &Item, handle: String) -> Profile {
        let mut profile = Profile {
            handle,
            ..Profile::default()
        };
        let infos = || self.games.iter().map(|game| game.info);
        self.values(
            child(table, "handling"),
            &Profile::handling_options(infos()),
            &mut profile.handling,
        );
        for (info, scheme) in self
            .games
            .iter()
            .flat_map(|game| Scheme::ALL.map(|scheme| (game.info, scheme)))
        {
            for (name, item) in entries(child(child(table, info.id), scheme.id())) {
                let bindings = profile
                    .bindings
                    .entry((info.id, scheme))
                    .or_insert_with(|| Bindings::defaults(info, scheme));
                if let Err(cause) = bind(bindings, info, scheme, name, item) {
                    self.fault(item, cause);
                }
            }
        }
        profile
    }
}

fn bind(
    bindings: &mut Bindings,
    info: &Info,
    scheme: Scheme,
    name: &str,
    item: &Item,
) -> Result<(), String> {
    let actions = Bindings::actions(info);
    let unknown = || {
        format!(
            "unknown action `{name}`: expected {}",
            one_of(actions.iter().map(|action| action.name))
        )
    };
    let action = actions
        .iter()
        .find(|action| action.name.eq_ignore_ascii_case(name))
        .ok_or_else(unknown)?;
    let listed = item.as_array().map_or(vec![item.as_str()], |names| {
        names.iter().map(toml_edit::Value::as_str).collect()
    });
    let names: Vec<_> = listed
        .into_iter()
        .collect::<Option<_>>()
        .ok_or(format!("`{name}` must be a list of names in quotes"))?;
    let kind = if scheme == Scheme::Pad {
        "pad button"
    } else {
        "key"
    };
    let control = |name| {
        Control::named(name, scheme == Scheme::Pad)
            .ok_or(format!("there is no {kind} called `{name}`"))
    };
    bindings.set(
        *action,
        names
            .into_iter()
            .flat_map(str::split_whitespace)
            .map(control)
            .collect::<Result<Vec<_>, _>>()?,
    );
    Ok(())
}
