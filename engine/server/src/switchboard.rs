//! The hub, as the tasks of its thread share it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Instant;

use afterglow_net::{ConnectionId, Hub, Millis};
use tokio::sync::Notify;

pub(crate) struct Switchboard {
    hub: RefCell<Hub>,
    /// What each connection's task waits on, for something to send.
    wakers: RefCell<HashMap<ConnectionId, Rc<Notify>>>,
    connections_opened: Cell<ConnectionId>,
    started: Instant,
}

impl Switchboard {
    pub fn new(hub: Hub) -> Self {
        Self {
            hub: RefCell::new(hub),
            wakers: RefCell::default(),
            connections_opened: Cell::new(0),
            started: Instant::now(),
        }
    }

    /// Uses the hub at the present time, and then wakes the connections that it has something for.
    pub fn with_hub<T>(&self, act: impl FnOnce(&mut Hub, Millis) -> T) -> T {
        let mut hub = self.hub.borrow_mut();
        let result = act(&mut hub, self.started.elapsed().as_millis() as Millis);
        for id in hub.take_woken() {
            if let Some(waker) = self.wakers.borrow().get(&id) {
                waker.notify_one();
            }
        }
        result
    }

    pub fn connect(&self, address: IpAddr) -> (ConnectionId, Rc<Notify>) {
        let id = self.connections_opened.get() + 1;
        self.connections_opened.set(id);
        let waker = Rc::new(Notify::new());
        self.wakers.borrow_mut().insert(id, waker.clone());
        self.with_hub(|hub, now| hub.connect(id, address, now));
        (id, waker)
    }

    pub fn disconnect(&self, id: ConnectionId) {
        self.wakers.borrow_mut().remove(&id);
        self.with_hub(|hub, now| hub.disconnect(id, now));
    }
}
