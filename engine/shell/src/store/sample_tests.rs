//! The committed sample of each version of the JSON files, through a change and back.

use std::rc::Rc;

use serde_json::Value as Json;

use super::Store;
use crate::storage::{Disk, MemoryStorage};
use crate::test_game::GAMES;

const SAMPLES: [(&str, &str); 4] = [
    (
        "scores.json",
        include_str!("../../../../samples/scores-1.json"),
    ),
    (
        "scores.json",
        include_str!("../../../../samples/scores-2.json"),
    ),
    (
        "state.json",
        include_str!("../../../../samples/state-1.json"),
    ),
    (
        "state.json",
        include_str!("../../../../samples/state-2.json"),
    ),
];

#[test]
fn every_sample_is_written_back_whole_in_the_latest_version() {
    for (path, sample) in SAMPLES {
        let storage = MemoryStorage::default();
        storage.put(path, sample);
        let (mut store, problems) = Store::open(Disk::new(Rc::new(storage.clone())), GAMES);
        assert!(problems.is_empty(), "{problems:?}");
        store.change_scores(|_| {});
        store.change_state(|_| {});

        let mut expected: Json = sample.parse().unwrap();
        expected["version"] = 2.into();
        assert_ne!(storage.text(path), sample);
        assert_eq!(storage.text(path).parse::<Json>().unwrap(), expected);
    }
}
