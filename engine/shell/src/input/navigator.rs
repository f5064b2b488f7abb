//! Events as the menus take them: one press a frame, held directions that repeat, and a pointer.

use std::collections::VecDeque;

use afterglow_core::host::{Button, Control, LONGEST_HOLD_STEP, MenuInput};
use afterglow_core::ui::{HOLD_SECONDS, Nav};
use afterglow_core::{Action, Vec2};

use super::event::{Event, MOUSE_LEFT, Phase, Slip};
use super::menu_bindings::{BACK, CONFIRM};
use super::source::Source;

/// The seconds before a held direction repeats, and between its repeats.
const REPEAT_DELAY: f32 = 0.38;
const REPEAT_INTERVAL: f32 = 0.08;
/// A finger that strays by more than this share of a target, or these pixels, is not tapping.
const SLOP_OF_TARGET: f32 = 0.25;
const LEAST_SLOP: f32 = 24.0;
/// A swipe goes sideways by this many times that.
const SWIPE_SLOPS: f32 = 3.0;

/// A press, and whose it was: a pad's, or that of one half of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct MenuPress {
    nav: Nav,
    source: Source,
}

impl MenuPress {
    /// `bound` is the action that the player has bound the control to, among those of the menus.
    fn of(source: Source, control: Control, bound: Option<Action>) -> Option<Self> {
        let bound = match bound {
            Some(CONFIRM) => Some(Nav::Confirm),
            Some(BACK) => Some(Nav::Back),
            _ => None,
        };
        let (nav, source) = match control {
            Control::Key(key) => key_meaning(key).or(bound.map(|nav| (nav, Source::Arrows)))?,
            Control::Button(button) => (bound.or(button_meaning(button))?, source),
        };
        Some(Self { nav, source })
    }
}

/// Whether the menus cannot do without a control, so that it is not to be bound to anything in them.
pub(crate) fn has_fixed_use(control: Control) -> bool {
    match control {
        Control::Key(key) => key_meaning(key).is_some() || control == MOUSE_LEFT,
        Control::Button(button) => button.is_direction(),
    }
}

fn key_meaning(key: &str) -> Option<(Nav, Source)> {
    Some(match key {
        "W" => (Nav::Up, Source::Wasd),
        "S" => (Nav::Down, Source::Wasd),
        "A" => (Nav::Left, Source::Wasd),
        "D" => (Nav::Right, Source::Wasd),
        "Space" => (Nav::Confirm, Source::Wasd),
        "Escape" => (Nav::Back, Source::Wasd),
        "Q" => (Nav::Previous, Source::Wasd),
        "E" | "Tab" => (Nav::Next, Source::Wasd),
        "Up" => (Nav::Up, Source::Arrows),
        "Down" => (Nav::Down, Source::Arrows),
        "Left" => (Nav::Left, Source::Arrows),
        "Right" => (Nav::Right, Source::Arrows),
        "Enter" | "NumpadEnter" => (Nav::Confirm, Source::Arrows),
        "Home" => (Nav::First, Source::Arrows),
        "End" => (Nav::Last, Source::Arrows),
        "PageUp" => (Nav::Previous, Source::Arrows),
        "PageDown" => (Nav::Next, Source::Arrows),
        _ => return None,
    })
}

fn button_meaning(button: Button) -> Option<Nav> {
    Some(match button {
        Button::Up | Button::StickUp => Nav::Up,
        Button::Down | Button::StickDown => Nav::Down,
        Button::Left | Button::StickLeft => Nav::Left,
        Button::Right | Button::StickRight => Nav::Right,
        // A pad that has never been set up has only such buttons.
        Button::Start | Button::Raw(_) => Nav::Confirm,
        Button::Select => Nav::Back,
        Button::LB => Nav::Previous,
        Button::RB => Nav::Next,
        _ => return None,
    })
}

#[derive(Clone, Copy, Debug)]
struct Repeat {
    press: MenuPress,
    seconds_to_wait: f32,
}

/// A press of confirm or back that has not been let go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MenuHold {
    pub nav: Nav,
    pub source: Source,
    pub seconds: f32,
    /// Whether this is the frame in which it has lasted long enough to count as a hold.
    pub has_just_completed: bool,
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: u64,
    landing: Vec2,
    latest: Vec2,
    has_strayed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Navigator {
    presses: VecDeque<MenuPress>,
    repeat: Option<Repeat>,
    pub holds: Vec<MenuHold>,
    input: MenuInput,
    mouse: Vec2,
    /// The rows that have been scrolled and not yet passed on.
    scroll: f32,
    finger: Option<Finger>,
    pub is_shift_down: bool,
    /// See [`UiFrame::least_target`](afterglow_core::host::UiFrame::least_target).
    pub least_target: f32,
}

