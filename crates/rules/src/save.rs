//! All that lasts from one level to the next, and from one sitting to the next.

use std::collections::BTreeMap;
use std::fmt::Write;

use pixelpond_geom::{Fixed, Hasher, StableHash};
use pixelpond_level::{Level, Object, Var};

/// What goes through a door and into a save: named values, what each level remembers of its objects,
/// and where the hero comes in. [`Rules::save`](crate::Rules::save) fills it in.
///
/// Objects are known by their editor's ids, so it still fits a game that has been edited since.
///
/// ```
/// use pixelpond_level::Var;
/// use pixelpond_rules::SaveData;
///
/// let mut data = SaveData::default();
/// data.set("jetpack.fuel", 60);
/// let read = SaveData::from_text(&data.to_text()).unwrap();
/// assert_eq!(read.get("jetpack.fuel").and_then(Var::as_int), Some(60));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SaveData {
    values: BTreeMap<String, Var>,
    /// By a level's file, and then by an object's id in it.
    memories: BTreeMap<String, BTreeMap<String, Var>>,
    place: Option<(String, String)>,
    pub(crate) is_loaded: bool,
}

impl SaveData {
    /// The value called `name`. The ready-made rules keep each of `[vars]` as `vars.coins`, say, and
    /// also use names that begin with `hero.`, `tuning.` and `script.`.
    pub fn get(&self, name: &str) -> Option<&Var> {
        self.values.get(name)
    }

    /// Keeps a value under `name`.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<Var>) {
        self.values.insert(name.into(), value.into());
    }

    /// Each value whose name begins with `prefix`, with the rest of its name.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Var)> {
        self.values
            .iter()
            .filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value)))
    }

    /// Notes a value for each of these places in [`Level::objects`], or with `None` forgets it.
    pub fn remember(
        &mut self,
        level: &Level,
        objects: impl IntoIterator<Item = (usize, Option<Var>)>,
    ) {
        let objects: BTreeMap<_, _> = objects.into_iter().collect();
        for home in level.homes() {
            let Some(memory) = self.memories.get_mut(&home) else { continue };
            let find = level.finder(&home);
            memory.retain(|uid, _| find(uid).is_none_or(|index| !objects.contains_key(&index)));
        }
        for (index, value) in objects {
            if let Some((object, value)) = level.objects().get(index).zip(value) {
                let (home, uid) = level.home_of(object);
                self.memories.entry(home).or_default().insert(uid.to_owned(), value);
            }
        }
        self.memories.retain(|_, memory| !memory.is_empty());
    }

    /// What has been noted of the objects that `level` still has, by their places in it.
    pub fn recall(&self, level: &Level) -> BTreeMap<usize, &Var> {
        let mut found = BTreeMap::new();
        for home in level.homes() {
            let Some(memory) = self.memories.get(&home) else { continue };
            let find = level.finder(&home);
            found.extend(memory.iter().filter_map(|(uid, value)| Some((find(uid)?, value))));
        }
        found
    }

    /// The door or checkpoint of `level` at which the hero comes in; `None` for its start.
    pub fn place<'a>(&self, level: &'a Level) -> Option<&'a Object> {
        let (home, uid) = self.place.as_ref()?;
        level.objects().get(level.finder(home)(uid)?)
    }

    /// Sets what [`place`](Self::place) gives.
    pub fn set_place(&mut self, level: &Level, object: Option<&Object>) {
        self.place =
            object.map(|object| level.home_of(object)).map(|(home, uid)| (home, uid.to_owned()));
    }

    /// Whether the game is being taken up again from a save, and has not just come through a door.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Whether it holds nothing, as in a new game.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.memories.is_empty() && self.place.is_none()
    }

    /// Lines of fields with tabs between them, which [`from_text`](Self::from_text) reads back.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        let mut line = |fields: &[&str], value: Option<&Var>| {
            let fields = fields.iter().map(|field| escaped(field)).chain(value.map(written));
            let _ = writeln!(text, "{}", fields.collect::<Vec<_>>().join("\t"));
        };
        self.place.iter().for_each(|(home, uid)| line(&["place", home, uid], None));
        self.values.iter().for_each(|(name, value)| line(&["value", name], Some(value)));
        for (home, memory) in &self.memories {
            memory.iter().for_each(|(uid, value)| line(&["object", home, uid], Some(value)));
        }
        text
    }

    /// `None` if a line makes no sense.
    pub fn from_text(text: &str) -> Option<Self> {
        let mut data = Self::default();
        text.lines().try_for_each(|line| data.read_line(&line.split('\t').collect::<Vec<_>>()))?;
        Some(data)
    }

    #[doc(hidden)]
    pub fn read_line(&mut self, fields: &[&str]) -> Option<()> {
        match *fields {
            ["place", home, uid] => self.place = Some((unescaped(home)?, unescaped(uid)?)),
            ["value", name, value] => self.set(unescaped(name)?, read(value)?),
            ["object", home, uid, value] => {
                let memory = self.memories.entry(unescaped(home)?).or_default();
                memory.insert(unescaped(uid)?, read(value)?);
            }
            _ => return None,
        }
        Some(())
    }

    #[doc(hidden)]
    pub fn as_stored(&self) -> Self {
        Self { is_loaded: false, ..self.clone() }
    }

    /// Its named values alone.
    #[doc(hidden)]
    pub fn without_memories(&self) -> Self {
        Self { values: self.values.clone(), ..Self::default() }
    }

    /// What is remembered of each object, under its level's file and its id there.
    #[doc(hidden)]
    pub fn memories(&self) -> impl Iterator<Item = ((&str, &str), &Var)> {
        let levels = self.memories.iter();
        levels.flat_map(|(home, all)| all.iter().map(move |(uid, it)| ((&**home, &**uid), it)))
    }

    /// How many objects are remembered, in all levels.
    #[doc(hidden)]
    pub fn memory_count(&self) -> usize {
        self.memories.values().map(BTreeMap::len).sum()
    }

    /// Follows level files to their new names. What is remembered of one that another has taken the
    /// name of is dropped, and that of one which is only missing is kept.
    #[doc(hidden)]
    pub fn rename_files(&mut self, names: &BTreeMap<String, String>) {
        let (moved, stayed): (Vec<_>, Vec<_>) = std::mem::take(&mut self.memories)
            .into_iter()
            .partition(|(home, _)| names.contains_key(home));
        self.memories =
            stayed.into_iter().filter(|(home, _)| !names.values().any(|new| new == home)).collect();
        self.memories
            .extend(moved.into_iter().map(|(home, memory)| (names[&home].clone(), memory)));
        if let Some((home, _)) = &mut self.place
            && let Some(new) = names.get(home)
        {
            home.clone_from(new);
        }
    }
}

