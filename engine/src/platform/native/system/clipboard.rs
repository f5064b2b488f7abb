//! The desktop's clipboard, on a thread of its own: the program that holds the text may be slow.

use std::cell::OnceCell;
use std::sync::mpsc::{self, Receiver, Sender};

use afterglow_shell::{Clipboard, ClipboardNews};

enum Order {
    Copy(String),
    Paste,
}

/// The thread starts when it is first needed.
#[derive(Default)]
pub(crate) struct DesktopClipboard(OnceCell<(Sender<Order>, Receiver<ClipboardNews>)>);

fn carry_out(
    clipboard: &mut Option<arboard::Clipboard>,
    order: Order,
) -> Result<ClipboardNews, arboard::Error> {
    // On Linux, what was copied is there only for as long as this is kept.
    let clipboard = match clipboard {
        Some(clipboard) => clipboard,
        None => clipboard.insert(arboard::Clipboard::new()?),
    };
    match order {
        Order::Copy(text) => clipboard.set_text(text).map(|()| ClipboardNews::Copied),
        Order::Paste => clipboard.get_text().map(ClipboardNews::Pasted),
    }
}

fn describe(error: arboard::Error) -> ClipboardNews {
    ClipboardNews::Failed(match error {
        arboard::Error::ContentNotAvailable => "The clipboard has no text".into(),
        other => format!("The clipboard cannot be used: {other}"),
    })
}

impl DesktopClipboard {
    fn order(&self, order: Order) {
        let (orders, _) = self.0.get_or_init(|| {
            let (orders, inbox) = mpsc::channel();
            let (outbox, news) = mpsc::channel();
            std::thread::spawn(move || {
                let mut clipboard = None;
                for order in inbox {
                    outbox
                        .send(carry_out(&mut clipboard, order).unwrap_or_else(describe))
                        .ok();
                }
            });
            (orders, news)
        });
        orders.send(order).ok();
    }
}

impl Clipboard for DesktopClipboard {
    fn copy(&self, text: String) {
        self.order(Order::Copy(text));
    }

    fn paste(&self) {
        self.order(Order::Paste);
    }

    fn take_news(&self) -> Option<ClipboardNews> {
        self.0.get()?.1.try_recv().ok()
    }
}
