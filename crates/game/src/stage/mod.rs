//! The view state: all that is seen of a game and decides nothing in it.

mod atlas;
mod backdrop;
mod cast;
mod dress;
mod effects;
mod follow;
mod glide;
mod hud;
mod look;
pub(crate) mod palette;
mod panels;
mod wardrobe;

use pixelpond_geom::{Fixed, Rect, Size};
use pixelpond_level::Level;
use pixelpond_render::{
    Blend, Camera, Color, Content, Frame, Image, Particles, Planes, Scene, View, Waves,
};

use self::cast::Pose;
use self::follow::Follower;
use self::glide::{Glide, Subject};
use self::hud::Hud;
pub use self::look::{Fit, Look};
use self::wardrobe::Wardrobe;
use crate::{Event, Rules};

/// How much of a thing in water shows through the reflection.
const SUNKEN: Color = Color::WHITE.with_alpha(130);

/// A level's scene with a camera, particles and a HUD, for any [`Rules`] to draw into.
///
/// Call [`snap`](Self::snap) once, [`tick`](Self::tick) after each step, and one of the `render`
/// methods for each picture. Drawing changes nothing that a later picture depends on, so a run may
/// draw as few of its ticks as it likes. A frame allocates nothing once warm.
///
/// ```
/// use pixelpond_game::{Controls, Platformer, Rules, Stage};
/// use pixelpond_level::Level;
/// use pixelpond_render::Frame;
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
    /// A level with no art is dressed when it is first drawn, since a replay needs only the camera.
    undressed: bool,
    /// The size of view that the sky is fitted to, and how many layers it is.
    sky: Option<(Size, usize)>,
    follower: Follower,
    particles: Particles,
    pose: Pose,
    wardrobe: Wardrobe,
    hud: Hud,
    glide: Glide,
    /// Which of this frame's sprites the camera follows.
    followed: Vec<usize>,
    white: Image,
}

impl Stage {
    /// A stage that shows `level`. One with no art of its own is dressed in the game's style.
    pub fn new(level: &Level) -> Self {
        let mut scene = level.scene().clone();
        if scene.background == Color::CLEAR {
            scene.background = palette::NAVY;
        }
        let mut follower = Follower::new(level);
        follower.camera.snap(level.spawn());
        Self {
            level: level.clone(),
            scene,
            undressed: !level.has_art(),
            sky: None,
            follower,
            particles: Particles::default(),
            pose: Pose::default(),
            wardrobe: Wardrobe::new(level),
            hud: Hud::new(level.view_size()),
            glide: Glide::default(),
            followed: Vec::with_capacity(8),
            white: Image::from_fn(1, 1, |_, _| Color::WHITE)
                .expect("one pixel is within the limit"),
        }
    }

    /// Shows an edited `level` in place of the old one. The clock and the buttons' names stay, and
    /// so does the camera unless the view's size has changed.
    pub fn reload(&mut self, level: &Level) {
        let old = std::mem::replace(self, Self::new(level));
        (self.scene.tick, self.pose) = (old.scene.tick, old.pose);
        self.hud.key_names = old.hud.key_names;
        self.follower.take_over(old.follower);
    }

    /// Says what the player presses for each button, so that `{jump}` in a
    /// [bubble](Self::bubble) reads `Space`, say. Until then it reads `jump`.
    pub fn set_key_names(&mut self, names: &[(impl AsRef<str>, impl AsRef<str>)]) {
        let owned = names.iter().map(|(button, key)| (button.as_ref().into(), key.as_ref().into()));
        self.hud.key_names = owned.collect();
    }

    /// Cuts to `game` as it is at `tick`: at the start, after a reload, or after a jump in time.
    /// The camera goes to its target at once, and particles and waves are gone.
    pub fn snap<R: Rules>(&mut self, game: &R, tick: u64) {
        if self.hud.key_names.is_empty() {
            let plain = R::buttons().into_iter().map(|button| (button.name(), button.name()));
            self.set_key_names(&plain.collect::<Vec<_>>());
        }
        self.follower.snap(&game.status());
        // A fresh pool also starts its random numbers again, so that a replay looks the same.
        self.particles = Particles::default();
        self.set_clock(game, tick);
    }

