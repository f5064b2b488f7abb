//! Numbers and lists as players read them. The numbers format without allocating.

use std::fmt;

use crate::TICK_RATE;

/// A number with commas: `12,300`.
#[derive(Clone, Copy, Debug)]
pub struct Thousands(pub u64);

impl fmt::Display for Thousands {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            small @ ..1000 => write!(f, "{small}"),
            large => write!(f, "{},{:03}", Self(large / 1000), large % 1000),
        }
    }
}

/// A number of ticks as a time: `1:07.25`, or `1:07` with the format `{:#}`.
#[derive(Clone, Copy, Debug)]
pub struct Clock(pub u64);

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rate = u64::from(TICK_RATE);
        let seconds = self.0 / rate;
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)?;
        if f.alternate() {
            Ok(())
        } else {
            write!(f, ".{:02}", self.0 % rate * 100 / rate)
        }
    }
}

/// A place from 0, in capitals: `1ST`, `2ND`, `11TH`.
#[derive(Clone, Copy, Debug)]
pub struct Ordinal(pub usize);

impl fmt::Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let number = self.0 + 1;
        let ending = match (number % 100, number % 10) {
            (11..=13, _) => "TH",
            (_, 1) => "ST",
            (_, 2) => "ND",
            (_, 3) => "RD",
            _ => "TH",
        };
        write!(f, "{number}{ending}")
    }
}

/// A list for an error message: `a, b or c`.
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<_> = words.into_iter().collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(Thousands(999).to_string(), "999");
        assert_eq!(Thousands(1_002_030).to_string(), "1,002,030");
        assert_eq!(Clock(67 * 120 + 30).to_string(), "1:07.25");
        assert_eq!(format!("{:#}", Clock(119)), "0:00");
    }
}
