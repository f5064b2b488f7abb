//! Whatever is made in the editor is kept as it is.

use std::rc::Rc;

use afterglow_core::ui::Stroke;
use afterglow_core::{Files, MemoryFiles, Random};

use super::brush::Brush;
use super::document::Document;
use super::easel::{Easel, Tool, reflect};
use crate::levels::{Design, code, list_packs, parse};

const NAMES: [&str; 6] = [
    "Plain",
    "; no comment",
    "title: twice",
    "Zoé ★",
    "1111111111111",
    "Level:",
];

fn files_with(text: &str) -> MemoryFiles {
    let mut files = MemoryFiles::new("levels");
    files.write("levels/mine", text.as_bytes()).unwrap();
    files
}

fn open_last(files: &MemoryFiles) -> Document {
    Document::open(list_packs(files).last().unwrap(), files).unwrap()
}

fn text_of(files: &MemoryFiles, name: &str) -> String {
    String::from_utf8(files.read(&format!("levels/{name}")).unwrap()).unwrap()
}

fn stroke(easel: &mut Easel, design: &mut Design, from: [usize; 2], to: [usize; 2]) {
    let stroke = Stroke {
        start: from,
        is_new: true,
        cells: vec![from, to],
        has_ended: true,
    };
    easel.paint(design, &stroke);
}

fn designs(document: &mut Document) -> Vec<Rc<Design>> {
    let shown = document.level;
    let all = Vec::from_iter((0..document.count()).map(|level| {
        document.level = level;
        document.design().clone()
    }));
    document.level = shown;
    all
}

fn lbreakout_set() -> String {
    let grid = |rows: &[&str]| -> String {
        let rows = rows.iter().chain(&[""; 18]).take(18);
        rows.map(|row| format!("{row:.<14}\n")).collect()
    };
    let bricks = grid(&["abcdefghijkvxy", "z*!E#@FGHIJK", "dddddddddddddd"]);
    let drops = grid(&["012345g+-swp<>", "mlb?f"]);
    format!("Level:\nSomeone\nTheirs\nBricks:\n{bricks}Bonus:\n{drops}")
}

fn do_something(random: &mut Random, easel: &mut Easel, document: &mut Document) {
    let mut pick = |count: usize| random.below(count as u32) as usize;
    match pick(24) {
        0 => document.insert_empty().unwrap(),
        1 => document.insert(Design::clone(document.design())).unwrap(),
        2 => document.delete(),
        3 => document.move_to(pick(document.count())),
        4 => reflect(document.design_mut()),
        5 => document.design_mut().title = NAMES[pick(NAMES.len())].into(),
        6 => document.design_mut().author = NAMES[pick(NAMES.len())].into(),
        7 | 8 => easel.swap_palettes(),
        _ => {
            let palette = easel.brush.palette();
            easel.brush = palette[pick(palette.len())];
            easel.tool = [Tool::Pen, Tool::Line, Tool::Line, Tool::Fill][pick(4)];
            easel.is_mirrored = pick(2) == 0;
            let design = document.design_mut();
            let [from, to] = [(); 2].map(|()| [pick(design.columns()), pick(design.most_rows())]);
            stroke(easel, design, from, to);
        }
    }
}

#[test]
fn any_level_survives_saving_and_its_code() {
    let mut longest = 0;
    for seed in 0..60 {
        let random = &mut Random::new(seed, 0);
        let mut files = files_with(&lbreakout_set());
        let mut document = if seed % 3 == 0 {
            open_last(&files)
        } else {
            Document::empty("New")
        };
        let mut easel = Easel::default();
        for step in 0..50 {
            do_something(random, &mut easel, &mut document);
            document.commit(&mut files).unwrap();
            if step % 7 == 6 {
                document.go(-1, &mut files).unwrap();
            }
            if !document.is_unsaved() {
                let saved = designs(&mut Document::latest(&files));
                assert_eq!(saved, designs(&mut document), "seed {seed}, step {step}");
            }
            let code = code::write(document.design());
            longest = longest.max(code.len());
            let link = format!("Try it: https://example.org/?open={code}.");
            assert_eq!(code::read(&link).as_ref(), Ok(&**document.design()));
        }
        assert!(!document.is_unsaved());
    }
    assert!(longest < 500, "{longest}");
}