/// The files' names are left out, since they depend on where the game was opened from.
impl StableHash for SaveData {
    fn hash_into(&self, hasher: &mut Hasher) {
        let memories =
            self.memories.values().map(StableHash::stable_hash).fold(0, u64::wrapping_add);
        hasher.write(&(&self.values, memories, self.place.as_ref().map(|(_, uid)| uid)));
    }
}

/// A number with a fraction is written by its bits, so that it comes back exactly.
fn written(value: &Var) -> String {
    match value {
        Var::Number(number) => format!("{}/65536", number.to_bits()),
        Var::Text(text) => format!("\"{}\"", escaped(text)),
        other => other.to_string(),
    }
}

fn read(text: &str) -> Option<Var> {
    if let Some(quoted) = text.strip_prefix('"') {
        return Some(unescaped(quoted.strip_suffix('"')?)?.as_str().into());
    }
    match text.strip_suffix("/65536") {
        Some(bits) => bits.parse().ok().map(Fixed::from_bits).map(Var::Number),
        None => text.parse().map(Var::Int).ok().or(text.parse().map(Var::Flag).ok()),
    }
}

/// As in a web address. With no spaces and no `#`, a line also fits a recording's header.
fn escaped(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'!'..=b'~' if !b"%#".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02x}"),
    };
    if text.is_empty() { "%".to_owned() } else { text.bytes().map(escape).collect() }
}

fn unescaped(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts.filter(|_| text != "%") {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