    /// As [`snap`](Self::snap), but the camera eases after its target: for each step of a rewind.
    pub fn rewind(&mut self, game: &impl Rules, tick: u64) {
        self.follower.follow(&game.status());
        self.set_clock(game, tick);
    }

    fn set_clock(&mut self, game: &impl Rules, tick: u64) {
        (self.scene.tick, self.scene.waves) = (tick, Waves::default());
        self.pose.restart(&game.status(), tick);
        self.particles.clear();
        self.glide.forget();
    }

    /// Moves on by one tick. `game` has just stepped, and `events` are that step's.
    pub fn tick(&mut self, game: &impl Rules, events: &[Event]) {
        let status = game.status();
        self.scene.tick += 1;
        self.pose.note(&status, self.scene.tick);
        self.follower.follow(&status);
        self.particles.step();
        for event in events {
            game.show(event, self);
        }
    }

    /// Draws what the camera sees, with the HUD. The frame takes the view's size.
    pub fn render(&mut self, game: &impl Rules, frame: &mut Frame) {
        self.compose(game, self.view().rect());
        self.scene.draw(self.view(), frame);
        self.paint_hud(frame);
    }

    /// Draws any rectangle of the world, with no HUD. With [`Content::World`] the picture is that
    /// part of any larger one, wherever the camera is.
    pub fn render_area(
        &mut self,
        game: &impl Rules,
        area: Rect,
        content: Content,
        frame: &mut Frame,
    ) {
        self.compose(game, area);
        self.scene.draw_only(content, area, frame);
        if content != Content::World {
            self.hud.paint_labels(area.into(), frame);
        }
    }

    /// Draws for a window: the world as `planes` that slide by fractions of a pixel, and `hud` to lay
    /// over them. `between` runs from 0, at the tick before the last, to 1, at the last.
    pub fn render_planes(
        &mut self,
        game: &impl Rules,
        between: Fixed,
        planes: &mut Planes,
        hud: &mut Frame,
    ) {
        self.compose(game, self.view().rect());
        let Follower { camera, subject, .. } = &self.follower;
        let subject = Subject {
            position: subject.position(),
            sprites: &self.followed,
            subpixel: camera.target_subpixel(between),
        };
        let (tick, fastest) = (self.scene.tick, self.level.tile_size().h / 2);
        self.glide.apply(self.scene.sprites_mut(), &subject, tick, between, fastest);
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
        if std::mem::take(&mut self.undressed) {
            dress::dress(&mut self.scene, &self.level);
            self.fit_sky(self.level.view_size());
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

    /// Fills the scene for one frame that shows `area`.
    fn compose(&mut self, game: &impl Rules, area: Rect) {
        let shown = area.size();
        self.scene_mut().clear_sprites();
        if self.sky.is_some_and(|(fitted, _)| fitted != shown) {
            self.fit_sky(shown);
        }
        self.hud.clear();
        self.followed.clear();
        game.draw(self);
        self.show_through_water(area);
        self.particles.add_to(&mut self.scene);
        // All of them, since water may mirror a hole that is far out of view.
        let everywhere = self.level.terrain().bounds();
        for hole in game.terrain().into_iter().flat_map(|terrain| terrain.holes(everywhere)) {
            match hole.mask {
                Some(mask) => self.scene.hole(mask.at(hole.rect.x, hole.rect.y)),
                None => self.scene.hole_rect(hole.rect),
            }
        }
    }

    /// A strong reflection would hide a swimmer, so what is in water is drawn again, faintly, over it.
    fn show_through_water(&mut self, area: Rect) {
        for index in 0..self.scene.sprites_mut().len() {
            let sprite = &self.scene.sprites_mut()[index];
            let (bounds, z) = (sprite.bounds(), sprite.z);
            if sprite.blend != Blend::Normal || !bounds.overlaps(area) {
                continue;
            }
            let mut pools = self.scene.reflectors().iter().filter(|it| it.waves && it.z >= z);
            let Some(pool) = pools.find(|pool| pool.rect.overlaps(bounds)) else { continue };
            let over = pool.z.saturating_add(1);
            let mut copy = self.scene.sprites_mut()[index].clone();
            (copy.z, copy.reflects, copy.tint) = (over, false, copy.tint.tinted(SUNKEN));
            if self.followed.contains(&index) {
                self.followed.push(self.scene.sprites_mut().len());
            }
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
