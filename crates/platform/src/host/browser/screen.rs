//! The page's canvas, which has one pixel for each real pixel of the display.

use pixelpond_geom::{Fixed, Rect, Size};

use super::page;
use crate::plane::{Layout, straighten};
use crate::{Backend, Control, Device, Plane, TouchButton, WindowSettings};

#[derive(Default)]
pub(crate) struct Screen {
    /// A plane with its alpha divided out, as a canvas wants it.
    straight: Vec<u8>,
    touch_buttons: Vec<TouchButton>,
}

impl Screen {
    pub fn open(settings: &WindowSettings) -> Self {
        let mut screen = Self::default();
        screen.set_title(&settings.title);
        screen.set_touch_buttons(&settings.touch_buttons);
        screen.set_fullscreen(settings.fullscreen);
        screen
    }

    pub fn show(&mut self, layout: Layout, planes: &[Plane<'_>]) {
        page::clear_picture();
        for (index, plane) in layout.place(planes).enumerate() {
            page::draw(index, straighten(plane.pixels, &mut self.straight), &plane);
        }
    }

    pub fn device(&self) -> Device {
        let [left, top, right, bottom, density, is_touched, has_fullscreen, prefers_calm] =
            page::device();
        Device {
            free_area: Rect::from_edges(left, top, right, bottom),
            density: Fixed::ratio(density, 256),
            is_touched: is_touched != 0,
            has_fullscreen: has_fullscreen != 0,
            prefers_calm: prefers_calm != 0,
        }
    }

    pub fn capture(&mut self, tab: bool, wheel: bool) {
        page::capture(tab.into(), wheel.into());
    }

    pub fn set_icon(&mut self, straight: &[u8], size: Size) {
        page::set_icon(straight, size);
    }

    pub fn size(&self) -> Size {
        Size::new(page::canvas_width(), page::canvas_height())
    }

    pub fn backend(&self) -> Backend {
        Backend::Canvas
    }

    pub fn is_fullscreen(&self) -> bool {
        page::is_fullscreen() != 0
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        page::set_fullscreen(fullscreen.into());
    }

    pub fn set_title(&mut self, title: &str) {
        page::set_title(title);
    }

    pub fn set_cursor_visible(&mut self, visible: bool) {
        page::set_cursor_visible(visible.into());
    }

    pub fn set_touch_buttons(&mut self, buttons: &[TouchButton]) {
        if self.touch_buttons == buttons {
            return;
        }
        self.touch_buttons = buttons.to_vec();
        for button in buttons {
            let index = Control::all().take_while(|&control| control != button.control).count();
            page::add_touch_button(&button.label, index);
        }
        page::show_touch_buttons();
    }
}
