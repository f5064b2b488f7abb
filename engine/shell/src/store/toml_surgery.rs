//! Changes to a TOML document that disturb nothing else in it: no value, no owner and no comment.

use toml_edit::{
    Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, Value,
};

use super::toml_tree::{entries, items};

/// The item under a key in any letter case. If there is none, it is an empty place for one.
pub(super) fn child_mut<'a>(table: &'a mut Item, key: &str) -> &'a mut Item {
    let existing = entries(table).find(|(name, _)| name.eq_ignore_ascii_case(key));
    let spelling = existing.map_or(key, |(name, _)| name).to_owned();
    &mut table[&spelling]
}

/// The table under a key. It is made if it is not there.
pub(super) fn table_mut<'a>(parent: &'a mut Item, key: &str) -> Result<&'a mut Item, String> {
    // A table that is written inline can hold no [table].
    let is_inline = parent.is_inline_table();
    let item = child_mut(parent, key);
    if item.is_none() && is_inline {
        *item = toml_edit::value(InlineTable::new());
    } else if item.is_none() {
        let mut new = Table::new();
        new.set_implicit(true);
        *item = Item::Table(new);
    }
    if !item.is_table_like() {
        return Err(format!(
            "`{key}` has to be a table, and something else stands in its place"
        ));
    }
    Ok(item)
}

/// The old value's spacing and the comment after it go to the new one.
pub(super) fn replace_value(item: &mut Item, mut value: Value) {
    let decor = item.as_value().map(|old| old.decor().clone());
    *value.decor_mut() = decor.unwrap_or_default();
    *item = Item::Value(value);
}

/// Adds a table to a list. It goes to the very end of the file, because a `[list.key]` belongs to
/// whichever `[[list]]` is above it.
pub(super) fn push_last(document: &mut DocumentMut, key: &str, new: Item) -> Result<(), String> {
    let mut position = last_position(document.as_item());
    let list =
        child_mut(document.as_item_mut(), key).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    match (list, new.into_table()) {
        (Item::ArrayOfTables(tables), Ok(mut table)) => {
            move_after(&mut table, &mut position);
            tables.push(table);
        }
        (Item::Value(Value::Array(values)), Ok(table)) => {
            Array::push(values, table.into_inline_table())
        }
        _ => return Err(format!("`{key}` has to be a list of [[{key}]] tables")),
    }
    Ok(())
}

fn last_position(item: &Item) -> isize {
    let own = item.as_table().and_then(Table::position).unwrap_or(0);
    let inner = entries(item).map(|(_, inner)| inner).chain(items(item));
    inner.map(last_position).fold(own, isize::max)
}

fn move_after(table: &mut Table, position: &mut isize) {
    *position += 1;
    table.set_position(Some(*position));
    // The comments above a table that is copied are about the original.
    table.decor_mut().clear();
    for (_, inner) in table.iter_mut() {
        match inner {
            Item::Table(inner) => move_after(inner, position),
            Item::ArrayOfTables(list) => {
                for inner in list.iter_mut() {
                    move_after(inner, position);
                }
            }
            _ => {}
        }
    }
}

/// Takes a key out of a table, and returns the comments that had lines of their own in it.
pub(super) fn remove_key(table: &mut Item, key: &str) -> String {
    let mut comments = String::new();
    let found = entries(table).find(|(name, _)| name.eq_ignore_ascii_case(key));
    if let Some(spelling) = found.map(|(name, _)| name.to_owned()) {
        collect_entry_comments(table, &spelling, &mut comments);
        if let Some(table) = table.as_table_like_mut() {
            table.remove(&spelling);
        }
    }
    comments
}

/// The same for one table of a list.
pub(super) fn remove_at(list: &mut Item, index: usize) -> String {
    let mut comments = String::new();
    collect_comments(&list[index], &mut comments);
    match list {
        Item::ArrayOfTables(tables) => {
            tables.remove(index);
        }
        Item::Value(Value::Array(values)) => {
            values.remove(index);
        }
        _ => {}
    }
    comments
}

fn collect_entry_comments(table: &Item, key: &str, comments: &mut String) {
    if let Some((key, item)) = table
        .as_table_like()
        .and_then(|table| table.get_key_value(key))
    {
        comments.push_str(comments_above(key.leaf_decor()));
        collect_comments(item, comments);
    }
}

fn collect_comments(item: &Item, comments: &mut String) {
    if let Some(table) = item.as_table() {
        comments.push_str(comments_above(table.decor()));
    }
    for (key, _) in entries(item) {
        collect_entry_comments(item, key, comments);
    }
}

fn comments_above(decor: &Decor) -> &str {
    let above = decor
        .prefix()
        .and_then(RawString::as_str)
        .unwrap_or_default();
    if above.contains('#') { above } else { "" }
}

/// Keeps the comments of something that was removed, at the end of the file.
pub(super) fn append_comments(document: &mut DocumentMut, comments: &str) {
    let trailing = format!(
        "{comments}{}",
        document.trailing().as_str().unwrap_or_default()
    );
    document.set_trailing(trailing);
}
