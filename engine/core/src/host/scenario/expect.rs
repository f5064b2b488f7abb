//! Comparing a scenario's `expect` with the end state.

use crate::Json;
use crate::show::one_of;

/// Adds a line for each difference. Only the keys that are expected are compared.
///
/// A key that the end state lacks is a fault of the scenario and not of the game, so it is an error.
pub(super) fn compare(
    path: &str,
    expected: &Json,
    actual: &Json,
    differences: &mut Vec<String>,
) -> Result<(), String> {
    match (expected, actual) {
        (Json::Object(expected), Json::Object(actual)) => {
            for (key, expected) in expected {
                let path = format!("{path}.{key}");
                let Some(actual) = actual.get(key) else {
                    let known = one_of(actual.keys().map(String::as_str));
                    return Err(format!("unknown key `{path}`: expected {known}"));
                };
                compare(&path, expected, actual, differences)?;
            }
        }
        (Json::Array(expected), Json::Array(actual))
            if expected.len() == actual.len() && expected.iter().any(Json::is_object) =>
        {
            for (index, (expected, actual)) in expected.iter().zip(actual).enumerate() {
                compare(&format!("{path}[{index}]"), expected, actual, differences)?;
            }
        }
        _ if same(expected, actual) => {}
        _ => differences.push(format!("{path}: expected {expected}, got {actual}")),
    }
    Ok(())
}

/// Whether two values are equal, where 2 equals 2.0.
fn same(expected: &Json, actual: &Json) -> bool {
    match (expected, actual) {
        (Json::Number(expected), Json::Number(actual)) => expected.as_f64() == actual.as_f64(),
        (Json::Array(expected), Json::Array(actual)) => {
            expected.len() == actual.len()
                && expected
                    .iter()
                    .zip(actual)
                    .all(|(expected, actual)| same(expected, actual))
        }
        _ => expected == actual,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json;

    fn differences(expected: Json) -> Result<Vec<String>, String> {
        let actual = json!({"x": 200.0, "players": [{"cells": [[1, 2]], "alive": true}]});
        let mut differences = Vec::new();
        compare("expect", &expected, &actual, &mut differences).map(|()| differences)
    }

    #[test]
    fn only_the_given_keys_are_compared() {
        assert_eq!(
            differences(json!({"x": 200, "players": [{"cells": [[1.0, 2]]}]})),
            Ok(vec![])
        );
    }

    #[test]
    fn a_difference_shows_both_values() {
        let found = differences(json!({"players": [{"cells": [[1, 3]]}]})).unwrap();
        assert_eq!(
            found,
            ["expect.players[0].cells: expected [[1,3]], got [[1,2]]"]
        );
        assert_eq!(differences(json!({"players": [{}, {}]})).unwrap().len(), 1);
    }

    #[test]
    fn an_unknown_key_names_the_valid_ones() {
        assert_eq!(
            differences(json!({"y": 1})),
            Err("unknown key `expect.y`: expected x or players".into())
        );
    }
}
