//! Level files, good and bad, and generated levels.

use super::{lbreakout, lbreakout_text, own};
use crate::levels;
use crate::levels::{CAMPAIGN, ENCORE, generate, parse};

#[test]
fn ten_thousand_generated_levels_are_mirrored_and_have_no_sealed_brick() {
    let mut toughness = [0; 2];
    for (seed, number) in (0..100).flat_map(|seed| (11..111).map(move |number| (seed, number))) {
        let level = generate::level(seed, number, None);
        let mirrored = level
            .wall
            .bricks()
            .all(|(index, brick)| level.wall.get(index / 13 * 13 + 12 - index % 13) == Some(brick));
        assert!(
            mirrored && level.sealed() == 0 && level.breakable() >= 24,
            "level {number} of seed {seed}"
        );
        if let Some(depth) = [11, 50].iter().position(|sampled| *sampled == number) {
            toughness[depth] += level
                .wall
                .bricks()
                .map(|(_, brick)| u32::from(brick.hits))
                .sum::<u32>();
        }
    }
    assert!(toughness[1] > toughness[0] * 3 / 2, "{toughness:?}");
}

#[test]
fn the_flood_crosses_edges_but_not_corners() {
    assert_eq!(
        [own("1# #."), own("1# 5."), own("1#1 #1# ...")].map(|level| level.sealed()),
        [1, 0, 1]
    );
    assert_eq!(lbreakout("dE @", "").sealed(), 1);
}

#[test]
fn the_built_in_levels_are_whole() {
    let [campaign, encore] = [CAMPAIGN, ENCORE].map(|file| parse(file).unwrap());
    assert_eq!(
        (campaign.len(), campaign[9].title.as_str()),
        (10, "Last Stand")
    );
    assert!(
        campaign
            .iter()
            .chain(&encore)
            .all(|level| level.sealed() == 0)
    );
}

#[test]
fn a_file_as_people_save_it_gives_the_same_levels() {
    for clean in [
        String::from_utf8_lossy(ENCORE).into(),
        format!("Version: 1.00\n{}", lbreakout_text("dE", "+").repeat(2)),
    ] {
        let variants = [
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', " \t\n"),
            format!("\n{clean}\n\n"),
            clean
                .replace("title:", "Title :")
                .replace("Bricks:", "BRICKS:"),
            clean.trim_end().into(),
        ];
        for variant in &variants {
            assert_eq!(
                parse(variant.as_bytes()),
                parse(clean.as_bytes()),
                "{variant:?}"
            );
        }
        assert!(parse(clean.as_bytes()).is_ok());
    }
}

#[test]
fn lbreakouts_oddities_are_taken_as_they_come() {
    let text = lbreakout_text("ddddddddddddddd", "")
        .replace("Someone", "")
        .replace("Test", "#1 X");
    let level = parse(
        &text
            .bytes()
            .map(|byte| if byte == b'X' { 0xe9 } else { byte })
            .collect::<Vec<_>>(),
    )
    .unwrap()
    .remove(0);
    assert_eq!(
        (level.bricks(), level.author.as_str(), level.title.as_str()),
        (14, "", "#1 \u{fffd}")
    );
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let set = lbreakout_text("d", "");
    let row = "1111111111111\n";
    let cases = [
        (String::new(), "line 1: the file is empty"),
        (
            "; Mine\rtitle: A\r".into(),
            "line 1: its lines end with CR alone. Save it with LF or CRLF",
        ),
        (
            "GIF89a\n\0\0".into(),
            "line 2: this is not text, or not saved as UTF-8",
        ),
        (
            set[..set.len() - 15].into(),
            "line 40: the file ends in the middle of a level",
        ),
        (
            set[..set.len() - 5].into(),
            "line 41: a row has 14 cells, and this one has 10",
        ),
        (
            set.replace("Bonus:", "Bogus:"),
            "line 23: expected `Bonus:`",
        ),
        (
            set.repeat(1001),
            "line 41041: the file has 1001 levels, and the limit is 1000",
        ),
        (
            "x".repeat(2 << 20),
            "line 1: the file goes past the limit of 1 MiB",
        ),
        (
            row.into(),
            "line 1: a level begins with a line such as `title: My level`",
        ),
        (
            "title: A\n111".into(),
            "line 2: a row has 13 cells, and this one has 3",
        ),
        (
            "title: A\n1q".into(),
            "line 2: 'q' is no brick: expected one of . 1 2 3 4 5 # * ? x y z v + = ~ r o g b l p w s",
        ),
        (
            format!("title: A\ntitle: B\n{row}"),
            "line 1: this level has no rows",
        ),
        (
            format!("title: A\n{}", row.repeat(16)),
            "line 17: a level has at most 15 rows",
        ),
        (
            "format: 3".into(),
            "line 1: this Afterglow knows formats 1 to 2",
        ),
        (
            "title: A\n1111111111111  w".into(),
            "line 2: after a row come its 13 drops, and this one has 1",
        ),
        (
            "title: A\n1............  .w...........".into(),
            "line 2: column 2 has a drop, and no brick to hold it",
        ),
        (
            format!("title: A\n{row}field: tall"),
            "line 3: expected `field: tall`, between a title and its rows",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(parse(text.as_bytes()).unwrap_err(), message);
    }
}

#[test]
fn the_whole_levels_of_a_damaged_set_load_with_a_warning() {
    let level = lbreakout_text("d", "");
    let cut = &level[..level.len() - 30];
    let cases = [
        (
            format!("{level}{level}Thanks for playing\n"),
            2,
            "line 83: expected `Level:`",
        ),
        (
            format!("{level}{cut}"),
            1,
            "line 80: the file ends in the middle of a level",
        ),
        (
            format!("{level}{cut}{level}"),
            2,
            "line 81: a row has 14 cells, and this one has 6",
        ),
    ];
    for (text, whole, cause) in cases {
        let file = levels::read(text.as_bytes()).unwrap();
        assert_eq!(file.levels.len(), whole);
        assert_eq!(
            file.warnings,
            [format!("{cause}, so that part is left out")]
        );
    }
}

#[test]
fn a_title_in_latin_1_loads_with_a_warning() {
    let file = levels::read(b"\ntitle: Caf\xe9\n1111111111111").unwrap();
    assert_eq!(file.levels.len(), 1);
    assert!(file.warnings[0].starts_with("line 2: ") && file.warnings[0].contains("UTF-8"));
    assert!(
        levels::read("title: Café\n1111111111111".as_bytes())
            .unwrap()
            .warnings
            .is_empty()
    );
}
