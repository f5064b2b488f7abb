//! Every mapping that gilrs knows, on every system, through the wiring and the filter.
//!
//! gilrs cannot load a mapping without a real pad, so [`Pad`] stands in for that part of it. The
//! desk's tests put each shape of pad through gilrs itself.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use afterglow_shell::input::Event;
use gilrs::{Axis, EventType};
use serde_json::Value as Json;

use super::wiring::{BUTTONS, Wiring, fields, find_mapping, has_broken_dpad};
use crate::devices::PadFilter;

fn database() -> String {
    let output = Command::new(env!("CARGO"))
        .args([
            "metadata",
            "--locked",
            "--format-version=1",
            "--filter-platform=host-tuple",
        ])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let metadata: Json = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let gilrs = packages
        .iter()
        .find(|package| package["name"] == "gilrs")
        .unwrap();
    let manifest = Path::new(gilrs["manifest_path"].as_str().unwrap());
    std::fs::read_to_string(manifest.with_file_name("SDL_GameControllerDB/gamecontrollerdb.txt"))
        .unwrap()
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Button(gilrs::Button),
    Axis(Axis),
    Other,
}

/// The part of a pad that a field's source names, and its values when pressed and at rest.
fn part_of(source: &str) -> (&str, [f32; 2]) {
    let part = source.trim_matches(['+', '-', '~']);
    match source {
        "h0.1" => ("hat y", [-1.0, 0.0]),
        "h0.2" => ("hat x", [1.0, 0.0]),
        "h0.4" => ("hat y", [1.0, 0.0]),
        "h0.8" => ("hat x", [-1.0, 0.0]),
        _ if source.starts_with('-') => (part, [-1.0, 0.0]),
        _ if source.starts_with('+') => (part, [1.0, 0.0]),
        _ if source.ends_with('~') => (part, [-1.0, 1.0]),
        _ => (part, [1.0, -1.0]),
    }
}

/// A pad as gilrs reports it: each part has the name in the last field that mentions it.
struct Pad<'a> {
    names: BTreeMap<&'a str, Name>,
    wiring: Wiring,
    needs_set_up: bool,
}

impl<'a> Pad<'a> {
    fn new(mapping: &'a str, own_mappings: &str, platform: &str) -> Self {
        let mut names = BTreeMap::new();
        for (field, source) in fields(mapping) {
            let button = BUTTONS.iter().find(|(name, ..)| *name == field);
            let name = match (field.trim_start_matches(['+', '-']), button) {
                ("dpleft" | "dpright", _) if source.starts_with('h') => Name::Axis(Axis::DPadX),
                ("dpup" | "dpdown", _) if source.starts_with('h') => Name::Axis(Axis::DPadY),
                ("leftx", _) => Name::Axis(Axis::LeftStickX),
                ("lefty", _) => Name::Axis(Axis::LeftStickY),
                (_, Some((_, button, _))) => Name::Button(*button),
                _ => Name::Other,
            };
            names.insert(part_of(source).0, name);
        }
        let is_on_axis = |button| {
            let (part, _) = names
                .iter()
                .find(|(_, name)| **name == Name::Button(button))?;
            Some(part.starts_with('a'))
        };
        let guid = mapping.split(',').next().unwrap();
        let wiring = Wiring::new(find_mapping(own_mappings, guid, platform), is_on_axis, true);
        let needs_set_up = has_broken_dpad(is_on_axis);
        Self {
            names,
            wiring,
            needs_set_up,
        }
    }

    /// The presses and releases that come of moving a part through some values.
    fn play(&self, part: &str, values: [f32; 2]) -> String {
        let code = gilrs::Button::South.to_nec().unwrap();
        let mut filter = PadFilter::default();
        let mut seen = Vec::new();
        for (value, second) in values.into_iter().zip(1..) {
            let event = match self.names[part] {
                Name::Button(button) => EventType::ButtonChanged(button, value / 2.0 + 0.5, code),
                Name::Axis(axis @ (Axis::DPadY | Axis::LeftStickY)) => {
                    EventType::AxisChanged(axis, -value, code)
                }
                Name::Axis(axis) => EventType::AxisChanged(axis, value, code),
                Name::Other => continue,
            };
            let time = Duration::from_secs(second);
            for reading in self.wiring.readings(event) {
                filter.read(reading, time);
            }
            filter.flush(0, time, |event| match event {
                Event::Press { control, .. } => seen.push(format!("+{control}")),
                Event::Release { control, .. } => seen.push(format!("-{control}")),
                _ => {}
            });
        }
        seen.join(" ")
    }
}

/// What is wrong with a pad's d-pad, its left stick and its buttons on axes.
fn faults(mapping: &str, own_mappings: &str, platform: &str) -> Vec<String> {
    let pad = Pad::new(mapping, own_mappings, platform);
    if pad.needs_set_up {
        return vec![format!(
            "{} needs the set-up",
            mapping.split(',').nth(1).unwrap()
        )];
    }
    let mut faults = Vec::new();
    for (field, source) in fields(mapping) {
        let (part, mut values) = part_of(source);
        let is_whole_axis = source.starts_with('a');
        let expected = match field {
            // One mapping gives the axis to the right stick as well.
            "leftx" | "lefty" if pad.names[part] == Name::Other => continue,
            "leftx" if is_whole_axis => "StickRight".into(),
            "lefty" if is_whole_axis => "StickDown".into(),
            _ if field.starts_with("dp") || part != source => {
                match BUTTONS.iter().find(|(name, ..)| *name == field) {
                    Some((_, _, button)) => format!("{button:?}"),
                    None => continue,
                }
            }
            _ => continue,
        };
        // A stick rests at its centre, and a direction's axis may.
        if is_whole_axis && (field.starts_with("dp") || expected.starts_with("Stick")) {
            values[1] = 0.0;
        }
        let seen = pad.play(part, values);
        if seen != format!("+{expected} -{expected}") {
            faults.push(format!("{field} gives {seen:?} with {mapping}"));
        }
    }
    faults
}

#[test]
fn every_known_pad_has_four_directions_and_a_stick_the_right_way_up() {
    let database = database();
    let mut found = Vec::new();
    for platform in ["Linux", "Mac OS X", "Windows"] {
        let mut mappings = BTreeMap::new();
        for line in database.lines() {
            if fields(line).any(|field| field == ("platform", platform)) {
                mappings.insert(line.split(',').next(), line);
            }
        }
        let with_dpad = mappings
            .values()
            .filter(|line| line.contains("dpup"))
            .count();
        println!(
            "{platform}: {} mappings, {with_dpad} with a d-pad",
            mappings.len()
        );
        assert!(with_dpad > 200, "the database has shrunk");
        for mapping in mappings.values() {
            found.extend(faults(mapping, "", platform));
        }
    }
    // These two mappings give one button to a direction and to something else, so no reading of them is right.
    assert_eq!(
        found,
        [
            "PDP Black Camo Wired Xbox Series Controller needs the set-up",
            "Mega Drive Controller needs the set-up"
        ]
    );
}

#[test]
fn a_players_own_mapping_may_be_wired_any_way_round() {
    for wires in [
        "dpup:+a1,dpdown:-a1,dpright:-a0,dpleft:+a0",
        "dpup:h0.2,dpdown:h0.8,dpleft:h0.1,dpright:h0.4",
        "leftx:a0~,lefty:a1~,lefttrigger:a2~,leftshoulder:+a3,rightshoulder:-a3",
    ] {
        let mapping = format!("0300000001000000020000000000000F,Mine,{wires},");
        assert_eq!(faults(&mapping, &mapping, "Linux"), [""; 0]);
    }
}
