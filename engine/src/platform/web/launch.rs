//! Starting the arcade in a page, and joining the page's events to it.

use std::cell::RefCell;
use std::rc::Rc;

use afterglow_core::Cabinet;
use afterglow_shell::{Arcade, Start};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::app::App;
use super::browser::WebPlatform;
use super::screen::Screen;
use super::storage::BrowserStorage;
use super::{console, dom, input, return_point, sockets};
use crate::error::Error;
use crate::options::Options;

/// How often a tab that gets no frames is looked after. A browser may make it once a second.
const UPKEEP_MILLISECONDS: i32 = 250;
/// A browser lets sound start only inside one of these.
const GESTURES: [&str; 3] = ["keydown", "mousedown", "touchend"];

/// Opens the arcade in the page, on the screen that its address names. It returns at once, and the
/// arcade runs for as long as the page does.
pub fn play(games: &'static [Cabinet], options: &Options) -> Result<(), Error> {
    console::start_log();
    let options = options.clone();
    spawn_local(async move {
        if let Err(error) = launch(games, &options).await {
            log::warn!("{error}");
            dom::show_failure(&error.to_string());
        }
    });
    Ok(())
}

async fn launch(games: &'static [Cabinet], options: &Options) -> Result<(), Error> {
    let screen = Screen::open(true).await?;
    let storage = BrowserStorage::new(options.folder_name());
    let arcade = storage
        .open(|| {
            let platform = Box::new(WebPlatform::new());
            let (mut arcade, problems) = Arcade::new(
                games,
                platform,
                Rc::new(storage.clone()),
                &options.overrides(),
            );
            for problem in problems {
                log::warn!("{problem}");
            }
            arcade
                .start(Start::Link(return_point::take_link()))
                .map(|()| arcade)
        })
        .await?;

    let app = SharedApp(Rc::new(RefCell::new(App::new(arcade, screen, storage))));
    app.listen_to_page();
    app.offer_inspection();
    app.request_frame();
    Ok(())
}

/// The arcade, for the page's callbacks.
#[derive(Clone)]
struct SharedApp(Rc<RefCell<App>>);

impl SharedApp {
    /// An event that the arcade has itself caused, or one that comes after a panic, is dropped.
    fn with<T>(&self, work: impl FnOnce(&mut App) -> T) -> Option<T> {
        let mut app = self.0.try_borrow_mut().ok()?;
        Some(work(&mut app))
    }

    fn on(&self, name: &str, work: fn(&mut App)) {
        let app = self.clone();
        dom::listen(&dom::window(), name, move |_: JsValue| {
            app.with(work);
        });
    }

    fn listen_to_page(&self) {
        let app = self.clone();
        input::listen(move |event| {
            app.with(|app| app.event(event));
        });
        for gesture in GESTURES {
            self.on(gesture, App::note_gesture);
        }
        self.on("pagehide", App::leave_page);
        self.on("popstate", App::follow_history);
        self.on("fullscreenchange", App::follow_fullscreen);
        // A hidden tab's timers are slowed, but its sockets are not.
        self.on(sockets::MESSAGE_EVENT, App::keep_up);

        let app = self.clone();
        let upkeep = Closure::<dyn Fn()>::new(move || {
            app.with(App::keep_up);
        });
        dom::window()
            .set_interval_with_callback_and_timeout_and_arguments_0(
                upkeep.into_js_value().unchecked_ref(),
                UPKEEP_MILLISECONDS,
            )
            .ok();
    }

    /// A canvas shows nothing to a test, so `inspectAfterglow()` tells what is on it.
    fn offer_inspection(&self) {
        let app = self.clone();
        let inspect = Closure::<dyn Fn() -> JsValue>::new(move || {
            let json = app.with(App::inspect).unwrap_or_default();
            js_sys::JSON::parse(&json.to_string()).unwrap_or_default()
        });
        js_sys::Reflect::set(
            &dom::window(),
            &"inspectAfterglow".into(),
            &inspect.into_js_value(),
        )
        .ok();
    }

    fn request_frame(self) {
        let callback = Closure::once_into_js(move |milliseconds: f64| {
            match self.with(|app| app.frame(milliseconds)) {
                Some(Ok(())) => self.request_frame(),
                Some(Err(lost)) => spawn_local(async move {
                    match lost.rebuild().await {
                        Ok(screen) => {
                            self.with(|app| app.set_screen(screen));
                            self.request_frame();
                        }
                        Err(error) => dom::show_failure(&error.to_string()),
                    }
                }),
                None => {}
            }
        });
        dom::window()
            .request_animation_frame(callback.unchecked_ref())
            .ok();
    }
}
