//! The view state: all that is seen of a game and decides nothing in it.

mod atlas;
mod backdrop;
mod dialogue;
mod draw_list;
mod dress;
mod effects;
mod follow;
mod hud;
mod interpolation;
mod lights;
mod look;
mod panels;
mod registry;
mod silhouettes;

use pixelpond_geom::{Fixed, Rect, Size};
use pixelpond_level::{Language, Level};
use pixelpond_physics::Terrain;
use pixelpond_render::{
    Blend, Camera, Color, Content, Frame, Image, Particles, Planes, Scene, View, Waves,
};

pub use self::dialogue::Dialogue;
use self::draw_list::HeroAnimation;
use self::follow::Follower;
use self::hud::Hud;
use self::interpolation::{Interpolation, Subject};
use self::lights::Lights;
pub use self::look::{Fit, Look};
use self::registry::Registry;
use self::silhouettes::Silhouettes;
use crate::{Status, palette};

/// How much of a thing in water shows through the reflection.
const SUNKEN: Color = Color::WHITE.with_alpha(200);

/// A level's scene with a camera, particles and a HUD, for any [`Rules`](crate::Rules) to draw into.
///
/// Call [`snap`](Self::snap) once, [`tick`](Self::tick) after each step, and one of the `render`
/// methods for each picture. Drawing changes nothing that a later picture depends on, so a run may
/// draw as few of its ticks as it likes. A frame allocates nothing once warm.
///
/// ```
/// use pixelpond_level::Level;
/// use pixelpond_platformer::Platformer;
/// use pixelpond_render::Frame;
/// use pixelpond_rules::{Controls, Rules, Stage};
///
/// let level = Level::from_text("P      E\n##~~~~##\n########")?;
/// let (mut game, mut stage) = (Platformer::start(&level), Stage::new(&level));
/// let (mut events, mut frame) = (Vec::new(), Frame::new(0, 0));
/// stage.snap(&game, 0);
/// for _ in 0..30 {
///     events.clear();
///     game.step(&[Controls::default()], &mut events);
///     stage.tick(&game, &events);
/// }
/// stage.render(&game, &mut frame);
/// assert_eq!(frame.size(), level.view_size());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stage {
    level: Level,
    scene: Scene,
    /// What its art lacks is added when it is first drawn, since a replay needs only the camera.
    undressed: bool,
    /// The size of view that the sky is fitted to, and how many layers it is.
    sky: Option<(Size, usize)>,
    follower: Follower,
    particles: Particles,
    hero: HeroAnimation,
    registry: Registry,
    hud: Hud,
    lights: Lights,
    interpolation: Interpolation,
    silhouettes: Silhouettes,
    /// Which of this frame's sprites the camera follows.
    followed: Vec<usize>,
    white: Image,
    is_calm: bool,
}

impl Stage {
    /// A stage that shows `level`. One with no art of its own is dressed in the game's style.
    pub fn new(level: &Level) -> Self {
        let mut scene = level.scene().clone();
        if scene.background == Color::CLEAR {
            scene.background = palette::NAVY;
        }
        scene.lighting = level.lighting(level.terrain());
        let lights = Lights::new(level, scene.lighting.ambient);
        let mut follower = Follower::new(level);
        follower.camera.snap(level.spawn());
        Self {
            level: level.clone(),
            scene,
            undressed: true,
            sky: None,
            follower,
            particles: Particles::default(),
            hero: HeroAnimation::default(),
            registry: Registry::new(level),
            hud: Hud::new(level),
            lights,
            interpolation: Interpolation::default(),
            silhouettes: Silhouettes::default(),
            followed: Vec::with_capacity(8),
            white: Image::from_fn(1, 1, |_, _| Color::WHITE)
                .expect("one pixel is within the limit"),
            is_calm: false,
        }
    }

    /// Shows an edited `level` in place of the old one. The clock, the language and the buttons' names stay, and
    /// so does the camera unless the view's size has changed.
    pub fn reload(&mut self, level: &Level) {
        let old = std::mem::replace(self, Self::new(level));
        (self.scene.tick, self.hero, self.is_calm) = (old.scene.tick, old.hero, old.is_calm);
        self.set_language(old.hud.language.code());
        self.hud.key_names = old.hud.key_names;
        self.follower.take_over(old.follower);
    }

    /// Says what the player presses for each button, so that `{jump}` in a
    /// [bubble](Self::bubble) reads `Space`, say. Until then it reads `jump`.
    pub fn set_key_names(&mut self, names: &[(impl AsRef<str>, impl AsRef<str>)]) {
        let owned = names.iter().map(|(button, key)| (button.as_ref().into(), key.as_ref().into()));
        self.hud.key_names = owned.collect();
    }

    /// Has text shown in the project's language of this code, or else in its default one.
    pub fn set_language(&mut self, code: &str) {
        self.hud.language = self.level.settings().language(code);
    }

    /// What labels, bubbles and the HUD are translated into.
    pub fn language(&self) -> &Language {
        &self.hud.language
    }

    /// For a player who wants less motion: nothing shakes or flashes, and lights burn steadily.
    pub fn set_calm(&mut self, is_calm: bool) {
        self.is_calm = is_calm;
    }

    /// Whether the rules, too, should draw nothing that blinks.
    pub fn is_calm(&self) -> bool {
        self.is_calm
    }

    pub(crate) fn has_key_names(&self) -> bool {
        !self.hud.key_names.is_empty()
    }

    pub(crate) fn cut_to(&mut self, status: &Status, tick: u64) {
        self.follower.snap(status);
        // A fresh pool also starts its random numbers again, so that a replay looks the same.
        self.particles = Particles::default();
        self.set_clock(status, tick);
    }

