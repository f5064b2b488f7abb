//! Reading and writing fumens.

use std::io::Write;
use std::process::{Command, Stdio};

use afterglow_core::conformance::mutation;
use afterglow_core::{Json, json};
use afterglow_well::fumen::{self, FumenError, MAX_LENGTH, Page, Quiz};
use afterglow_well::{Board, MODERN, Piece, Snapshot};

/// Written by npm's tetris-fumen: a quiz of three pages, the first of which clears a row.
const CODE: &str = "v115@RhR4HeC8DeC8JeRQYXAFLDmClcJSAVDEHBEooRBUoA?VBJnDCAvhBTtBAAPVAlPyHBYDEfE1HoHBFb85AQo78AVAAA?A";

fn describe(page: &Page) -> Json {
    let piece = page.piece.map(|pose| {
        let mut cells = MODERN.cells(pose);
        cells.sort_unstable();
        json!({ "letter": pose.piece.letter(), "turns": pose.turns, "cells": cells })
    });
    let comment = page
        .quiz
        .as_ref()
        .map_or(page.comment.clone(), Quiz::to_string);
    json!({ "rows": page.board.lines(), "piece": piece, "locks": page.locks, "comment": comment })
}

fn read_as_json(code: &str) -> Json {
    fumen::read(code).unwrap().iter().map(describe).collect()
}

#[test]
fn pages_have_their_fields_pieces_comments_and_quizzes() {
    let pages = read_as_json(CODE);
    assert_eq!(pages[0]["rows"], json!(["SS........", "GGG....GGG"]));
    assert_eq!(
        pages[0]["piece"]["cells"],
        json!([[3, 0], [4, 0], [5, 0], [6, 0]])
    );
    assert_eq!(pages[0]["comment"], "#Q=[](T)IOZ");
    assert_eq!(pages[1]["rows"], json!(["SS........"]));
    assert_eq!(pages[1]["comment"], "#Q=[T](O)Z");
    assert_eq!(pages[2]["comment"], "開幕 100%");
}

#[test]
fn a_code_is_found_in_whatever_holds_it() {
    assert!(CODE.contains('?'));
    let data = &CODE[5..];
    let escaped = CODE
        .replace('@', "%40")
        .replace('?', "%3F")
        .replace('/', "%2F");
    let texts = [
        format!("  \n{CODE}\r\n "),
        format!("\u{feff}m115@{data}"),
        format!("D115@{}", data.replace('?', "")),
        CODE.replace('?', "?\n"),
        format!("https://example.org/fumen/?{CODE}#english.js"),
        format!("https://me@example.org/#?d={CODE}&lng=en"),
        format!("look: <https://example.org/?data={escaped}>"),
    ];
    for text in texts {
        assert!(fumen::is_in(&text));
        assert_eq!(fumen::read(&text), fumen::read(CODE), "{text}");
    }
}

#[test]
fn each_kind_of_bad_code_has_its_own_message() {
    use FumenError::*;
    let cases = [
        ("vhAAgH".into(), NoCode),
        ("v110@7eAA4G".into(), OtherVersion("110".into())),
        ("v115@ ?".into(), Empty),
        ("v115@vh!AgH".into(), StrayCharacter('!')),
        ("v115@vhBAgHAA".into(), CutOff(2)),
        ("v115@AAAAgH".into(), Damaged(1, "a cell has no colour")),
        (
            "v115@AevhAgH".into(),
            Damaged(1, "its field has too many cells"),
        ),
        (
            "v115@vhARAA".into(),
            Damaged(1, "its piece is outside the field"),
        ),
        (format!("v115@{}", "A".repeat(MAX_LENGTH)), TooLong),
        (
            format!("v115@{}", format!("vh/{}", "AgH".repeat(64)).repeat(160)),
            TooManyPages,
        ),
    ];
    for (text, error) in cases {
        assert_eq!(fumen::read(&text), Err(error), "{text:.40}");
    }
}

#[test]
fn a_position_comes_back_with_its_pieces() {
    let position = Snapshot {
        board: Board::parse(&MODERN, &["IJLOSTZG..".into()]).unwrap(),
        held: Some(Piece::L),
        queue: vec![Piece::T, Piece::S],
    };
    let pages = read_as_json(&fumen::write_position(&position).unwrap());
    let page =
        json!({"rows": ["IJLOSTZG.."], "piece": null, "locks": true, "comment": "#Q=[L](T)S"});
    assert_eq!(pages, json!([page]));
}

#[test]
fn a_damaged_code_is_refused_or_survives_being_written_again() {
    let samples =
        [CODE, "v115@vhAAgH", &CODE.replace('?', "")].map(|code| code.as_bytes().to_vec());
    let mut read = 0;
    for seed in 0..100_000 {
        let bytes = mutation(&samples, seed);
        if let Ok(pages) = fumen::read(&String::from_utf8_lossy(&bytes)) {
            let again = fumen::read(&fumen::write(&pages)).unwrap();
            let drawn = |page: &Page| (page.board.lines(), page.piece, page.locks);
            assert!(
                pages.iter().map(drawn).eq(again.iter().map(drawn)),
                "{seed}"
            );
            read += 1;
        }
    }
    assert!(read > 1000, "{read}");
}

fn tetris_fumen(argument: &str, codes: String) -> Vec<Json> {
    let mut node = Command::new("node")
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/tetris-fumen.js"
        ))
        .arg(argument)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("this test needs node; `cargo xtask test --long` installs it");
    node.stdin
        .take()
        .unwrap()
        .write_all(codes.as_bytes())
        .unwrap();
    let output = node.wait_with_output().unwrap();
    assert!(
        output.status.success(),
        "this test needs `npm ci` to have been run"
    );
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

#[track_caller]
fn assert_same_pages(ours: &Json, theirs: &Json) {
    let [our_pages, their_pages] = [ours, &theirs["pages"]].map(|pages| pages.as_array().unwrap());
    assert_eq!(our_pages.len(), their_pages.len(), "{}", theirs["code"]);
    for (index, (our_page, their_page)) in our_pages.iter().zip(their_pages).enumerate() {
        assert_eq!(our_page, their_page, "page {index} of {}", theirs["code"]);
    }
}

#[test]
#[ignore = "it needs npm's tetris-fumen"]
fn a_thousand_random_fumens_mean_the_same_to_tetris_fumen() {
    let theirs = tetris_fumen("1000", String::new());
    assert_eq!(theirs.len(), 1000);
    let mut written = Vec::new();
    let mut pages = 0;
    for fumen in &theirs {
        let code = fumen["code"].as_str().unwrap();
        assert_same_pages(&read_as_json(code), fumen);
        let ours = fumen::read(code).unwrap();
        pages += ours.len();
        written.push(fumen::write(&ours));
    }
    let read_back = tetris_fumen("", written.join("\n"));
    assert_eq!(read_back.len(), 1000);
    for (original, copy) in theirs.iter().zip(&read_back) {
        assert_same_pages(&original["pages"], copy);
    }
    println!("1,000 fumens of {pages} pages agree, both ways");
}
