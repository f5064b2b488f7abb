//! Which tab is writing which file.
//!
//! A claim is a lease in `localStorage`. Web Locks would be exact, but a page without TLS has none.

use std::collections::BTreeSet;

use js_sys::{Date, Math};
use web_sys::Storage;

use crate::platform::web::dom;

/// The claims of a tab that has crashed lapse after this many milliseconds.
const LEASE: f64 = 5000.0;
const RENEW_EVERY: f64 = 1000.0;

pub(super) struct Claims {
    /// A browser that refuses this refuses IndexedDB too, and its tabs then share nothing.
    leases: Option<Storage>,
    prefix: String,
    tab: String,
    own: BTreeSet<String>,
    renewed_at: f64,
}

impl Claims {
    pub fn new(folder: &str) -> Self {
        Self {
            leases: dom::window().local_storage().ok().flatten(),
            prefix: format!("{folder} claim "),
            tab: Math::random().to_string(),
            own: BTreeSet::new(),
            renewed_at: 0.0,
        }
    }

    fn key(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    pub fn is_own(&self, path: &str) -> bool {
        self.own.contains(path)
    }

    pub fn is_anothers(&self, path: &str) -> bool {
        let holder = || {
            let lease = self.leases.as_ref()?.get_item(&self.key(path)).ok()??;
            let (tab, time) = lease.split_once(' ')?;
            let age = Date::now() - time.parse::<f64>().ok()?;
            Some(tab != self.tab && age.abs() < LEASE)
        };
        holder().unwrap_or(false)
    }

    /// Returns false if another tab has it.
    pub fn claim(&mut self, path: &str) -> bool {
        if self.is_anothers(path) {
            return false;
        }
        if self.own.insert(path.into()) {
            self.write_lease(path);
        }
        true
    }

    pub fn release(&mut self, path: &str) {
        if self.own.remove(path) {
            self.drop_lease(path);
        }
    }

    fn write_lease(&self, path: &str) {
        if let Some(leases) = &self.leases
            && !self.is_anothers(path)
        {
            leases
                .set_item(&self.key(path), &format!("{} {}", self.tab, Date::now()))
                .ok();
        }
    }

    fn drop_lease(&self, path: &str) {
        if let Some(leases) = &self.leases
            && !self.is_anothers(path)
        {
            leases.remove_item(&self.key(path)).ok();
        }
    }

    pub fn renew(&mut self) {
        if (Date::now() - self.renewed_at).abs() < RENEW_EVERY {
            return;
        }
        self.renewed_at = Date::now();
        for path in &self.own {
            self.write_lease(path);
        }
    }

    /// Frees the files for the page that comes next. If this one comes back, it renews its claims.
    pub fn drop_leases(&mut self) {
        self.renewed_at = Date::now();
        for path in &self.own {
            self.drop_lease(path);
        }
    }
}