#[test]
fn a_damaged_code_is_refused_or_is_the_same_level() {
    let design = open_last(&files_with(&lbreakout_set())).design().clone();
    let code = code::write(&design).into_bytes();
    let random = &mut Random::new(1, 0);
    let mut refused = 0;
    for _ in 0..20_000 {
        let mut damaged = code.clone();
        let at = random.below(code.len() as u32) as usize;
        match random.below(4) {
            0 => damaged.truncate(at),
            1 => drop(damaged.remove(at)),
            2 => damaged.insert(at, code[random.below(code.len() as u32) as usize]),
            _ => damaged[at] = random.below(256) as u8,
        }
        match code::read(&String::from_utf8_lossy(&damaged)) {
            Ok(read) => assert_eq!(read, *design),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 19_000, "{refused}");
}

#[test]
fn a_code_that_is_too_large_says_so() {
    let text = format!("title: A\n{}", "; padding\n".repeat(100_000));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 6);
    let letters = base64::Engine::encode(&base64::engine::general_purpose::URL_SAFE_NO_PAD, packed);
    for code in [
        format!("bricks-{letters}"),
        format!("bricks-{}", "e".repeat(1 << 20)),
    ] {
        assert_eq!(
            code::read(&code),
            Err("the code holds more than any level has".into())
        );
    }
}

#[test]
fn an_lbreakout_level_opens_as_a_copy_that_plays_the_same() {
    let original = lbreakout_set();
    let mut files = files_with(&original);
    let mut document = open_last(&files);
    document.insert_empty().unwrap();
    document.commit(&mut files).unwrap();
    assert_eq!(text_of(&files, "mine"), original);
    let copy = parse(text_of(&files, "mine copy.txt").as_bytes()).unwrap();
    assert_eq!(copy[0], parse(original.as_bytes()).unwrap()[0]);
}

#[test]
fn comments_stay_where_they_were_and_move_with_their_level() {
    let sample = include_str!("../../../../../samples/levels-2.txt");
    let mut files = files_with(&format!("\u{feff}{}", sample.replace('\n', "\r\n")));
    let mut document = open_last(&files);
    stroke(&mut Easel::default(), document.design_mut(), [0, 0], [0, 0]);
    document.commit(&mut files).unwrap();
    assert_eq!(
        text_of(&files, "mine"),
        sample.replace("...#.....#...", "1..#.....#...")
    );

    document.move_to(1);
    document.commit(&mut files).unwrap();
    let text = text_of(&files, "mine");
    assert!(text.starts_with("; A line that"), "{text}");
    assert!(
        text.contains("......\n\n; It is kinder than it looks.\ntitle: Smile"),
        "{text}"
    );
}

#[test]
fn a_file_of_format_1_keeps_its_levels_when_it_is_saved() {
    let sample = include_str!("../../../../../samples/levels-1.txt");
    let mut files = files_with(sample);
    let mut document = open_last(&files);
    document.insert_empty().unwrap();
    document.commit(&mut files).unwrap();
    let text = text_of(&files, "mine");
    assert!(
        text.starts_with(&sample.replace("format: 1", "format: 2")),
        "{text}"
    );
}

#[test]
fn a_change_by_hand_is_taken_in_and_a_broken_file_is_not_written_over() {
    let mut files = files_with("title: A\n1111111111111");
    let mut document = open_last(&files);
    files
        .write("levels/mine", b"title: B\n1111111111111")
        .unwrap();
    document.follow_file(&files);
    document.go(-1, &mut files).unwrap();
    assert_eq!(document.design().title, "B");

    files.write("levels/mine", b"title: C\n11").unwrap();
    assert!(document.follow_file(&files).unwrap().contains("line 2"));
    document.insert_empty().unwrap();
    assert!(document.commit(&mut files).unwrap_err().contains("line 2"));
    assert_eq!(files.paths(), ["levels/mine"]);
    assert_eq!(text_of(&files, "mine"), "title: C\n11");

    files
        .write("levels/mine", b"title: D\n1111111111111")
        .unwrap();
    document.follow_file(&files);
    document.insert_empty().unwrap();
    document.commit(&mut files).unwrap();
    assert!(text_of(&files, "mine").contains("title: D"));
}

#[test]
fn a_renamed_pack_keeps_its_star() {
    let mut files = files_with("title: A\n1111111111111");
    let mut document = open_last(&files);
    files
        .write("levels/.afterglow", b"star: mine\nstar: other")
        .unwrap();
    document.rename("Ours", &mut files).unwrap();
    assert_eq!(files.paths(), ["levels/.afterglow", "levels/Ours.txt"]);
    assert!(text_of(&files, ".afterglow").contains("star: Ours.txt\nstar: other"));
}

#[test]
fn a_line_a_fill_and_the_mirror_paint_what_they_say() {
    let mut design = Design::empty(String::new(), String::new());
    let mut easel = Easel::default();
    easel.brush = Brush::Brick('#');
    easel.tool = Tool::Line;
    easel.is_mirrored = true;
    stroke(&mut easel, &mut design, [4, 0], [6, 2]);
    easel.brush = Brush::Brick('2');
    easel.tool = Tool::Fill;
    stroke(&mut easel, &mut design, [6, 0], [6, 0]);
    let bricks = String::from_iter(design.cells.iter().map(|cell| cell.brick));
    assert_eq!(bricks, "....#222#.........#2#...........#......");
    assert_eq!(design.to_level().sealed(), 4);
}
