//! The browser's WebSockets, and its clock.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use afterglow_net::protocol::MAX_MESSAGE_BYTES;
use afterglow_net::{Dialer, Millis, Socket, SocketEvent};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, MessageEvent, WebSocket};
use web_time::Instant;

use super::dom;

/// The window gets an event of this name whenever a socket has something to tell.
pub(super) const MESSAGE_EVENT: &str = "afterglow-socket";
/// A page cannot stop reading a socket, so past this many unread messages it is closed.
const MOST_UNREAD: usize = 8192;
/// A browser never tells a page why a socket has failed.
const CLOSED: &str = "it does not answer, or does not let this site's pages in";

pub(super) struct WebDialer {
    started: Instant,
}

impl WebDialer {
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
        }
    }
}

impl Dialer for WebDialer {
    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    fn dial(&self, url: &str) -> Box<dyn Socket> {
        match WebSocket::new(url) {
            Ok(socket) => Box::new(OpenSocket::new(socket)),
            Err(_) if url.starts_with("ws:") => Box::new(RefusedSocket(
                "a page that came by https can reach only a server with https".into(),
            )),
            Err(thrown) => Box::new(RefusedSocket(dom::describe(&thrown))),
        }
    }
}

/// One that the browser would not even try, and why.
struct RefusedSocket(String);

impl Socket for RefusedSocket {
    fn send(&mut self, _message: Vec<u8>) {}

    fn poll(&mut self) -> Option<SocketEvent> {
        Some(SocketEvent::Closed(self.0.clone()))
    }
}

struct OpenSocket {
    socket: WebSocket,
    unread: Rc<RefCell<VecDeque<SocketEvent>>>,
    _handler: Closure<dyn Fn(web_sys::Event)>,
}

impl OpenSocket {
    fn new(socket: WebSocket) -> Self {
        let unread = Rc::<RefCell<VecDeque<_>>>::default();
        let inbox = unread.clone();
        let own_socket = socket.clone();
        let handler = Closure::<dyn Fn(_)>::new(move |event: web_sys::Event| {
            let has_room = inbox.borrow().len() < MOST_UNREAD;
            match translate(&event) {
                Some(SocketEvent::Message(_)) if !has_room => own_socket.close().unwrap_or(()),
                Some(event) => inbox.borrow_mut().push_back(event),
                None => own_socket.close().unwrap_or(()),
            }
            if let Ok(signal) = web_sys::Event::new(MESSAGE_EVENT) {
                dom::window().dispatch_event(&signal).ok();
            }
        });
        socket.set_binary_type(BinaryType::Arraybuffer);
        set_handler(&socket, Some(handler.as_ref().unchecked_ref()));
        Self {
            socket,
            unread,
            _handler: handler,
        }
    }
}

fn set_handler(socket: &WebSocket, handler: Option<&js_sys::Function>) {
    socket.set_onopen(handler);
    socket.set_onmessage(handler);
    socket.set_onclose(handler);
}

/// There is nothing for a message that no server of ours would send.
fn translate(event: &web_sys::Event) -> Option<SocketEvent> {
    match event.type_().as_str() {
        "open" => Some(SocketEvent::Opened),
        "message" => {
            let data = event.unchecked_ref::<MessageEvent>().data();
            let bytes = Uint8Array::new(data.dyn_ref::<js_sys::ArrayBuffer>()?);
            (bytes.length() as usize <= MAX_MESSAGE_BYTES)
                .then(|| SocketEvent::Message(bytes.to_vec()))
        }
        _ => Some(SocketEvent::Closed(CLOSED.into())),
    }
}

impl Socket for OpenSocket {
    fn send(&mut self, message: Vec<u8>) {
        if self.socket.ready_state() == WebSocket::OPEN {
            self.socket.send_with_u8_array(&message).ok();
        }
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.unread.borrow_mut().pop_front()
    }
}

impl Drop for OpenSocket {
    fn drop(&mut self) {
        set_handler(&self.socket, None);
        self.socket.close().ok();
    }
}
