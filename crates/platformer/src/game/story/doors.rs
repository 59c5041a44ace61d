//! Leaving by an exit or a door, and coming out at the other end.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Kind, Object};
use pixelpond_rules::{Departure, Event};

use crate::game::{Class, Life, Platformer};
use crate::pool::ActorState;

impl Platformer {
    /// Goes through a door to `level`, and comes out at the object called `door` or else at the
    /// start. With no level, or with this one, that is a teleport. A dying hero who has a life
    /// left wakes up there.
    pub fn travel(&mut self, level: Option<&str>, door: Option<&str>, events: &mut Vec<Event>) {
        if self.life == Life::Dying && !self.is_out_of_lives() {
            self.respawn();
        }
        let layout = self.layout.clone();
        let own = &layout.level;
        match (level, door) {
            _ if !self.is_alive() => return,
            (_, Some(door)) if level.is_none_or(|name| own.has_room(name)) => {
                match own.arrival(level, door) {
                    Ok(object) => {
                        let (feet, left) =
                            (self.standing_room(object), own.room_at(self.hero.center()));
                        self.hero.teleport(feet);
                        self.note_doorways();
                        // A door to a joined level counts as one to any other.
                        if self.story.is_some() && own.room_at(self.hero.center()) != left {
                            (self.story_mut().arrival, self.checkpoint) =
                                (Some((object.id, feet)), None);
                            events.push(Event::new(Event::SAVE, self.hero.center()));
                        }
                    }
                    Err(error) => return self.layout.fail(error),
                }
            }
            _ => {
                let level = level.unwrap_or(own.name()).to_owned();
                self.story_mut().bound_for = Some((level, door.map(str::to_owned)));
                self.finish(None);
            }
        }
        events.push(Event::new(Event::DOOR, self.hero.center()));
    }

    pub(crate) fn leave_by(&mut self, slot: usize, events: &mut Vec<Event>) {
        let (layout, exit) = (self.layout.clone(), &self.actors[slot]);
        let exit = (exit.class, exit.rect());
        match layout.way(&layout.classes[exit.0 as usize]) {
            (_, None) => self.win_at(Some(exit), events),
            (level, door) if level.is_none_or(|name| layout.level.has_room(name)) => {
                self.travel(level, door, events)
            }
            // It ends as an exit does, which is all that a single level and its recordings know.
            _ if !matches!(self.life, Life::Won { .. }) => {
                events.push(Event::new(Event::DOOR, self.hero.center()));
                self.finish(Some(exit));
            }
            _ => {}
        }
    }

    /// The level and the door that the hero has left for, if at all.
    pub(crate) fn way_out(&self) -> Option<(Option<&str>, Option<&str>)> {
        let Life::Won { exit } = self.life else { return None };
        let class: Option<&Class> = exit.map(|(class, _)| &self.layout.classes[class as usize]);
        let asked =
            self.story().bound_for.as_ref().map(|(level, door)| (Some(&**level), door.as_deref()));
        Some(asked.or(class.map(|class| self.layout.way(class))).unwrap_or_default())
    }

    pub(crate) fn is_in_doorway(&self) -> bool {
        self.story().bound_for.is_some() || self.way_out().is_some_and(|(_, door)| door.is_some())
    }

    /// What has been said is read first.
    #[inline]
    pub(crate) fn bound_for(&self) -> Option<Departure> {
        if self.is_over() {
            return Some(Departure::LastSave);
        }
        let (level, door) = self.way_out().filter(|_| self.pages_left() == 0)?;
        Some(match level.map(str::to_owned) {
            Some(level) if self.is_in_doorway() => Departure::Door(level, door.map(str::to_owned)),
            level => Departure::Exit(level),
        })
    }

    /// The feet of a hero who comes out at `object`, clear of the ground.
    pub(super) fn standing_room(&self, object: &Object) -> Point {
        let (mut body, terrain) = (self.hero.body().clone(), &self.world.terrain);
        let mut rect = Rect::standing_on(object.rect.bottom_center(), body.size());
        if let Some((left, right)) = terrain.side_walls() {
            rect.x = rect.x.min(right - rect.w).max(left);
        }
        body.teleport(rect.position());
        body.escape(terrain, 2 * self.layout.tile.max(rect.h));
        body.rect().bottom_center()
    }

    /// Notes the exits that the hero has just come out in.
    pub(crate) fn note_doorways(&mut self) {
        let is_doorway = |exit: &&ActorState| exit.rect().overlaps(self.hero.rect());
        let doorways =
            self.actors.of_kind(Kind::Exit).filter(is_doorway).map(|exit| exit.id).collect();
        self.story_mut().doorways = doorways;
    }

    /// The same for a hero who has spawned. Any other exit at the start has rules of its own.
    pub(crate) fn note_doors_at_spawn(&mut self) {
        if self.story.is_some() {
            self.note_doorways();
            let mut doorways = std::mem::take(&mut self.story_mut().doorways);
            let is_door = |exit: &ActorState| self.layout.way(self.layout.class(exit)).1.is_some();
            doorways.retain(|exit| {
                self.story().arrival.is_some() || is_door(&self.actors[exit.slot()])
            });
            self.story_mut().doorways = doorways;
        }
    }

    /// Whether the hero has come out in this exit, and is yet to leave it.
    pub(crate) fn has_come_by(&self, exit: &ActorState) -> bool {
        self.story().doorways.contains(&exit.id)
    }

    #[inline]
    pub(crate) fn forget_doorways_left(&mut self) {
        let is_left =
            |&id: &_| self.actors.get(id).is_none_or(|it| !it.rect().overlaps(self.hero.rect()));
        if let Some(index) =
            self.story.as_ref().and_then(|story| story.doorways.iter().position(is_left))
        {
            self.story_mut().doorways.remove(index);
            self.forget_doorways_left();
        }
    }
}
