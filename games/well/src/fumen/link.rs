//! Finding the code in whatever was pasted.

use percent_encoding::percent_decode_str;

/// The most bytes that a code or a link may have.
pub const MAX_LENGTH: usize = 200_000;
pub(super) const MAX_PAGES: usize = 10_000;

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Why a text is no fumen. Pages count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum FumenError {
    #[error("the fumen is longer than the limit of {MAX_LENGTH} characters")]
    TooLong,
    #[error("the fumen has more than the limit of {MAX_PAGES} pages")]
    TooManyPages,
    #[error("no fumen is there: a code starts with v115@, m115@ or d115@")]
    NoCode,
    #[error(
        "the fumen is of version {0}, and only 115 is read: open it in a fumen editor and copy it again"
    )]
    OtherVersion(String),
    #[error("the fumen has nothing after its @")]
    Empty,
    #[error("the fumen has the character {0:?}, which no code has")]
    StrayCharacter(char),
    #[error("the fumen is cut off in page {0}")]
    CutOff(usize),
    #[error("the fumen's page {0} is damaged: {1}")]
    Damaged(usize, &'static str),
}

/// The version of the first code in a text, and all that follows its `@`.
fn find_code(text: &str) -> Option<(&str, &str)> {
    text.match_indices('@').find_map(|(at, _)| {
        let start = text.get(at.checked_sub(4)?..at)?;
        let version = start.strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])?;
        let is_number = version.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some((version, &text[at + 1..]))
    })
}

/// Whether a text holds what is meant to be a fumen.
pub fn is_in(text: &str) -> bool {
    find_code(&percent_decode_str(text).decode_utf8_lossy()).is_some()
}

/// The base-64 digits of the code in a text.
pub(super) fn digits(text: &str) -> Result<Vec<u8>, FumenError> {
    if text.len() > MAX_LENGTH {
        return Err(FumenError::TooLong);
    }
    let text = percent_decode_str(text).decode_utf8_lossy();
    let (version, rest) = find_code(&text).ok_or(FumenError::NoCode)?;
    if version != "115" {
        return Err(FumenError::OtherVersion(version.into()));
    }
    // A link may go on with other parameters, and one in a chat may stand in brackets.
    let code = rest.split(['&', '#', '>', ')']).next().unwrap_or_default();
    let mut digits = Vec::new();
    for letter in code.chars() {
        if letter != '?' && !letter.is_whitespace() {
            let digit = DIGITS.find(letter);
            digits.push(digit.ok_or(FumenError::StrayCharacter(letter))? as u8);
        }
    }
    if digits.is_empty() {
        return Err(FumenError::Empty);
    }
    Ok(digits)
}
