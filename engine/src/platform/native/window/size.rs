//! The size that a window opens at. All sizes here are before the screen's scale is applied.

use afterglow_shell::WindowShape;
use glam::{UVec2, Vec2};

const USUAL_SIZE: [u32; 2] = [1280, 720];
/// A window that was left smaller than this would be hard to find.
const LEAST_SIZE: UVec2 = UVec2::new(320, 240);
/// The share of the screen that a window may take. The rest is for its frame and the desktop's bars.
const MOST_OF_SCREEN: Vec2 = Vec2::new(0.96, 0.88);

/// The window as it was left, or else the usual one, made small enough for the screen.
pub(super) fn fit(left_as: Option<WindowShape>, screen: Option<[u32; 2]>) -> WindowShape {
    let shape = left_as.unwrap_or(WindowShape {
        size: USUAL_SIZE,
        maximised: false,
    });
    let wanted = UVec2::from(shape.size).max(LEAST_SIZE).as_vec2();
    // Some virtual displays report no size.
    let screen = screen
        .map(UVec2::from)
        .filter(|screen| screen.min_element() > 0);
    let room = screen.map_or(Vec2::from(USUAL_SIZE.map(|side| side as f32)), |screen| {
        screen.as_vec2() * MOST_OF_SCREEN
    });
    let scale = (room / wanted).min_element().min(1.0);
    WindowShape {
        size: (wanted * scale).round().as_uvec2().max(UVec2::ONE).into(),
        ..shape
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(left_at: Option<[u32; 2]>, screen: [u32; 2]) -> [u32; 2] {
        fit(
            left_at.map(|size| WindowShape {
                size,
                maximised: false,
            }),
            Some(screen),
        )
        .size
    }

    #[test]
    fn a_window_keeps_its_shape_and_fits_any_screen() {
        assert_eq!(size(None, [1920, 1080]), [1280, 720]);
        assert_eq!(size(None, [960, 540]), [845, 475]);
        assert_eq!(size(None, [800, 1280]), [768, 432]);
        assert_eq!(size(None, [0, 0]), [1280, 720]);
        assert_eq!(size(Some([600, 900]), [1920, 1080]), [600, 900]);
        assert_eq!(size(Some([3000, 2000]), [1366, 768]), [1014, 676]);
        assert_eq!(size(Some([0, 1]), [1920, 1080]), [320, 240]);
    }
}