impl Navigator {
    /// Takes in an event. Unless it is `for_menus`, it can only end what an earlier one began.
    pub fn event(&mut self, event: Event, bound: Option<Action>, for_menus: bool) {
        match event {
            Event::Pointer(at) => {
                self.mouse = at;
                self.input.pointer = Some(at);
                self.input.moved = true;
            }
            Event::Release {
                control: MOUSE_LEFT,
                ..
            } => self.input.dragging = false,
            Event::Release { source, control } => {
                let released = MenuPress::of(source, control, bound);
                self.repeat.take_if(|repeat| Some(repeat.press) == released);
                self.holds.retain(|hold| {
                    released
                        != Some(MenuPress {
                            nav: hold.nav,
                            source: hold.source,
                        })
                });
            }
            Event::Focus(_) | Event::PadLost(_) => {
                self.forget_held();
                self.input.dragging = false;
                self.finger = None;
            }
            Event::Touch { finger, phase, at } if for_menus || phase != Phase::Down => {
                self.touch(finger, phase, at)
            }
            _ if !for_menus => {}
            Event::Press {
                control: MOUSE_LEFT,
                ..
            } => {
                self.input.pointer = Some(self.mouse);
                self.input.clicked = true;
                self.input.dragging = true;
            }
            Event::Press {
                source,
                control,
                slip,
            } => {
                if let Some(mut press) = MenuPress::of(source, control, bound) {
                    if control == Control::Key("Tab") && self.is_shift_down {
                        press.nav = Nav::Previous;
                    }
                    self.press(press, slip);
                }
            }
            Event::Wheel(lines) => self.scroll += lines,

            _ => {}
        }
    }

    fn press(&mut self, press: MenuPress, slip: Slip) {
        // A bounce of the confirm button would otherwise go two screens deep.
        if slip == Slip::Bounce && matches!(press.nav, Nav::Confirm | Nav::Back) {
            return;
        }
        if matches!(press.nav, Nav::Confirm | Nav::Back) {
            self.holds.push(MenuHold {
                nav: press.nav,
                source: press.source,
                seconds: 0.0,
                has_just_completed: false,
            });
        }
        self.presses.push_back(press);
        self.input.pointer = None;
        self.repeat = None;
        if matches!(press.nav, Nav::Up | Nav::Down | Nav::Left | Nav::Right) {
            self.repeat = Some(Repeat {
                press,
                seconds_to_wait: REPEAT_DELAY,
            });
        }
    }

    /// The finger that landed last is the pointer.
    fn touch(&mut self, id: u64, phase: Phase, at: Vec2) {
        if phase == Phase::Down {
            self.finger = Some(Finger {
                id,
                landing: at,
                latest: at,
                has_strayed: false,
            });
        }
        let Some(finger) = self.finger.as_mut().filter(|finger| finger.id == id) else {
            return;
        };
        let slop = (SLOP_OF_TARGET * self.least_target).max(LEAST_SLOP);
        let travel = at - finger.landing;
        finger.has_strayed |= travel.length() > slop;
        if finger.has_strayed {
            self.input.drag += finger.latest.y - at.y;
        }
        finger.latest = at;
        self.input.pointer = Some(at);
        self.input.dragging = matches!(phase, Phase::Down | Phase::Moved);
        if phase == Phase::Up {
            self.input.clicked = !finger.has_strayed;
            if travel.x.abs() > (SWIPE_SLOPS * slop).max(travel.y.abs()) {
                self.input.swipe = Some(if travel.x < 0.0 {
                    Nav::Right
                } else {
                    Nav::Left
                });
            }
        }
        if !self.input.dragging {
            self.finger = None;
        }
    }

    /// Drops the presses that are waiting, and returns whether Back was among them.
    pub fn take_back(&mut self) -> bool {
        let has_back = self.presses.iter().any(|press| press.nav == Nav::Back);
        self.presses.clear();
        has_back || std::mem::take(&mut self.input.clicked)
    }

    /// What is still down neither repeats nor counts as held from now on.
    pub fn forget_held(&mut self) {
        self.repeat = None;
        self.holds.clear();
    }

    /// Counts a frame's length toward each hold.
    pub fn hold_for(&mut self, seconds: f32) {
        for hold in &mut self.holds {
            let was_complete = hold.seconds >= HOLD_SECONDS;
            hold.seconds += seconds.min(LONGEST_HOLD_STEP);
            hold.has_just_completed = !was_complete && hold.seconds >= HOLD_SECONDS;
        }
    }

    /// What the menus see in a frame of this length, and whose press it holds.
    pub fn take(&mut self, seconds: f32) -> (MenuInput, Option<Source>) {
        if let Some(repeat) = &mut self.repeat {
            repeat.seconds_to_wait -= seconds;
            if repeat.seconds_to_wait <= 0.0 && self.presses.is_empty() {
                repeat.seconds_to_wait = REPEAT_INTERVAL;
                self.presses.push_back(repeat.press);
            }
        }
        let press = self.presses.pop_front();
        let input = MenuInput {
            nav: press.map(|press| press.nav),
            scroll: self.scroll as i32,
            is_confirm_held: self.holds.iter().any(|hold| hold.nav == Nav::Confirm),
            ..self.input
        };
        self.input.moved = false;
        self.input.drag = 0.0;
        self.input.swipe = None;
        self.input.clicked = false;
        self.scroll = self.scroll.fract();
        (input, press.map(|press| press.source))
    }
}
