//! Drill files as players write them, and as they get damaged.

use afterglow_core::conformance::mutation;
use afterglow_well::fumen::{self, Page};
use afterglow_well::{Board, MODERN, Piece};

use super::Table;
use crate::drill::{BUILT_IN, Drill, built_in, text_for_fumen};
use crate::training::Verdict;

const SAMPLE: &str = include_str!("../../../../samples/drill-1.drill");

fn outline(text: &str) -> String {
    let drill = Drill::parse(text.as_bytes(), false).unwrap();
    format!("{:?} {:?} {:?}", drill.kind, drill.queue, drill.steps)
}

fn painted(pictures: &[&str]) -> String {
    let page = |picture: &&str| {
        let rows = Vec::from_iter(picture.split(' ').map(String::from));
        Page::new(Board::parse(&MODERN, &rows).unwrap())
    };
    fumen::write(&Vec::from_iter(pictures.iter().map(page)))
}

#[test]
fn the_sample_of_version_1_plays() {
    let drill = Drill::parse(SAMPLE.as_bytes(), false).unwrap();
    let mut table = Table::named("", 0).with_drill(drill).unwrap();
    assert_eq!(table.follow_the_way(), Some(Verdict::Made));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = built_in("t-spin-22").unwrap();
    let variants = [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.to_lowercase(),
        text.to_uppercase(),
        text.replace('\n', "  \n\n  "),
        text.replace("GG", "XX").replace("..", "__"),
    ];
    for variant in variants {
        assert_eq!(outline(&variant), outline(text), "{variant}");
    }
}

#[test]
fn each_mistake_is_named() {
    let long = format!("steps = [{}]", "'IIII......',".repeat(200));
    let tall = format!("steps = '{}'", "G......... ".repeat(30));
    let cases = [
        ("", "no piece to place"),
        ("version = 2", "newer Afterglow (version 2)"),
        ("step = ''", "unknown key `step`"),
        ("steps = [", "line 2"),
        ("steps = [1]", "triple quotes"),
        (
            "steps = 'IIII'",
            "step 1: the row `IIII` must be 10 cells wide",
        ),
        ("steps = 'III.......'", "one whole I of 4 cells, and has 3"),
        ("steps = 'II.II.....'", "do not have its shape"),
        (
            "steps = 'IIII...... ..........'",
            "the I cannot be brought to its place",
        ),
        (
            "steps = ['IIII......', 'IIII......']",
            "step 2: the I lies on cells that are filled",
        ),
        ("steps = 'GGGGGGGGGG'", "a row that is full"),
        (
            "steps = 'IIII......'\nqueue = 'OO'",
            "the order of its queue",
        ),
        (
            "steps = 'IIII......'\nqueue = 'IX'",
            "`queue`: `X` is no piece",
        ),
        ("steps = 'IIII......'\nkind = 'puzzle'", "needs a T-spin"),
        (
            "steps = 'G.........'\nkind = 'perfect clear'",
            "no perfect clear",
        ),
        ("kind = 'race'", "not `race`"),
        ("fumen = 'v115@vhA'", "cut off in page 1"),
        ("fumen = 'v115@vhAAgH'\nsteps = ''", "not both"),
        (&long, "limit of 140 steps"),
        (&tall, "limit of 18 rows"),
    ];
    for (text, cause) in cases {
        let error = Drill::parse(format!("title = 'A'\n{text}").as_bytes(), false).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(
        Drill::parse(b"\xff\xfet\0", false)
            .unwrap_err()
            .contains("UTF-8")
    );
    assert!(Drill::parse(b"", false).unwrap_err().contains("no `title`"));
}

#[test]
fn a_fumen_of_painted_pages_is_the_drill_that_they_show() {
    let code = painted(&[
        "......Z... I....ZZ... I.JJJZ.... ILLLJOO.SS IL...OOSS.",
        "......G... G....GG... G.GGGGTTT. GGGGGGGTGG GG...GGGG.",
        "JJ.....I.. J....SSIOO JTZZSSGIOO GTTZZGGILL GTGGGGGGGL GG...GGGGL",
    ]);
    let drill = Drill::parse(text_for_fumen("\"A\" \\ 'b'", &code).as_bytes(), false).unwrap();
    assert_eq!(drill.title, "\"A\" \\ 'b'");
    let sizes = Vec::from_iter(drill.steps.iter().map(|step| step.pieces().count()));
    assert_eq!((sizes, drill.spins().count()), (vec![7, 7], 2));

    let code = painted(&["IIII......", "........OO ........OO"]);
    let error = Drill::parse(text_for_fumen("A", &code).as_bytes(), false).unwrap_err();
    assert!(error.starts_with("page 2: it lacks cells"), "{error}");
}

#[test]
fn a_fumen_of_a_game_is_a_drill_with_the_order_of_its_quiz() {
    use afterglow_core::{Bot, Game};
    let mut table = Table::named("dt-cannon", 5);
    let mut transcriber = table.game.transcriber(0).unwrap();
    let mut pupil = crate::bot::Pupil::new(10, 0);
    while table.trainer().verdict().is_none() {
        let mut events = Vec::new();
        table.held = pupil.input(&table.game).after(table.held);
        table.game.tick(&[table.held], &mut events);
        transcriber.observe(&table.game, &events);
    }
    let drill = Drill::parse(text_for_fumen("DT", &transcriber.text()).as_bytes(), true).unwrap();
    let dealt = table.trainer().deal.pieces.iter().copied();
    assert_eq!(drill.queue, Some(dealt.map(Piece::mirrored).collect()));
    assert_eq!(
        table.with_drill(drill).unwrap().follow_the_way(),
        Some(Verdict::Made)
    );
}

/// Whatever is not refused has to be playable.
#[test]
fn damaged_files_are_refused_or_can_be_played() {
    let mut samples = Vec::from_iter(BUILT_IN.iter().map(|(_, text)| text.as_bytes().to_vec()));
    let code = painted(&["...JJJ.... L..ZZJS... LTTTZZSSOO LLTIIIISOO"]);
    samples.extend([text_for_fumen("A", &code).into(), SAMPLE.into()]);
    let table = Table::named("", 0);
    let mut played = 0;
    for seed in 0..20_000 {
        let bytes = mutation(&samples, seed);
        match Drill::parse(&bytes, seed % 2 == 0).map(|drill| table.with_drill(drill)) {
            Ok(Some(mut table)) => {
                let text = String::from_utf8_lossy(&bytes);
                assert_eq!(table.follow_the_way(), Some(Verdict::Made), "{text}");
                played += 1;
            }
            Ok(None) => {}
            Err(cause) => assert!(cause.len() > 10),
        }
    }
    assert!(played > 200, "{played}");
}
