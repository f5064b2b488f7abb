//! Reading our own level files. `docs/breakout.md` gives the format.

use std::rc::Rc;

use super::cell::{self, BLANK, Cell};
use super::design::{Comment, Design, PackDesign};
use super::line::{Fault, Line};

pub const FORMAT: u32 = 2;

#[derive(Default)]
struct Parser<'a> {
    head: Vec<String>,
    /// Each with the number of its first line.
    designs: Vec<(usize, Design)>,
    /// The author of the levels to come, unless they name their own.
    author: &'a str,
    /// The comments since the last other line. If a title comes next, they are that level's.
    comments: Vec<String>,
}

pub fn parse(lines: &[Line]) -> Result<PackDesign, Fault> {
    let mut parser = Parser::default();
    for line in lines {
        parser
            .read(*line)
            .map_err(|cause| Fault::new(line.number, cause))?;
    }
    parser.place_comments();
    let mut levels = Vec::new();
    for (first_line, design) in parser.designs {
        if design.cells.is_empty() {
            return Err(Fault::new(first_line, "this level has no rows"));
        }
        levels.push(Rc::new(design));
    }
    Ok(PackDesign {
        head: parser.head,
        levels,
    })
}

impl<'a> Parser<'a> {
    fn read(&mut self, line: Line<'a>) -> Result<(), String> {
        let text = line.text.trim();
        if text.starts_with(';') {
            self.comments.push(text.into());
            return Ok(());
        }
        let Some((key, value)) = text.split_once(':') else {
            self.place_comments();
            if text.is_empty() {
                return Ok(());
            }
            return self.add_row(text);
        };
        let key = key.trim().to_lowercase();
        if key == "title" {
            self.begin_level(line.number, value.trim());
            return Ok(());
        }
        self.place_comments();
        self.set_key(&key, value.trim())
    }

    fn begin_level(&mut self, line: usize, title: &str) {
        let comments = self.comments.drain(..);
        let design = Design {
            title: title.into(),
            author: self.author.into(),
            comments: comments.map(|text| Comment { row: None, text }).collect(),
            ..Design::default()
        };
        self.designs.push((line, design));
    }

    fn set_key(&mut self, key: &str, value: &'a str) -> Result<(), String> {
        let latest = self.designs.last_mut().map(|(_, design)| design);
        let just_begun = latest.filter(|design| design.cells.is_empty());
        match (key, just_begun) {
            ("format", _) if matches!(value.parse(), Ok(1..=FORMAT)) => {}
            ("format", _) => return Err(format!("this Afterglow knows formats 1 to {FORMAT}")),
            ("author", Some(design)) => design.author = value.into(),
            ("author", None) => self.author = value,
            ("field", Some(design)) if value.eq_ignore_ascii_case("tall") => design.is_tall = true,
            ("field", _) => {
                return Err("expected `field: tall`, between a title and its rows".into());
            }
            _ => return Err("expected `title:`, `author:`, `field:` or `format:`".into()),
        }
        Ok(())
    }

    fn place_comments(&mut self) {
        let Some((_, design)) = self.designs.last_mut() else {
            return self.head.append(&mut self.comments);
        };
        let row = Some(design.cells.len() / design.columns());
        let comments = self.comments.drain(..);
        design
            .comments
            .extend(comments.map(|text| Comment { row, text }));
    }

    fn add_row(&mut self, text: &str) -> Result<(), String> {
        if text.starts_with("# ") {
            return Err("a comment starts with `;`".into());
        }
        let Some((_, design)) = self.designs.last_mut() else {
            return Err("a level begins with a line such as `title: My level`".into());
        };
        if design.cells.len() == design.most_rows() * design.columns() {
            return Err(format!("a level has at most {} rows", design.most_rows()));
        }
        let row = row(&text.to_ascii_lowercase(), design.columns())?;
        design.cells.extend(row);
        Ok(())
    }
}

fn row(text: &str, columns: usize) -> Result<Vec<Cell>, String> {
    let (bricks, drops) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let mut cells = Vec::new();
    for brick in bricks.chars() {
        if brick != BLANK && cell::brick(brick).is_none() {
            return Err(format!(
                "{brick:?} is no brick: expected one of . 1 2 3 4 5 # * ? x y z v + = ~ r o g b l p w s"
            ));
        }
        cells.push(Cell { brick, drop: BLANK });
    }
    if cells.len() != columns {
        return Err(format!(
            "a row has {columns} cells, and this one has {}",
            cells.len()
        ));
    }
    let drops = drops.trim();
    let count = drops.chars().count();
    if count != 0 && count != columns {
        return Err(format!(
            "after a row come its {columns} drops, and this one has {count}"
        ));
    }
    for (column, (cell, drop)) in (1..).zip(cells.iter_mut().zip(drops.chars())) {
        if drop != BLANK && cell::loot(drop).is_none() {
            let known = cell::DROPS.map(|(letter, _)| letter.to_string()).join(" ");
            return Err(format!("{drop:?} is no drop: expected one of . {known}"));
        }
        if drop != BLANK && cell.brick == BLANK {
            return Err(format!(
                "column {column} has a drop, and no brick to hold it"
            ));
        }
        cell.drop = drop;
    }
    Ok(cells)
}
