//! Dialogue. The state counts written pages, so that it replays in any language and font.

use std::collections::VecDeque;
use std::sync::Arc;

use pixelpond_geom::{Hasher, StableHash};
use pixelpond_level::story::{Choice, Name, Page};
use pixelpond_rules::{Button, Controls, Dialogue, Event};

use super::Call;
use crate::game::{Painter, Platformer};
use crate::pool::Target;

#[derive(Clone, Debug, Default)]
pub(super) struct Talk {
    /// The first is open.
    lines: VecDeque<Line>,
    chosen: usize,
    /// How many steps the first has been open. At 0 it has not yet been seen to.
    age: u32,
    /// The choice that was last made in answer to a mechanic.
    answer: Option<u32>,
}

#[derive(Clone, Debug)]
struct Line {
    page: Arc<Page>,
    /// Whose `on_choice` hears the answer, and the class that has the speaker's name and portrait.
    owner: Option<Target>,
    class: Option<u32>,
}

impl StableHash for Talk {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(&(self.lines.len() as u64, self.chosen as u64, self.age, self.answer));
        self.lines
            .iter()
            .for_each(|line| hasher.write(&(line.owner, line.page.choices.len() as u64)));
    }
}

impl Platformer {
    /// Opens a page of dialogue, after any that is open. The rules wait until `jump` turns it.
    /// `{coins}` in it reads as that variable, and `{jump}` as that button's key.
    pub fn say(&mut self, text: &str) {
        self.ask(text, &[]);
    }

    /// As [`say`](Self::say), with up to six choices. [`take_answer`](Self::take_answer) says which
    /// was made.
    pub fn ask(&mut self, text: &str, choices: &[&str]) {
        self.add_page(None, text, choices);
    }

    /// The place of the choice that has been made among those of [`ask`](Self::ask), once.
    pub fn take_answer(&mut self) -> Option<usize> {
        self.story().talk.answer?;
        self.story_mut().talk.answer.take().map(|index| index as usize)
    }

    #[inline]
    pub(crate) fn pages_left(&self) -> usize {
        self.story.as_ref().map_or(0, |story| story.talk.lines.len())
    }

    pub(crate) fn add_page(&mut self, owner: Option<Target>, text: &str, choices: &[&str]) {
        let choice = |text: &&str| Choice { text: (*text).to_owned(), ..Choice::default() };
        let choices = choices.iter().take(Page::MOST_CHOICES).map(choice).collect();
        self.add_pages(
            owner,
            &[Arc::new(Page { text: text.to_owned(), choices, ..Page::default() })],
        );
    }

    pub(super) fn add_pages(&mut self, owner: Option<Target>, pages: &[Arc<Page>]) {
        let class =
            owner.and_then(|owner| self.actors.get(owner.actor()?)).map(|actor| actor.class);
        let lines = pages.iter().map(|page| Line { page: page.clone(), owner, class });
        self.story_mut().talk.lines.extend(lines);
    }

    /// Drops the pages whose `needs` do not hold, and announces the first that is left.
    pub(super) fn open_page(&mut self, events: &mut Vec<Event>) {
        while let Some(line) =
            self.story().talk.lines.front().filter(|_| self.story().talk.age == 0)
        {
            let is_shown = self.holds(line.page.needs.as_ref());
            let first_open = line.page.choices.iter().position(|it| self.holds(it.needs.as_ref()));
            events.extend(is_shown.then(|| Event::new(Event::TALK, self.hero.center())));
            let talk = &mut self.story_mut().talk;
            match is_shown {
                true => (talk.age, talk.chosen) = (1, first_open.unwrap_or(0)),
                false => drop(talk.lines.pop_front()),
            }
        }
    }

    /// Gives the controls that the rules may have, or `None` while they wait for a talk.
    #[inline]
    pub(crate) fn listen(
        &mut self,
        controls: Controls,
        events: &mut Vec<Event>,
    ) -> Option<Controls> {
        let Some(story) = &self.story else { return Some(controls) };
        let stale = story.stale & controls.to_bits();
        if stale != story.stale {
            self.story_mut().stale = stale;
        }
        let controls = controls.with_bits(controls.to_bits() & !stale);
        self.open_page(events);
        let Some(line) = self.story().talk.lines.front().cloned() else { return Some(controls) };
        let held = std::mem::replace(&mut self.held, controls);
        let talk = &mut self.story_mut().talk;
        talk.age = talk.age.saturating_add(1);
        if controls.presses(Button::JUMP, held) {
            self.turn_page(&line, events);
        } else {
            let [up, down] =
                [Button::UP, Button::DOWN].map(|it| i32::from(controls.presses(it, held)));
            self.move_cursor(&line.page.choices, down - up, events);
        }
        None
    }

