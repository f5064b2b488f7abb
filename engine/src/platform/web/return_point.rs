//! What a page leaves for the next one, so that the player comes back to their run or their seat.

use afterglow_shell::Link;
use serde_json::json;
use web_sys::Storage;

use super::{dom, history};

const KEY: &str = "afterglow return point";
/// No server keeps a seat for this many milliseconds.
const SEAT_LAPSES_AFTER: f64 = 30_000.0;

fn tab_storage() -> Option<Storage> {
    dom::window().session_storage().ok()?
}

fn site_storage() -> Option<Storage> {
    dom::window().local_storage().ok()?
}

/// A run waits for this tab. A seat in a room also waits for any other that opens the room's link.
pub(super) fn leave(point: Option<String>, room: Option<&str>) {
    let note = json!({"query": history::query(), "left_at": js_sys::Date::now(), "point": point});
    let mut storages = vec![tab_storage()];
    if room.is_some() {
        storages.push(site_storage());
    }
    for storage in storages.into_iter().flatten() {
        storage.set_item(KEY, &note.to_string()).ok();
    }
}

/// The point is taken out, so that two tabs do not fight for one seat.
fn take(storage: Option<Storage>, query: &str, oldest: f64) -> Option<String> {
    let storage = storage?;
    let note: serde_json::Value = serde_json::from_str(&storage.get_item(KEY).ok()??).ok()?;
    if !note["query"].as_str()?.eq_ignore_ascii_case(query) {
        return None;
    }
    storage.remove_item(KEY).ok()?;
    let point = note["point"].as_str()?;
    (note["left_at"].as_f64()? >= oldest).then(|| point.into())
}

/// What the page's address asks for, and where an earlier page at that address was.
pub(super) fn take_link() -> Link {
    let query = history::query();
    let of_this_tab = take(tab_storage(), &query, 0.0);
    let of_any_tab = take(
        site_storage(),
        &query,
        js_sys::Date::now() - SEAT_LAPSES_AFTER,
    );
    Link {
        query,
        return_point: of_this_tab.or(of_any_tab),
    }
}
