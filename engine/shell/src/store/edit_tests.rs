//! Any edit, on any arrangement of a settings file, changes what it is meant to and nothing else.

use afterglow_core::Random;
use afterglow_core::host::{Control, Value};
use serde_json::{Value as Json, json};
use toml_edit::{Document, Item};

use super::edit::Edit;
use super::options::{MUTE, THEME, VOLUME};
use super::toml_tree::{entries, items};
use crate::input::Source;
use crate::test_game::{DELAY, INFO, JUMP};

const HANDLES: [&str; 4] = ["ANN", "BOB", "Cy, \"x\"", "NEW"];

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize].clone()
}

fn chance(random: &mut Random) -> bool {
    random.below(2) == 0
}

/// Some of these keys, so that an edit may have to make any part of its path.
fn some_of(random: &mut Random, table: Json) -> Json {
    let Json::Object(table) = table else {
        return table;
    };
    let mut kept = serde_json::Map::new();
    for (key, value) in table {
        if key == "handle" || random.below(4) > 0 {
            kept.insert(key, some_of(random, value));
        }
    }
    kept.into()
}

fn any_values(random: &mut Random) -> Json {
    let own = json!({"handling": {"delay": 1}, "hop": {"keys": {"jump": ["A"]}, "pad": {"jump": ["LB"]}}, "mine": {"a": {"b": 1}}});
    let mut root = json!({"version": 1, "player": "ANN", "sound": {"volume": 30, "mute": true}, "video": {"theme": "dark"}});
    root.as_object_mut()
        .unwrap()
        .extend(own.as_object().unwrap().clone());
    root = some_of(random, root);
    root["version"] = json!(1);
    let mut profiles = Vec::new();
    for handle in &HANDLES[..random.below(4) as usize] {
        let mut profile = some_of(random, own.clone());
        profile["handle"] = json!(handle);
        profiles.push(profile);
    }
    if !profiles.is_empty() {
        root["profiles"] = profiles.into();
    }
    root
}

/// Writes values in every way that TOML allows, with comments between.
struct Typist<'a> {
    random: &'a mut Random,
    comments: Vec<String>,
}

