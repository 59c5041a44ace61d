//! Saves are whole, and nothing unusable is ever overwritten.

use std::fs;

use pixelpond_platform::{SaveError, Saves};

use crate::scratch;

/// What the first release wrote, which every later one must read.
const FIRST_FORMAT: &[u8] = b"pixelpond-save 1 2 9 60e2525b\nlevel = 3";

#[test]
fn the_format_is_pinned_and_older_versions_load() {
    let folder = scratch("pinned").join("made/on/demand");
    assert_eq!(Saves::in_folder(&folder, 2).load("a"), Ok(None));
    assert_eq!(Saves::in_folder(&folder, 2).store("a", b"level = 3"), Ok(None));
    assert_eq!(fs::read(folder.join("a.save")).unwrap(), FIRST_FORMAT);
    let saves = Saves::in_folder(&folder, 5);
    let save = saves.load("a").unwrap().unwrap();
    assert_eq!((save.version, &save.bytes[..]), (2, &b"level = 3"[..]));
    saves.remove("a").unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn every_cut_and_every_changed_byte_is_set_aside() {
    let folder = scratch("damaged");
    let saves = Saves::in_folder(&folder, 3);
    let cuts = (0..FIRST_FORMAT.len()).map(|length| FIRST_FORMAT[..length].to_vec());
    let changes = (0..FIRST_FORMAT.len()).map(|at| {
        let mut bytes = FIRST_FORMAT.to_vec();
        bytes[at] ^= 1;
        bytes
    });
    for (number, damaged) in (1..).zip(cuts.chain(changes)) {
        fs::write(folder.join("a.save"), &damaged).unwrap();
        let message = saves.load("a").unwrap_err().to_string();
        assert!(message.contains("a.save: the save is damaged"), "{message}");
        assert!(message.ends_with(&format!("kept as a.save.kept-{number}.")), "{message}");
        assert_eq!(fs::read(folder.join(format!("a.save.kept-{number}"))).unwrap(), damaged);
        assert_eq!(saves.load("a"), Ok(None));
    }
}

#[test]
fn storing_over_a_newer_save_keeps_it() {
    for newer in [FIRST_FORMAT, b"pixelpond-save 2 anything\n"] {
        let folder = scratch("newer");
        fs::write(folder.join("a.save"), newer).unwrap();
        let saves = Saves::in_folder(&folder, 1);
        let notice = saves.store("a", b"fresh").unwrap().unwrap();
        assert!(notice.to_string().contains("from a newer"), "{notice}");
        assert_eq!(fs::read(folder.join("a.save.kept-1")).unwrap(), newer);
        assert_eq!(saves.load("a").unwrap().unwrap().bytes, b"fresh");
    }
}

#[test]
fn any_name_is_a_slot_of_its_own_inside_the_folder() {
    let folder = scratch("names");
    let saves = Saves::in_folder(&folder, 1);
    let long = "x".repeat(400);
    let names = ["", "..", "../up", "a/b", "a\\b", "a-b", "A-b", "con", "池", "湖", &long];
    for name in names {
        saves.store(name, name.as_bytes()).unwrap();
    }
    for name in names {
        assert_eq!(saves.load(name).unwrap().unwrap().bytes, name.as_bytes());
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), names.len());
}

#[test]
fn a_folder_that_cannot_be_used_is_an_error_that_names_it() {
    let file = scratch("blocked").join("in-the-way");
    fs::write(&file, "mine").unwrap();
    let error = Saves::in_folder(&file, 1).store("a", b"").unwrap_err();
    assert!(matches!(&error, SaveError::Storage { place, .. } if place.contains("in-the-way")));
    assert_eq!(fs::read(file).unwrap(), b"mine");
}

#[test]
fn a_reader_never_sees_half_a_save() {
    let saves = Saves::in_folder(scratch("whole"), 1);
    saves.store("a", &[0; 200_000]).unwrap();
    std::thread::scope(|scope| {
        let writer = scope
            .spawn(|| (1..20).for_each(|n| assert_eq!(saves.store("a", &[n; 200_000]), Ok(None))));
        while !writer.is_finished() {
            assert_eq!(saves.load("a").unwrap().unwrap().bytes.len(), 200_000);
        }
    });
}

#[test]
fn copies_that_take_turns_lose_none_of_each_others_changes() {
    let saves = Saves::in_folder(scratch("turns"), 1);
    let add = |letter: u8| {
        let mut bytes = saves.load("a").unwrap().map_or(Vec::new(), |save| save.bytes);
        // Long enough for a copy that did not wait to read the same bytes.
        std::thread::sleep(std::time::Duration::from_millis(20));
        bytes.push(letter);
        saves.store("a", &bytes).unwrap();
    };
    std::thread::scope(|scope| {
        for letter in *b"abc" {
            let saves = &saves;
            scope.spawn(move || saves.exclusively(|| add(letter)));
        }
    });
    let mut letters = saves.load("a").unwrap().unwrap().bytes;
    letters.sort();
    assert_eq!(letters, b"abc");
}
