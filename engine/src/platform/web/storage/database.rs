//! The database's layout, and one transaction on it. `docs/formats.md` describes the layout.

use std::collections::BTreeMap;

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode,
};

use crate::platform::web::dom;

const VERSION: u32 = 1;
/// The count of commits, under its own name.
const REVISION: &str = "revision";
/// For each path, the commit that last changed it.
const FILES: &str = "files";
/// For each path and page number, those bytes. A replay that grows has only its last page rewritten.
const PAGES: &str = "pages";
const PAGE_BYTES: usize = 16 << 10;

/// The number of a commit.
pub(super) type Revision = u32;

/// It must be called before the request has had time to finish.
fn outcome_of(request: &IdbRequest) -> impl Future<Output = Result<JsValue, JsValue>> + use<> {
    let finished = JsFuture::from(Promise::new(&mut |resolve, _| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&resolve));
    }));
    let request = request.clone();
    async move {
        finished.await?;
        match request.error()? {
            Some(error) => Err(error.into()),
            None => request.result(),
        }
    }
}

pub(super) async fn open(name: &str) -> Result<IdbDatabase, JsValue> {
    let factory = dom::window().indexed_db()?.ok_or("there is no IndexedDB")?;
    let request = factory.open_with_u32(name, VERSION)?;
    let upgraded = request.clone();
    let create_stores = Closure::<dyn Fn()>::new(move || {
        if let Ok(database) = upgraded.result() {
            for store in [REVISION, FILES, PAGES] {
                database
                    .unchecked_ref::<IdbDatabase>()
                    .create_object_store(store)
                    .ok();
            }
        }
    });
    request.set_onupgradeneeded(Some(create_stores.as_ref().unchecked_ref()));
    let database: IdbDatabase = outcome_of(&request).await?.unchecked_into();
    // A later version in another tab cannot upgrade the database until this one lets go of it.
    let open = database.clone();
    dom::listen(&database, "versionchange", move |_: JsValue| open.close());
    Ok(database)
}

/// It commits by itself as soon as anything but its own requests is waited for.
pub(super) struct Transaction {
    inner: IdbTransaction,
    finished: JsFuture,
}

fn page_key(path: &str, page: f64) -> JsValue {
    Array::of2(&path.into(), &page.into()).into()
}

fn pages_from(path: &str, first: usize) -> Result<JsValue, JsValue> {
    Ok(IdbKeyRange::bound(
        &page_key(path, first as f64),
        &page_key(path, f64::INFINITY),
    )?
    .into())
}

fn to_revision(value: &JsValue) -> Revision {
    value.as_f64().unwrap_or_default() as Revision
}

impl Transaction {
    pub fn begin(database: &IdbDatabase) -> Result<Self, JsValue> {
        let stores = Array::from_iter([REVISION, FILES, PAGES].map(JsValue::from));
        let inner = database
            .transaction_with_str_sequence_and_mode(&stores, IdbTransactionMode::Readwrite)?;
        let finished = JsFuture::from(Promise::new(&mut |resolve, _| {
            inner.set_oncomplete(Some(&resolve));
            inner.set_onabort(Some(&resolve));
        }));
        Ok(Self { inner, finished })
    }

    fn store(&self, name: &str) -> Result<IdbObjectStore, JsValue> {
        self.inner.object_store(name)
    }

    pub async fn revision(&self) -> Result<Revision, JsValue> {
        let request = self.store(REVISION)?.get(&REVISION.into())?;
        Ok(to_revision(&outcome_of(&request).await?))
    }

    pub async fn listing(&self) -> Result<BTreeMap<String, Revision>, JsValue> {
        let files = self.store(FILES)?;
        let paths = outcome_of(&files.get_all_keys()?);
        let revisions = outcome_of(&files.get_all()?);
        let paths = Array::from(&paths.await?);
        let revisions = Array::from(&revisions.await?);
        let pairs = paths.iter().zip(revisions.iter());
        Ok(pairs
            .filter_map(|(path, revision)| Some((path.as_string()?, to_revision(&revision))))
            .collect())
    }

    /// The contents of some files, all asked for at once.
    pub async fn read(&self, paths: &[String]) -> Result<Vec<Vec<u8>>, JsValue> {
        let store = self.store(PAGES)?;
        let mut requests = Vec::new();
        for path in paths {
            requests.push(outcome_of(&store.get_all_with_key(&pages_from(path, 0)?)?));
        }
        let mut contents = Vec::new();
        for request in requests {
            let pages = Array::from(&request.await?);
            let pages = Vec::from_iter(pages.iter().map(|page| Uint8Array::new(&page).to_vec()));
            contents.push(pages.concat());
        }
        Ok(contents)
    }

    /// Stores a file whose bytes before `changed_from` are stored already.
    pub fn write(
        &self,
        path: &str,
        bytes: &[u8],
        changed_from: usize,
        revision: Revision,
    ) -> Result<(), JsValue> {
        let pages = self.store(PAGES)?;
        let first = changed_from / PAGE_BYTES;
        pages.delete(&pages_from(path, first)?)?;
        for (number, page) in bytes.chunks(PAGE_BYTES).enumerate().skip(first) {
            pages.put_with_key(&Uint8Array::from(page), &page_key(path, number as f64))?;
        }
        self.store(FILES)?
            .put_with_key(&revision.into(), &path.into())?;
        Ok(())
    }

    pub fn remove(&self, path: &str) -> Result<(), JsValue> {
        self.store(PAGES)?.delete(&pages_from(path, 0)?)?;
        self.store(FILES)?.delete(&path.into())?;
        Ok(())
    }

    pub fn set_revision(&self, revision: Revision) -> Result<(), JsValue> {
        self.store(REVISION)?
            .put_with_key(&revision.into(), &REVISION.into())?;
        Ok(())
    }

    /// Takes back all that was written.
    pub fn abort(self) {
        self.inner.abort().ok();
    }

    /// Waits until all of it is stored, or none.
    pub async fn commit(self) -> Result<(), JsValue> {
        let event: web_sys::Event = self.finished.await?.unchecked_into();
        if event.type_() == "complete" {
            return Ok(());
        }
        Err(self
            .inner
            .error()
            .map_or("it was cut short".into(), JsValue::from))
    }
}