impl Typist<'_> {
    fn key(&mut self, key: &str) -> String {
        pick(
            self.random,
            &[
                key.into(),
                key.into(),
                key.to_uppercase(),
                format!("\"{key}\""),
            ],
        )
    }

    fn line(&mut self, line: &str) -> String {
        let mut above = pick(self.random, &["", "", "\n"]).to_owned();
        if self.random.below(3) == 0 {
            self.comments
                .push(format!("# note {}.", self.comments.len()));
            above += &format!("{}\n", self.comments.last().unwrap());
        }
        format!(
            "{above}{line}{}\n",
            pick(self.random, &["", "", " # beside", "  "])
        )
    }

    fn inline(&mut self, value: &Json) -> String {
        match value {
            Json::Object(table) => {
                let pairs: Vec<_> = table
                    .iter()
                    .map(|(key, value)| format!("{} = {}", self.key(key), self.inline(value)))
                    .collect();
                format!("{{ {} }}", pairs.join(", "))
            }
            Json::Array(list) => format!(
                "[{}]",
                list.iter()
                    .map(|value| self.inline(value))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            other => other.to_string(),
        }
    }

    /// A table's own lines. Those of its tables that get a heading are added to `blocks`.
    fn body(
        &mut self,
        heading: &str,
        dotted: &str,
        table: &Json,
        blocks: &mut Vec<String>,
    ) -> String {
        let mut lines = String::new();
        for (key, value) in table.as_object().unwrap() {
            let key = self.key(key);
            let has_entries = value.as_object().is_some_and(|table| !table.is_empty());
            match self.random.below(4) {
                0 if has_entries => {
                    lines += &self.body(heading, &format!("{dotted}{key}."), value, blocks)
                }
                1 | 2 if value.is_object() => {
                    let name = format!("{heading}{dotted}{key}");
                    let block = self.line(&format!("[{name}]"))
                        + &self.body(&format!("{name}."), "", value, blocks);
                    blocks.push(block);
                }
                _ => {
                    let line = format!("{dotted}{key} = {}", self.inline(value));
                    lines += &self.line(&line);
                }
            }
        }
        lines
    }

    fn file(&mut self, values: &Json) -> String {
        let mut root = values.clone();
        let mut profiles = Json::Null;
        if self.random.below(4) > 0 {
            profiles = root
                .as_object_mut()
                .unwrap()
                .remove("profiles")
                .unwrap_or_default();
        }
        let mut others = Vec::new();
        let top = self.body("", "", &root, &mut others);
        let mut blocks = Vec::new();
        for profile in profiles.as_array().into_iter().flatten() {
            let mut inner = Vec::new();
            blocks
                .push(self.line("[[profiles]]") + &self.body("profiles.", "", profile, &mut inner));
            blocks.extend(inner);
        }
        // The other tables may stand anywhere, even between a profile and its own.
        for block in others {
            blocks.insert(self.random.below(blocks.len() as u32 + 1) as usize, block);
        }
        let text = top + &blocks.concat();
        if chance(self.random) {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }
}

fn to_json(item: &Item) -> Json {
    if item.is_table_like() {
        let pairs = entries(item).map(|(key, item)| (key.to_lowercase(), to_json(item)));
        return pairs
            .filter(|(_, value)| *value != json!({}) && *value != json!([]))
            .collect();
    }
    let plain = item
        .as_str()
        .map(Json::from)
        .or(item.as_integer().map(Json::from))
        .or(item.as_bool().map(Json::from));
    plain.unwrap_or_else(|| items(item).map(to_json).collect())
}

/// What a text holds. An empty table or list is as good as none.
fn values_in(text: &str) -> Json {
    to_json(
        Document::parse(text)
            .unwrap_or_else(|error| panic!("{error}\n{text}"))
            .as_item(),
    )
}

fn profile_index(values: &mut Json, handle: &str) -> usize {
    if values["profiles"].is_null() {
        values["profiles"] = json!([]);
    }
    let profiles = values["profiles"].as_array_mut().unwrap();
    profiles
        .iter()
        .position(|profile| profile["handle"] == handle)
        .unwrap_or_else(|| {
            profiles.push(json!({ "handle": handle }));
            profiles.len() - 1
        })
}

/// Picks an edit, and makes the same change to plain values.
fn any_edit(random: &mut Random, values: &mut Json) -> Edit {
    let handle = pick(random, &HANDLES);
    let kind = random.below(12);
    let is_about_a_profile = kind >= 8 || (kind >= 4 && chance(random));
    let profile = is_about_a_profile.then_some(handle);
    let index = profile.map(|handle| profile_index(values, handle));
    if matches!(kind, 9 | 11) && values.get("player") == Some(&json!(handle)) {
        values["player"] = json!(if kind == 9 { "ZED" } else { "" });
    }
    let own = match index {
        Some(index) => &mut values["profiles"][index],
        None => &mut *values,
    };
    let mut set = |path: &[&str], value: Json, edit: Edit| {
        *path.iter().fold(&mut *own, |table, key| &mut table[key]) = value;
        edit
    };
    match kind {
        0 => set(
            &["sound", "volume"],
            json!(7),
            Edit::general(VOLUME, Value::Number(7)),
        ),
        1 => set(
            &["sound", "mute"],
            json!(false),
            Edit::general(MUTE, Value::Switch(false)),
        ),
        2 => set(
            &["video", "theme"],
            json!("light"),
            Edit::general(THEME, Value::Text("light".into())),
        ),
        3 => set(&["player"], json!(handle), Edit::player(Some(handle))),
        4 => set(
            &["handling", "delay"],
            json!(4),
            Edit::handling(profile, DELAY, Value::Number(4)),
        ),
        5 => set(
            &["hop", "keys", "jump"],
            json!(["Q"]),
            Edit::bind(profile, &INFO, Source::Keys, JUMP, &[Control::Key("Q")]),
        ),
        6 => set(&["handling"], json!({}), Edit::default_handling(profile)),
        7 => set(
            &["hop", "pad"],
            json!({}),
            Edit::default_bindings(profile, &INFO, Source::NextPad),
        ),
        8 => Edit::new_profile(handle),
        9 => set(
            &["handle"],
            json!("ZED"),
            Edit::rename_profile(handle, "ZED"),
        ),
        10 => {
            let mut copy = own.clone();
            copy["handle"] = json!("ZED");
            values["profiles"].as_array_mut().unwrap().push(copy);
            Edit::copy_profile(handle, "ZED")
        }
        _ => {
            values["profiles"]
                .as_array_mut()
                .unwrap()
                .remove(index.unwrap());
            Edit::remove_profile(handle)
        }
    }
}

#[test]
fn any_edit_on_any_arrangement_changes_that_one_value_and_nothing_else() {
    for seed in 0..4000 {
        let random = &mut Random::new(seed, 0);
        let mut values = any_values(random);
        let mut typist = Typist {
            random,
            comments: Vec::new(),
        };
        let before = typist.file(&values);
        let edit = any_edit(typist.random, &mut values);
        let after = edit.apply(&before).unwrap();
        let story = format!("seed {seed}, {edit:?}\n{before}\n--- became ---\n{after}");
        let comments = std::mem::take(&mut typist.comments);
        assert_eq!(
            values_in(&after),
            values_in(&typist.file(&values)),
            "{story}"
        );
        for comment in comments {
            assert!(after.contains(&comment), "{comment} is lost: {story}");
        }
        assert_eq!(after.contains('\r'), before.contains('\r'), "{story}");
    }
}

#[test]
fn a_new_profile_does_not_take_over_a_table_that_stands_apart_from_its_own() {
    let before = "[[profiles]]\nhandle = 'ANN'\n\n[video]\nvsync = false\n\n[profiles.hop.pad]\njump = ['LB']\n";
    let after = Edit::new_profile("BOB").apply(before).unwrap();
    assert_eq!(after, format!("{before}\n[[profiles]]\nhandle = \"BOB\"\n"));
}
