//! Reading one of our own text files.

use crate::error::Error;
use crate::storage::Storage;

/// The text of a file, or `None` if it has never been written.
pub(super) fn read_text(
    storage: &dyn Storage,
    path: &str,
    limit: u64,
) -> Result<Option<String>, Error> {
    let text = storage
        .read(path, limit)?
        .map(String::from_utf8)
        .transpose();
    text.map_err(|_| Error::file(storage.locate(path), "it is not UTF-8 text"))
}

/// The number of the line that a span of a text starts in, from 1.
pub(super) fn line_of(text: &str, span: Option<std::ops::Range<usize>>) -> usize {
    let before = span.and_then(|span| text.get(..span.start));
    1 + before.unwrap_or_default().matches('\n').count()
}