    fn move_cursor(&mut self, choices: &[Choice], way: i32, events: &mut Vec<Event>) {
        let (from, count) = (self.story().talk.chosen, choices.len() as i32);
        let mut others = (1..count).map(|far| (from as i32 + far * way).rem_euclid(count) as usize);
        if let Some(to) = others.find(|&to| to != from && self.holds(choices[to].needs.as_ref())) {
            self.story_mut().talk.chosen = to;
            events.push(Event::new(Event::SELECT, self.hero.center()));
        }
    }

    fn turn_page(&mut self, line: &Line, events: &mut Vec<Event>) {
        let story = self.story_mut();
        let chosen = std::mem::take(&mut story.talk.chosen);
        (story.talk.age, story.stale) = (0, story.stale | Controls::from(Button::JUMP).to_bits());
        story.talk.lines.pop_front();
        if let Some(choice) =
            line.page.choices.get(chosen).filter(|it| self.holds(it.needs.as_ref()))
        {
            self.give(&choice.gift);
            events.extend(
                (!choice.gift.is_empty()).then(|| Event::new(Event::PICKUP, self.hero.center())),
            );
            // The answer comes before the pages that were waiting.
            let waiting = std::mem::take(&mut self.story_mut().talk.lines);
            self.add_pages(line.owner, &choice.pages);
            match line.owner {
                Some(owner) => self.call(owner, Call::Choice(chosen as u32, line.class)),
                None => self.story_mut().talk.answer = Some(chosen as u32),
            }
            self.with_turn(events, &mut (), |turn| turn.run_calls());
            self.story_mut().talk.lines.extend(waiting);
        }
        self.open_page(events);
    }

    /// `text`, with the value of each variable that it names in braces.
    fn filled_in(&self, mut text: &str) -> String {
        let mut filled = String::with_capacity(text.len());
        while let Some((before, rest)) = text.split_once('{')
            && let Some((word, after)) = rest.split_once('}')
        {
            filled += before;
            filled += &match Name::find(
                word.strip_prefix("vars.").unwrap_or(word),
                &self.layout.level.settings().vars,
            ) {
                Some(name) => self.look_up(name).to_string(),
                None => format!("{{{word}}}"),
            };
            text = after;
        }
        filled + text
    }
}

impl Painter<'_> {
    pub(crate) fn talk(&mut self) {
        let (game, talk) = (self.game, &self.game.story().talk);
        let Some(Line { page, class, .. }) = talk.lines.front() else { return self.prompt() };
        let own =
            class.and_then(|class| self.layout.classes[class as usize].interaction.as_deref());
        let speaker = page.speaker.as_ref().or(own.and_then(|it| it.speaker.as_ref()));
        let worded = |text: &str| game.filled_in(self.stage.language().translate(text));
        let (text, speaker) = (worded(&page.text), speaker.map(|name| worded(name)));
        let labels: Vec<_> = page
            .choices
            .iter()
            .map(|it| (worded(&it.text), game.holds(it.needs.as_ref())))
            .collect();
        let choices: Vec<_> =
            labels.iter().map(|(text, is_open)| (text.as_str(), *is_open)).collect();
        let mut dialogue = Dialogue::default();
        (dialogue.text, dialogue.age) = (&text, talk.age);
        (dialogue.choices, dialogue.chosen) = (&choices, talk.chosen);
        dialogue.speaker = speaker.as_deref().filter(|name| !name.is_empty());
        dialogue.portrait = page.portrait.as_deref().or(own.and_then(|it| it.portrait.as_deref()));
        self.stage.dialogue(&dialogue);
    }

    /// Shows which key to press, over what the hero could talk to or use.
    fn prompt(&mut self) {
        if let Some(actor) = self.game.within_reach() {
            let (rect, class) = (actor.rect(), self.class(actor));
            let drawn = class.pose(actor).and_then(|pose| pose.opaque_bounds()).unwrap_or(rect);
            self.stage.bubble("{up}", (rect.center().x, drawn.y.min(self.game.hero.rect().y)));
        }
    }
}
