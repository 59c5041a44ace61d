//! Joins a [`Player`] to a real window and real speakers.

use std::cell::Cell;
use std::rc::Rc;

use super::PlayError;
use super::icon::draw_icon;
use super::picture::Picture;
use super::player::{Beat, Player};
use super::tools::FrameTime;
use crate::game::Rules;
use crate::platform::{self, Audio, Key, Plane, Window, WindowSettings, now, web};

pub fn open<R: Rules>(mut player: Player<R>) -> Result<(), PlayError> {
    let settings = WindowSettings {
        title: player.window_title(),
        size: player.run.stage.view().size,
        ..WindowSettings::default()
    };
    let (mut picture, mut audio) = (Picture::new(), None);
    let failure = Rc::new(Cell::new(None));
    let last_words = Rc::clone(&failure);
    platform::run(settings, move |window| {
        // Not before the first frame, so that a run with no display leaves the device alone.
        let audio = audio.get_or_insert_with(|| {
            let icon = draw_icon(player.run.level(), 64);
            window.set_icon(Plane::new(icon.pixels(), icon.size()));
            Audio::open()
        });
        frame(&mut player, &mut picture, window);
        let music = player.run.now.game.rules().music().filter(|_| !player.shell.is_on_title());
        player.jukebox.flush(&player.loaded.soundtrack, music, player.preferences.muted, audio);
        if window.is_closing() {
            last_words.set(player.close().err());
        }
    })?;
    failure.take().map_or(Ok(()), |error| Err(error.into()))
}

fn frame<R: Rules>(player: &mut Player<R>, picture: &mut Picture, window: &mut Window) {
    let (began, elapsed, input) = (now(), window.elapsed(), window.input());
    let alt = input.held(Key::LeftAlt) || input.held(Key::RightAlt);
    let swaps_screen = input.pressed(Key::F11) || (alt && input.pressed(Key::Enter));
    let beat = Beat {
        elapsed,
        // The Enter of Alt+Enter is not for a menu.
        input: if swaps_screen { Default::default() } else { input },
        mouse: input.mouse(),
        tap: window.tap(),
        swipe: window.swipe().y,
        lost_focus: window.lost_focus(),
        focused: window.is_focused(),
    };
    player.notice_screen(window.device(), window.keycaps());
    web::chosen_file().into_iter().for_each(|file| player.offer_import(file));
    player.update(&beat, || window.tick_input());
    window.set_scaling(player.scaling());
    let stepped = now();
    picture.draw(player, window.picture_size());
    if let Some(tools) = &mut player.tools {
        let [step, draw] = [stepped.saturating_sub(began), now().saturating_sub(stepped)];
        tools.times.push(FrameTime { whole: elapsed, step, draw });
    }
    picture.show(|view, planes| window.show(view, planes));

    if !player.takes_controls() {
        window.forget_taps();
    }
    let (tab, wheel) = player.captures();
    window.capture(tab, wheel);
    let wishes = std::mem::take(&mut player.wishes);
    if wishes.swap_screen || swaps_screen {
        window.set_fullscreen(!window.is_fullscreen());
    }
    if wishes.relabel {
        window.set_title(&player.window_title());
        window.set_touch_buttons(&player.touch_buttons());
        window.set_cursor_visible(player.needs_cursor());
    }
    if wishes.quit {
        window.close();
    }
}
