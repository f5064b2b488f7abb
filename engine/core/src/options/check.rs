//! Checking, stepping and showing the values of options.

use std::sync::Arc;

use super::{Kind, Opt, Range, Value, Values};
use crate::constants::{TICK_RATE, ticks};
use crate::show::one_of;

/// What the engine does with an option.
pub trait OptExt {
    /// Whether a run that changes it enters no score table.
    fn is_puzzle(&self) -> bool;

    /// Whether menus offer it.
    fn is_in_menus(&self) -> bool;

    /// Whether one of the game's pages chooses it, in place of the mode's menu.
    fn is_set_by_page(&self) -> bool;

    /// Whether it is a switch that the menus start with on.
    fn is_on_in_menus(&self) -> bool;

    /// Whether it may change during a run.
    fn is_live(&self) -> bool;
    /// Whether it passes to whoever takes a seat.
    fn is_the_seats(&self) -> bool;

    /// Whether its value is the path of a file.
    fn is_file(&self) -> bool;

    /// Its value until it is set.
    fn default_value(&self) -> Value;

    /// The value in its canonical form, however it was typed, or what was expected instead.
    fn check(&self, value: &Value) -> Result<Value, String>;

    /// The next value up or down, as a menu moves it. Numbers stop at their ends; the rest wrap.
    fn step(&self, values: &Values, up: bool) -> Value;

    /// The value as a menu shows it.
    fn show(&self, values: &Values) -> String;
}

impl OptExt for Opt {
    fn is_puzzle(&self) -> bool {
        self.puzzle
    }

    fn is_in_menus(&self) -> bool {
        !self.puzzle && self.kind != Kind::Text && self.leader.is_none()
    }

    fn is_the_seats(&self) -> bool {
        self.stays_with_seat
    }

    fn is_on_in_menus(&self) -> bool {
        self.on_in_menus
    }

    fn is_set_by_page(&self) -> bool {
        self.set_by_page
    }

    fn is_live(&self) -> bool {
        self.live
    }

    fn is_file(&self) -> bool {
        !self.puzzle && self.kind == Kind::Text
    }

    fn default_value(&self) -> Value {
        match self.kind {
            Kind::Switch(on) => Value::Switch(on),
            Kind::Number(range) => Value::Number(range.default.into()),
            Kind::Choice(words) => Value::Text(words[0].into()),
            Kind::Text => Value::Text(String::new()),
            Kind::Rows => Value::Rows(Vec::new()),
            Kind::Numbers => Value::Numbers(Vec::new()),
        }
    }

    fn check(&self, value: &Value) -> Result<Value, String> {
        let key = self.key;
        let length = match value {
            Value::Text(text) => text.len(),
            Value::Rows(rows) => rows.iter().map(|row| row.len() + 1).sum(),
            Value::Numbers(numbers) => numbers.len(),
            Value::Switch(_) | Value::Number(_) => 1,
        };
        let longest = self.longest;
        if length > longest {
            return Err(format!("`{key}` is longer than the limit of {longest}"));
        }
        canonical(self.kind, value)
            .ok_or_else(|| format!("`{key}` must be {}, not `{value}`", expected(self.kind)))
    }

    fn step(&self, values: &Values, up: bool) -> Value {
        match self.kind {
            Kind::Switch(_) => Value::Switch(!values.switch(*self)),
            Kind::Choice(words) => {
                let current = values.text(*self);
                let index = words.iter().position(|word| *word == current).unwrap_or(0);
                let offset = if up { 1 } else { words.len() - 1 };
                Value::Text(words[(index + offset) % words.len()].into())
            }
            Kind::Number(range) => step_number(range, values.number(*self), up),
            Kind::Text | Kind::Rows | Kind::Numbers => values.get(*self),
        }
    }

    fn show(&self, values: &Values) -> String {
        match (self.kind, values.get(*self)) {
            (Kind::Number(range), Value::Number(_)) if range.is_in_ticks => {
                show_ticks(ticks(values.number(*self)))
            }
            (Kind::Number(range), Value::Number(number)) => format!("{number}{}", range.unit),
            (_, value) => value.to_string().to_uppercase(),
        }
    }
}

