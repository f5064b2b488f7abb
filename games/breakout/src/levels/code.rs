//! A level as a short code: its text, deflated, in the letters that a link may have.

use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::design::{Design, PackDesign};
use super::file::read_design;
use super::write::pack_text;

/// The text inside has the version of its format.
const PREFIX: &str = "bricks-";
/// The fullest level, with the longest names, has under half of this.
const MOST_BYTES: usize = 5000;
const BEST_COMPRESSION: u8 = 10;

/// The comments stay behind, and names are cut as they are in play.
pub fn write(design: &Design) -> String {
    let level = design.to_level();
    let design = Design {
        title: level.title,
        author: level.author,
        comments: Vec::new(),
        ..design.clone()
    };
    let pack = PackDesign {
        head: Vec::new(),
        levels: vec![Rc::new(design)],
    };
    let bytes = compress_to_vec_zlib(pack_text(&pack).as_bytes(), BEST_COMPRESSION);
    format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
}

/// The letters of the first code in a link or a message.
fn find(text: &str) -> Option<&str> {
    // A zlib stream begins with a byte that this letter encodes, so `bricks-and-mortar.org` is no code.
    let start = text.find(&format!("{PREFIX}e"))? + PREFIX.len();
    let ends_code = |letter: char| !letter.is_ascii_alphanumeric() && !matches!(letter, '-' | '_');
    text[start..].split(ends_code).next()
}

pub fn is_in(text: &str) -> bool {
    find(text).is_some()
}

pub fn read(text: &str) -> Result<Design, String> {
    const DAMAGED: &str = "the level's code is cut off or damaged";
    let letters = find(text).ok_or(format!("a level's code starts with `{PREFIX}`"))?;
    let too_long = || "the code holds more than any level has".to_owned();
    if letters.len() > MOST_BYTES {
        return Err(too_long());
    }
    let packed = URL_SAFE_NO_PAD.decode(letters).map_err(|_| DAMAGED)?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).map_err(|error| {
        if error.output.len() >= MOST_BYTES {
            too_long()
        } else {
            DAMAGED.into()
        }
    })?;
    let (mut pack, _) = read_design(&bytes).map_err(|cause| format!("in the code, {cause}"))?;
    Ok(Rc::unwrap_or_clone(pack.levels.swap_remove(0)))
}
