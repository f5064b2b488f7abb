//! Writing our own level files.

use super::cell::BLANK;
use super::design::{Design, PackDesign};
use super::own::FORMAT;

pub fn pack_text(pack: &PackDesign) -> String {
    let mut lines = pack.head.clone();
    lines.push(format!("format: {FORMAT}"));
    let mut author = pack.levels.first().map_or("", |level| &level.author);
    if pack.levels.iter().any(|level| level.author != author) {
        author = "";
    }
    if !author.is_empty() {
        lines.push(format!("author: {author}"));
    }
    for level in &pack.levels {
        lines.push(String::new());
        add_level(&mut lines, level, author);
    }
    lines.join("\n") + "\n"
}

fn add_level(lines: &mut Vec<String>, level: &Design, author_of_pack: &str) {
    let rows = level.cells.len() / level.columns();
    let add_comments = |lines: &mut Vec<String>, row: Option<usize>| {
        for comment in &level.comments {
            // The row that a comment stood over may have been erased.
            if comment.row.map(|own| own.min(rows)) == row {
                lines.push(comment.text.clone());
            }
        }
    };
    add_comments(lines, None);
    lines.push(format!("title: {}", level.title));
    if level.author != author_of_pack {
        lines.push(format!("author: {}", level.author));
    }
    if level.is_tall {
        lines.push("field: tall".into());
    }
    for (index, row) in level.cells.chunks(level.columns()).enumerate() {
        add_comments(lines, Some(index));
        let mut line = String::from_iter(row.iter().map(|cell| cell.brick));
        if row.iter().any(|cell| cell.drop != BLANK) {
            line += "  ";
            line.extend(row.iter().map(|cell| cell.drop));
        }
        lines.push(line);
    }
    add_comments(lines, Some(rows));
}
