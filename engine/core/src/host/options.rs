//! Checking, stepping and showing the values of options.

use super::{Value, one_of};
use crate::options::{Kind, Range};
use crate::{Opt, Values};

/// The most letters, rows or numbers in one value.
const LONGEST_VALUE: usize = 10_000;

#[doc(hidden)]
impl Opt {
    pub fn is_puzzle(&self) -> bool {
        self.puzzle
    }

    pub fn is_in_menus(&self) -> bool {
        !self.puzzle && self.kind != Kind::Text
    }

    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn default_value(&self) -> Value {
        match self.kind {
            Kind::Switch(on) => Value::Switch(on),
            Kind::Number(range) => Value::Number(range.default.into()),
            Kind::Choice(words) => Value::Text(words[0].into()),
            Kind::Text => Value::Text(String::new()),
            Kind::Rows => Value::Rows(Vec::new()),
            Kind::Numbers => Value::Numbers(Vec::new()),
        }
    }

    /// The value in its one true form, however it was typed, or what was expected instead.
    pub fn check(&self, value: &Value) -> Result<Value, String> {
        let length = match value {
            Value::Text(text) => text.len(),
            Value::Rows(rows) => rows.iter().map(|row| row.len() + 1).sum(),
            Value::Numbers(numbers) => numbers.len(),
            Value::Switch(_) | Value::Number(_) => 1,
        };
        if length > LONGEST_VALUE {
            return Err(format!(
                "`{}` is longer than the limit of {LONGEST_VALUE}",
                self.key
            ));
        }
        self.interpret(value)
            .ok_or_else(|| format!("`{}` must be {}, not `{value}`", self.key, self.expected()))
    }

    fn interpret(&self, value: &Value) -> Option<Value> {
        let word = value.to_string().trim().to_lowercase();
        let rows = |lines: &mut dyn Iterator<Item = &str>| {
            Value::Rows(
                lines
                    .map(str::trim)
                    .filter(|row| !row.is_empty())
                    .map(String::from)
                    .collect(),
            )
        };
        match (self.kind, value) {
            (Kind::Switch(_), _) => match word.as_str() {
                "on" | "true" | "yes" => Some(Value::Switch(true)),
                "off" | "false" | "no" => Some(Value::Switch(false)),
                _ => None,
            },
            (Kind::Number(range), _) if range.beyond == Some(&word) => Some(Value::Text(word)),
            (Kind::Number(Range { min, max, .. }), _) => {
                let number: u32 = word.parse().ok()?;
                (min..=max)
                    .contains(&number)
                    .then(|| Value::Number(number.into()))
            }
            (Kind::Choice(words), _) => words.contains(&word.as_str()).then_some(Value::Text(word)),
            (Kind::Text, Value::Text(_)) | (Kind::Numbers, Value::Numbers(_)) => {
                Some(value.clone())
            }
            (Kind::Rows, Value::Text(text)) => Some(rows(&mut text.lines())),
            (Kind::Rows, Value::Rows(lines)) => Some(rows(&mut lines.iter().map(String::as_str))),
            // An empty list has no type of its own.
            (Kind::Numbers, Value::Rows(none)) if none.is_empty() => {
                Some(Value::Numbers(Vec::new()))
            }
            _ => None,
        }
    }

    fn expected(&self) -> String {
        match self.kind {
            Kind::Switch(_) => "true or false".into(),
            Kind::Number(Range {
                min, max, beyond, ..
            }) => {
                let or_word = beyond
                    .map(|word| format!(" or \"{word}\""))
                    .unwrap_or_default();
                format!("a whole number from {min} to {max}{or_word}")
            }
            Kind::Choice(words) => one_of(words.iter().copied()),
            Kind::Text => "text".into(),
            Kind::Rows => "a list of strings".into(),
            Kind::Numbers => "a list of whole numbers".into(),
        }
    }

    /// The next value up or down, as a menu moves it. Numbers stop at their ends; the rest go round.
    pub fn step(&self, values: &Values, up: bool) -> Value {
        match self.kind {
            Kind::Switch(_) => Value::Switch(!values.switch(*self)),
            Kind::Choice(words) => {
                let index = words
                    .iter()
                    .position(|word| *word == values.text(*self))
                    .unwrap_or(0);
                Value::Text(
                    words[(index + if up { 1 } else { words.len() - 1 }) % words.len()].into(),
                )
            }
            Kind::Number(range) => match (values.number(*self), range.beyond) {
                (number, Some(word)) if up && number >= range.max => Value::Text(word.into()),
                (number, _) => {
                    let next = if up {
                        number.saturating_add(range.step)
                    } else {
                        number.saturating_sub(range.step)
                    };
                    Value::Number(next.clamp(range.min, range.max).into())
                }
            },
            Kind::Text | Kind::Rows | Kind::Numbers => values.get(*self),
        }
    }

    /// The value as a menu shows it.
    pub fn show(&self, values: &Values) -> String {
        match (self.kind, values.get(*self)) {
            (Kind::Number(range), Value::Number(number)) => format!("{number}{}", range.unit),
            (_, value) => value.to_string().to_uppercase(),
        }
    }
}

#[doc(hidden)]
impl Values {
    pub fn get(&self, opt: Opt) -> Value {
        self.0
            .get(opt.key)
            .cloned()
            .unwrap_or_else(|| opt.default_value())
    }

    /// Checks a value and keeps it, or says what is wrong with the key or the value.
    pub fn set(&mut self, known: &[Opt], key: &str, value: &Value) -> Result<Opt, String> {
        let Some(opt) = known.iter().find(|opt| opt.key.eq_ignore_ascii_case(key)) else {
            return Err(match known {
                [] => format!("unknown option `{key}`: there are none here"),
                _ => format!(
                    "unknown option `{key}`: expected {}",
                    one_of(known.iter().map(|opt| opt.key))
                ),
            });
        };
        self.0.insert(opt.key.into(), opt.check(value)?);
        Ok(*opt)
    }

    /// Every known option, checked. Defaults are written out, so that a replay outlives a change to one.
    pub(crate) fn completed(&self, known: &[Opt]) -> Result<Self, String> {
        let mut all = Self(
            known
                .iter()
                .map(|opt| (opt.key.into(), opt.default_value()))
                .collect(),
        );
        for (key, value) in &self.0 {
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
    /// A TOML value as an option's. One of a type that no option has becomes text, for the error to show.
    pub fn from_toml(value: &toml::Value) -> Self {
        let list = value.as_array().map(|items| {
            let rows = items
                .iter()
                .map(|item| item.as_str().map(String::from))
                .collect::<Option<_>>();
            let numbers = items
                .iter()
                .map(toml::Value::as_integer)
                .collect::<Option<_>>();
            rows.map(Self::Rows).or(numbers.map(Self::Numbers))
        });
        match value {
            toml::Value::Boolean(on) => Self::Switch(*on),
            toml::Value::Integer(number) => Self::Number(*number),
            toml::Value::Float(number) => Self::Text(number.to_string()),
            toml::Value::String(text) => Self::Text(text.clone()),
            _ => list
                .flatten()
                .unwrap_or_else(|| Self::Text(value.to_string())),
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
