//! The types that a replay file holds, apart from the types that the program works with.
//!
//! Postcard writes fields and variants by position. So never add, remove or reorder a field here.
//! A new variant goes last, and raises the format version.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::host::command::Command;
use crate::host::journal::{Entry, Header};
use crate::options::Value;
use crate::{Input, Seat, Setup, Values};

#[derive(Serialize, Deserialize)]
pub(super) struct WireHeader {
    game: String,
    rules_version: u32,
    mode: String,
    seed: u64,
    options: WireValues,
    seats: Vec<WireSeat>,
    data: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WireSeat {
    name: String,
    cpu: Option<u8>,
    options: WireValues,
}

type WireValues = BTreeMap<String, WireValue>;

#[derive(Serialize, Deserialize)]
pub(super) enum WireValue {
    Switch(bool),
    Number(i64),
    Text(String),
    Rows(Vec<String>),
    Numbers(Vec<i64>),
}

#[derive(Serialize, Deserialize)]
pub(super) enum WireEntry {
    Ticks(u32),
    Input {
        seat: u8,
        held: u16,
        stick: [i8; 2],
        pointer: Option<[i16; 2]>,
    },
    Checksum(u64),
    Command(WireCommand),
}

#[derive(Serialize, Deserialize)]
pub(super) enum WireCommand {
    Set {
        seat: Option<u8>,
        key: String,
        value: WireValue,
    },
    Join(WireSeat),
    Leave,
    /// Format 2 added this variant, and those after it.
    Reseat {
        seat: u8,
        name: String,
        cpu: Option<u8>,
    },
    Referee(Option<u64>),
    Receive {
        seat: u8,
        from: u8,
        size: u16,
    },
}

impl From<Header> for WireHeader {
    fn from(header: Header) -> Self {
        // Every field is named, so that a new one cannot be left out of the file unnoticed.
        let Setup {
            mode,
            seed,
            options,
            seats,
            data,
        } = header.setup;
        Self {
            game: header.game,
            rules_version: header.rules_version,
            mode,
            seed,
            options: convert_values(Arc::unwrap_or_clone(options.0)),
            seats: seats.into_iter().map(WireSeat::from).collect(),
            data,
        }
    }
}

impl From<WireHeader> for Header {
    fn from(wire: WireHeader) -> Self {
        Self {
            game: wire.game,
            rules_version: wire.rules_version,
            setup: Setup {
                mode: wire.mode,
                seed: wire.seed,
                options: Values(Arc::new(convert_values(wire.options))),
                seats: wire.seats.into_iter().map(Seat::from).collect(),
                data: wire.data,
            },
        }
    }
}

impl From<Seat> for WireSeat {
    fn from(Seat { name, cpu, options }: Seat) -> Self {
        let options = convert_values(Arc::unwrap_or_clone(options.0));
        Self { name, cpu, options }
    }
}

impl From<WireSeat> for Seat {
    fn from(WireSeat { name, cpu, options }: WireSeat) -> Self {
        let options = Values(Arc::new(convert_values(options)));
        Self { name, cpu, options }
    }
}

fn convert_values<A, B: From<A>>(values: BTreeMap<String, A>) -> BTreeMap<String, B> {
    let pairs = values.into_iter();
    pairs.map(|(key, value)| (key, value.into())).collect()
}

impl From<Value> for WireValue {
    fn from(value: Value) -> Self {
        match value {
            Value::Switch(on) => Self::Switch(on),
            Value::Number(number) => Self::Number(number),
            Value::Text(text) => Self::Text(text),
            Value::Rows(rows) => Self::Rows(rows),
            Value::Numbers(numbers) => Self::Numbers(numbers),
        }
    }
}

impl From<WireValue> for Value {
    fn from(wire: WireValue) -> Self {
        match wire {
            WireValue::Switch(on) => Self::Switch(on),
            WireValue::Number(number) => Self::Number(number),
            WireValue::Text(text) => Self::Text(text),
            WireValue::Rows(rows) => Self::Rows(rows),
            WireValue::Numbers(numbers) => Self::Numbers(numbers),
        }
    }
}

impl From<Entry> for WireEntry {
    fn from(entry: Entry) -> Self {
        match entry {
            Entry::Ticks(count) => Self::Ticks(count),
            Entry::Input(seat, input) => Self::Input {
                seat,
                held: input.held,
                stick: input.stick,
                pointer: input.pointer,
            },
            Entry::Checksum(checksum) => Self::Checksum(checksum),
            Entry::Command(command) => Self::Command(command.into()),
        }
    }
}

impl From<WireEntry> for Entry {
    fn from(wire: WireEntry) -> Self {
        match wire {
            WireEntry::Ticks(count) => Self::Ticks(count),
            WireEntry::Input {
                seat,
                held,
                stick,
                pointer,
            } => Self::Input(seat, Input::from_parts(held, stick, pointer)),
            WireEntry::Checksum(checksum) => Self::Checksum(checksum),
            WireEntry::Command(command) => Self::Command(command.into()),
        }
    }
}

impl From<Command> for WireCommand {
    fn from(command: Command) -> Self {
        match command {
            Command::Set { seat, key, value } => Self::Set {
                seat,
                key,
                value: value.into(),
            },
            Command::Join(seat) => Self::Join(seat.into()),
            Command::Leave => Self::Leave,
            Command::Referee(seed) => Self::Referee(seed),
            Command::Receive { seat, from, size } => Self::Receive { seat, from, size },
            Command::Reseat { seat, name, cpu } => Self::Reseat { seat, name, cpu },
        }
    }
}

impl From<WireCommand> for Command {
    fn from(wire: WireCommand) -> Self {
        match wire {
            WireCommand::Set { seat, key, value } => Self::Set {
                seat,
                key,
                value: value.into(),
            },
            WireCommand::Join(seat) => Self::Join(seat.into()),
            WireCommand::Leave => Self::Leave,
            WireCommand::Referee(seed) => Self::Referee(seed),
            WireCommand::Receive { seat, from, size } => Self::Receive { seat, from, size },
            WireCommand::Reseat { seat, name, cpu } => Self::Reseat { seat, name, cpu },
        }
    }
}
