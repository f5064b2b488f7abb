//! Asks the system what each key types. winit tells that only as a key is pressed.

/// A function from a key's scancode to its letter. Wayland desktops answer through XWayland.
#[cfg(target_os = "linux")]
pub(crate) fn keyboard_layout() -> Option<impl Fn(u32) -> Option<char>> {
    use x11rb::protocol::xproto::ConnectionExt;
    // X11 numbers the keys as the kernel does, but from this.
    const FIRST_KEYCODE: u8 = 8;

    let (connection, _) = x11rb::connect(None).ok()?;
    let request = connection.get_keyboard_mapping(FIRST_KEYCODE, u8::MAX - FIRST_KEYCODE);
    let mapping = request.ok()?.reply().ok()?;
    Some(move |scancode| {
        let unshifted = mapping
            .keysyms
            .get(scancode as usize * usize::from(mapping.keysyms_per_keycode))?;
        xkeysym::Keysym::new(*unshifted).key_char()
    })
}

/// A function from a key's scancode to its letter.
#[cfg(windows)]
#[expect(unsafe_code, reason = "only the system's own API knows the layout")]
pub(crate) fn keyboard_layout() -> Option<impl Fn(u32) -> Option<char>> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK_EX, MapVirtualKeyW,
    };

    Some(|scancode| {
        // SAFETY: it takes no pointer, and answers 0 for a code that it does not know.
        let letter = unsafe {
            MapVirtualKeyW(
                MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK_EX),
                MAPVK_VK_TO_CHAR,
            )
        };
        // The top bit marks a dead key.
        char::from_u32(letter & 0xffff)?.to_lowercase().next()
    })
}

/// Here each key's letter is learned at its first press.
#[cfg(not(any(target_os = "linux", windows)))]
pub(crate) fn keyboard_layout() -> Option<fn(u32) -> Option<char>> {
    None
}
