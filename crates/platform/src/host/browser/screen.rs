//! The page's canvas, which has one pixel for each real pixel of the display.

use pixelpond_geom::{Rect, Size};

use super::page;
use crate::plane::Layout;
use crate::{Backend, Control, Plane, TouchButton, WindowSettings};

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
        let Rect { x, y, w, h } = layout.picture;
        page::begin_picture(x, y, w, h);
        for (index, plane) in layout.place(planes).enumerate() {
            page::draw(
                index,
                straighten(plane.pixels, &mut self.straight),
                plane.size,
                plane.whole,
            );
        }
        page::end_picture();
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
        // Making the buttons anew would let go of them under the player's fingers.
        if self.touch_buttons == buttons {
            return;
        }
        self.touch_buttons = buttons.to_vec();
        page::clear_touch_buttons();
        for button in buttons {
            let index = Control::all().take_while(|&control| control != button.control).count();
            page::add_touch_button(&button.label, index);
        }
    }
}

fn straighten<'a>(premultiplied: &'a [u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let translucent = |pixel: &[u8; 4]| (1..255).contains(&pixel[3]);
    // A fold has no early exit, so it is vectorised.
    if !premultiplied.as_chunks().0.iter().fold(false, |any, pixel| any | translucent(pixel)) {
        return premultiplied;
    }
    scratch.clear();
    scratch.extend_from_slice(premultiplied);
    for pixel in scratch.as_chunks_mut().0.iter_mut().filter(|pixel| translucent(pixel)) {
        let alpha = u32::from(pixel[3]);
        for channel in &mut pixel[..3] {
            *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
    scratch
}
