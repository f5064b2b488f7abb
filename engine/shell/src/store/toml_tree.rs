//! Finding things in a TOML document that a person may have typed.

use std::ops::Range;

use toml_edit::{Item, TableLike};

/// A table's item by its key in any letter case, or nothing.
pub(super) fn child<'a>(table: &'a Item, key: &str) -> &'a Item {
    let found = entries(table).find(|(name, _)| name.eq_ignore_ascii_case(key));
    found.map_or(&Item::None, |(_, item)| item)
}

pub(super) fn entries(table: &Item) -> impl Iterator<Item = (&str, &Item)> {
    table.as_table_like().into_iter().flat_map(TableLike::iter)
}

/// The items of a list, whether it is written inline or as `[[tables]]`.
pub(super) fn items(list: &Item) -> impl Iterator<Item = &Item> {
    (0..).map_while(|index| list.get(index))
}

/// The number of the line that a span of a text starts in, from 1.
pub(super) fn line_of(text: &str, span: Option<Range<usize>>) -> usize {
    let before = span.and_then(|span| text.get(..span.start));
    1 + before.unwrap_or_default().matches('\n').count()
}