/// The nearest whole number of milliseconds.
fn milliseconds(ticks: u32) -> u32 {
    (ticks * 1000 + TICK_RATE / 2) / TICK_RATE
}

/// Players of other games count in frames of 1/60 s.
fn show_ticks(ticks: u32) -> String {
    let frames = f64::from(ticks) * 60.0 / f64::from(TICK_RATE);
    let unit = if frames == 1.0 { "frame" } else { "frames" };
    format!("{} ms, {frames} {unit}", milliseconds(ticks))
}

fn step_number(range: Range, number: u32, up: bool) -> Value {
    if let Some(word) = range.beyond
        && up
        && number >= range.max
    {
        return Value::Text(word.into());
    }
    let next = if range.is_in_ticks {
        milliseconds(ticks(number).saturating_add_signed(if up { 1 } else { -1 }))
    } else if up {
        number.saturating_add(range.step)
    } else {
        number.saturating_sub(range.step)
    };
    Value::Number(next.clamp(range.min, range.max).into())
}

/// The one form in which a value of this kind is kept, if the value is of this kind.
fn canonical(kind: Kind, value: &Value) -> Option<Value> {
    let word = value.to_string().trim().to_lowercase();
    match (kind, value) {
        (Kind::Switch(_), _) => match word.as_str() {
            "on" | "true" | "yes" => Some(Value::Switch(true)),
            "off" | "false" | "no" => Some(Value::Switch(false)),
            _ => None,
        },
        (Kind::Number(range), _) if range.beyond == Some(&word) => Some(Value::Text(word)),
        (Kind::Number(range), _) => match word.parse::<u32>() {
            Ok(number) if (range.min..=range.max).contains(&number) => {
                Some(Value::Number(number.into()))
            }
            _ => None,
        },
        (Kind::Choice(words), _) if words.contains(&word.as_str()) => Some(Value::Text(word)),
        (Kind::Text, Value::Text(_)) | (Kind::Numbers, Value::Numbers(_)) => Some(value.clone()),
        (Kind::Rows, Value::Text(text)) => Some(trimmed_rows(text.lines())),
        (Kind::Rows, Value::Rows(rows)) => Some(trimmed_rows(rows.iter().map(String::as_str))),
        // An empty list has no type of its own.
        (Kind::Numbers, Value::Rows(rows)) if rows.is_empty() => Some(Value::Numbers(Vec::new())),
        _ => None,
    }
}

fn trimmed_rows<'a>(lines: impl Iterator<Item = &'a str>) -> Value {
    let rows = lines.map(str::trim).filter(|row| !row.is_empty());
    Value::Rows(rows.map(String::from).collect())
}

/// The values of a kind, in words for an error message.
fn expected(kind: Kind) -> String {
    match kind {
        Kind::Switch(_) => "true or false".into(),
        Kind::Number(range) => {
            let numbers = format!("a whole number from {} to {}", range.min, range.max);
            match range.beyond {
                Some(word) => format!("{numbers} or \"{word}\""),
                None => numbers,
            }
        }
        Kind::Choice(words) => one_of(words.iter().copied()),
        Kind::Text => "text".into(),
        Kind::Rows => "a list of strings".into(),
        Kind::Numbers => "a list of whole numbers".into(),
    }
}

/// The option with this key, in any letter case.
pub fn find_option(known: &[Opt], key: &str) -> Option<Opt> {
    let found = known.iter().find(|opt| opt.key.eq_ignore_ascii_case(key));
    found.copied()
}

/// How the engine reads and writes values of any kind.
pub trait ValuesExt {
    /// An option's value, or its default.
    fn get(&self, opt: Opt) -> Value;

    /// Checks a value and keeps it, or says what is wrong with the key or the value.
    fn set(&mut self, known: &[Opt], key: &str, value: &Value) -> Result<Opt, String>;
    /// Gives the options that are [set with](Opt::set_with) this one its value.
    fn lead(&mut self, known: &[Opt], leader: Opt);
    /// Adds what a choice in the menus implies, and a scenario or a command does not.
    fn add_menu_defaults(&mut self, known: &[Opt]);
}

impl ValuesExt for Values {
    fn lead(&mut self, known: &[Opt], leader: Opt) {
        for opt in known.iter().filter(|opt| opt.leader == Some(leader.key)) {
            let value = self.get(leader);
            Arc::make_mut(&mut self.0).insert(opt.key.into(), value);
        }
    }

