//! Files in and out of the page: the browser's picker, what is dropped on it, and its downloads.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use afterglow_core::host::Replay;
use afterglow_shell::PickedFile;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, DragEvent, File, FileList, HtmlAnchorElement, HtmlInputElement, Url};

use super::dom;

/// A download has surely been read by then.
const DOWNLOAD_TIME: Duration = Duration::from_secs(60);

/// Files that have been read.
pub(super) type Inbox = Rc<RefCell<VecDeque<PickedFile>>>;

pub(super) struct FilePicker {
    element: HtmlInputElement,
    limit: Rc<Cell<u64>>,
    picked: Inbox,
}

impl FilePicker {
    pub fn new() -> Self {
        let picker = Self {
            element: dom::element("files"),
            limit: Rc::default(),
            picked: Rc::default(),
        };
        let element = picker.element.clone();
        let limit = picker.limit.clone();
        let picked = picker.picked.clone();
        dom::listen(&picker.element, "change", move |_: JsValue| {
            read_into(picked.clone(), element.files(), limit.get());
            // Otherwise picking the same file again would be no change.
            element.set_value("");
        });
        picker
    }

    pub fn open(&self, limit: u64) {
        self.limit.set(limit);
        self.picked.borrow_mut().clear();
        self.element.click();
    }

    pub fn take(&self) -> Option<PickedFile> {
        self.picked.borrow_mut().pop_front()
    }
}

/// Left to itself, the browser would leave the game to show a dropped file.
pub(super) fn listen_for_drops() -> Inbox {
    let inbox = Inbox::default();
    let dropped = inbox.clone();
    dom::listen(&dom::window(), "dragover", |event: DragEvent| {
        event.prevent_default()
    });
    dom::listen(&dom::window(), "drop", move |event: DragEvent| {
        event.prevent_default();
        let list = event.data_transfer().and_then(|data| data.files());
        read_into(dropped.clone(), list, Replay::MAX_BYTES);
    });
    inbox
}

fn read_into(inbox: Inbox, list: Option<FileList>, limit: u64) {
    let Some(list) = list else {
        return;
    };
    let files = Vec::from_iter((0..list.length()).filter_map(|index| list.get(index)));
    spawn_local(async move {
        for file in files {
            let contents = read(&file, limit).await;
            inbox.borrow_mut().push_back(PickedFile {
                name: file.name(),
                contents,
            });
        }
    });
}

async fn read(file: &File, limit: u64) -> Result<Vec<u8>, String> {
    if file.size() > limit as f64 {
        return Err(format!(
            "it is larger than the limit of {} MiB",
            limit >> 20
        ));
    }
    let buffer = JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|thrown| dom::describe(&thrown))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

pub(super) fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    // Without a type, some browsers add `.txt` to the name.
    let options = web_sys::BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = Blob::new_with_u8_array_sequence_and_options(
        &Array::of1(&Uint8Array::from(bytes)),
        &options,
    )?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = dom::create("a");
    link.set_href(&url);
    link.set_download(name);
    link.click();
    spawn_local(async move {
        dom::sleep(DOWNLOAD_TIME).await;
        Url::revoke_object_url(&url).ok();
    });
    Ok(())
}