    pub(crate) fn ease_to(&mut self, status: &Status, tick: u64) {
        self.follower.follow(status);
        self.set_clock(status, tick);
    }

    fn set_clock(&mut self, status: &Status, tick: u64) {
        (self.scene.tick, self.scene.waves) = (tick, Waves::default());
        self.ease_darkness(status, u8::MAX);
        self.hero.restart(status, tick);
        self.particles.clear();
        self.interpolation.forget();
    }

    pub(crate) fn advance(&mut self, status: &Status) {
        self.scene.tick += 1;
        self.hero.note(status, self.scene.tick);
        self.follower.follow(status);
        self.ease_darkness(status, lights::EASING);
        self.particles.step();
    }

    pub(crate) fn paint_view(&mut self, frame: &mut Frame) {
        self.scene.draw(self.view(), frame);
        self.paint_hud(frame);
    }

    pub(crate) fn paint_area(&mut self, area: Rect, content: Content, frame: &mut Frame) {
        self.scene.draw_only(content, area, frame);
        if content != Content::World {
            self.hud.paint_labels(area.into(), frame);
        }
    }

    pub(crate) fn paint_planes(&mut self, between: Fixed, planes: &mut Planes, hud: &mut Frame) {
        let Follower { camera, subject, .. } = &self.follower;
        let subject = Subject {
            position: subject.position(),
            sprites: &self.followed,
            subpixel: camera.target_subpixel(between),
        };
        let (tick, tile) = (self.scene.tick, self.level.tile_size().h);
        self.interpolation.apply(self.scene.sprites_mut(), &subject, tick, between, tile);
        let view = camera.view_between(between);
        self.scene.draw_planes(view, planes);
        if hud.size() != view.size {
            *hud = Frame::new(view.size.w, view.size.h);
        }
        hud.clear(Color::CLEAR);
        self.paint_hud(hud);
    }

    /// What the camera shows now.
    pub fn view(&self) -> View {
        self.follower.camera.view()
    }

    /// The camera, to zoom it or to change how it follows.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.follower.camera
    }

    /// The scene. Its sprites, blocks and holes are cleared before each frame, and its layers and
    /// reflectors last. Sprites are drawn at [`Level::HERO_Z`], later ones over earlier ones.
    pub fn scene_mut(&mut self) -> &mut Scene {
        match std::mem::take(&mut self.undressed) {
            true if self.level.has_art() => dress::mark_unseen(&mut self.scene, &self.level),
            true => {
                dress::dress(&mut self.scene, &self.level);
                self.fit_sky(self.level.view_size());
            }
            false => {}
        }
        &mut self.scene
    }

    /// The level that it shows.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The ticks played, which is the time that animations and water show.
    pub fn now(&self) -> u64 {
        self.scene.tick
    }

    /// The level's tiles over 16-pixel ones.
    fn scale(&self) -> Fixed {
        Fixed::ratio(self.level.tile_size().h.max(1), 16)
    }

    /// Empties the scene for one frame that shows `area`.
    pub(crate) fn begin_frame(&mut self, area: Rect) {
        let shown = area.size();
        self.scene_mut().clear_sprites();
        if self.sky.is_some_and(|(fitted, _)| fitted != shown) {
            self.fit_sky(shown);
        }
        self.hud.clear();
        self.lights.begin_frame();
        self.followed.clear();
        self.interpolation.begin_frame();
    }

    /// Adds what goes with all that the rules have drawn.
    pub(crate) fn end_frame(&mut self, area: Rect, terrain: Option<&Terrain>) {
        self.end_actor();
        self.show_through_water(area);
        self.particles.add_to(&mut self.scene);
        // All of them, since water may mirror a hole that is far out of view.
        let everywhere = self.level.terrain().bounds();
        for hole in terrain.into_iter().flat_map(|terrain| terrain.holes(everywhere)) {
            match hole.mask {
                Some(mask) => self.scene.hole(mask.at(hole.rect.x, hole.rect.y)),
                None => self.scene.hole_rect(hole.rect),
            }
        }
    }

    /// A strong reflection would hide a swimmer, so what is in water is drawn again over it.
    fn show_through_water(&mut self, area: Rect) {
        for index in 0..self.scene.sprites_mut().len() {
            let sprite = &self.scene.sprites_mut()[index];
            let (bounds, z) = (sprite.bounds(), sprite.z);
            if sprite.blend != Blend::Normal || !bounds.overlaps(area) {
                continue;
            }
            let mut pools = self.scene.reflectors().iter().filter(|it| it.waves && it.z >= z);
            let Some(pool) = pools.find(|pool| pool.rect.overlaps(bounds)) else { continue };
            let (over, under_foam) = (pool.z.saturating_add(1), pool.rect.y.saturating_add(2));
            let mut copy = self.scene.sprites_mut()[index].clone();
            (copy.z, copy.reflects, copy.tint) = (over, false, copy.tint.tinted(SUNKEN));
            copy.hidden_rows = under_foam.saturating_sub(bounds.y).clamp(0, u16::MAX.into()) as u16;
            if self.followed.contains(&index) {
                self.followed.push(self.scene.sprites_mut().len());
            }
            self.interpolation.note_copy(index, self.scene.sprites_mut().len());
            self.scene.add_sprite(copy);
        }
    }

    /// The sky is the first layers, and always as many, so that the indices of the others hold.
    fn fit_sky(&mut self, shown: Size) {
        let (layers, old) = (backdrop::layers(shown), self.sky.map_or(0, |(_, count)| count));
        self.sky = Some((shown, layers.len()));
        let all = self.scene.layers_mut();
        all.splice(..old.min(all.len()), layers);
    }

    fn paint_hud(&self, frame: &mut Frame) {
        self.hud.paint_labels(self.view(), frame);
        self.hud.paint_marks(self.scene.tick, frame);
    }
}