    fn add_menu_defaults(&mut self, known: &[Opt]) {
        for &opt in known {
            if opt.on_in_menus {
                Arc::make_mut(&mut self.0)
                    .entry(opt.key.into())
                    .or_insert(Value::Switch(true));
            }
            self.lead(known, opt);
        }
    }
    fn get(&self, opt: Opt) -> Value {
        match self.0.get(opt.key) {
            Some(value) => value.clone(),
            None => opt.default_value(),
        }
    }

    fn set(&mut self, known: &[Opt], key: &str, value: &Value) -> Result<Opt, String> {
        if known.is_empty() {
            return Err(format!("unknown option `{key}`: there are none here"));
        }
        let Some(opt) = find_option(known, key) else {
            let keys = one_of(known.iter().map(|opt| opt.key));
            return Err(format!("unknown option `{key}`: expected {keys}"));
        };
        Arc::make_mut(&mut self.0).insert(opt.key.into(), opt.check(value)?);
        Ok(opt)
    }
}

impl Values {
    /// Every known option, checked. Defaults are written out, so a replay outlives a change to one.
    pub(crate) fn completed(&self, known: &[Opt]) -> Result<Self, String> {
        let mut all = Self::default();
        for opt in known {
            Arc::make_mut(&mut all.0).insert(opt.key.into(), opt.default_value());
        }
        for (key, value) in self.0.iter() {
            all.set(known, key, value)?;
        }
        Ok(all)
    }

    pub(crate) fn sets_a_puzzle(&self, known: &[Opt]) -> bool {
        known
            .iter()
            .any(|opt| opt.puzzle && self.get(*opt) != opt.default_value())
    }
}

impl Value {
    /// A TOML value as an option's. A type that no option has becomes text, for the error to show.
    pub fn from_toml(value: &toml::Value) -> Self {
        match value {
            toml::Value::Boolean(on) => Self::Switch(*on),
            toml::Value::Integer(number) => Self::Number(*number),
            toml::Value::Float(number) => Self::Text(number.to_string()),
            toml::Value::String(text) => Self::Text(text.clone()),
            toml::Value::Array(items) if items.iter().all(toml::Value::is_str) => {
                let rows = items.iter().filter_map(toml::Value::as_str);
                Self::Rows(rows.map(String::from).collect())
            }
            toml::Value::Array(items) if items.iter().all(toml::Value::is_integer) => {
                Self::Numbers(items.iter().filter_map(toml::Value::as_integer).collect())
            }
            _ => Self::Text(value.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPEED: Opt = Opt::number("speed", "Speed", [5, 40], 20)
        .steps(10, "x")
        .beyond("instant");
    const ROWS: Opt = Opt::choice("rows", "Rows", &["10", "18"]);
    const ALL: &[Opt] = &[SPEED, ROWS];

    #[test]
    fn values_are_read_however_they_are_typed() {
        let mut values = Values::default();
        values
            .set(ALL, "SPEED", &Value::Text(" Instant".into()))
            .unwrap();
        values.set(ALL, "rows", &Value::Number(18)).unwrap();
        assert_eq!((values.number(SPEED), values.text(ROWS)), (u32::MAX, "18"));
    }

    #[test]
    fn errors_name_what_is_valid() {
        let error = |key, number| {
            Values::default()
                .set(ALL, key, &Value::Number(number))
                .unwrap_err()
        };
        assert_eq!(
            error("speed", 41),
            "`speed` must be a whole number from 5 to 40 or \"instant\", not `41`"
        );
        assert_eq!(error("rows", 3), "`rows` must be 10 or 18, not `3`");
        assert_eq!(
            error("sped", 9),
            "unknown option `sped`: expected speed or rows"
        );
    }

    #[test]
    fn a_menu_steps_past_the_maximum_and_back() {
        let mut values = Values::default();
        let shown = [true, true, true, true, false, false].map(|up| {
            values.set(ALL, "speed", &SPEED.step(&values, up)).unwrap();
            SPEED.show(&values)
        });
        assert_eq!(shown, ["30x", "40x", "INSTANT", "INSTANT", "40x", "30x"]);
    }
}
