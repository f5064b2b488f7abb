//! `Preset` and `Quality` live in the shell. Programs name them through the engine, and this uses
//! all that release 1 offered of them there.

use afterglow_engine::{Options, Preset, Quality};

fn is_plain_data<T: Copy + std::fmt::Debug + Eq + Send + Sync + Unpin>() {}

/// It has no catch-all arm, so a new variant would not compile.
fn start_of(quality: Quality) -> u8 {
    match quality {
        Quality::Auto(None) => 0,
        Quality::Auto(Some(preset)) | Quality::Fixed(preset) => match preset {
            Preset::Low => 1,
            Preset::Medium => 2,
            Preset::High => 3,
        },
    }
}

#[test]
fn they_are_as_release_1_had_them() {
    is_plain_data::<Preset>();
    is_plain_data::<Quality>();
    assert_eq!(Preset::Low.max(Preset::Medium), Preset::Medium);
    assert_eq!(serde_json::to_string(&Preset::Low).unwrap(), r#""low""#);
    assert_eq!(serde_json::from_str(r#""high""#).ok(), Some(Preset::High));
    assert_eq!(Preset::High as u8, 2);
    assert_eq!(Preset::Medium.name(), "medium");

    let parsed: Result<Quality, &'static str> = "Auto:High".parse();
    let mut options = Options::default();
    options.quality = parsed.ok();
    assert_eq!(options.quality.map(start_of), Some(3));
}
