//! Exports for Windows and macOS, made on Linux from stand-ins for their programs.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use pixelpond::level::Pixels;

use super::export::{holds, unzip};
use super::{Desk, PROGRAM, Ran};

const MACH_O: &[u8] = b"\xcf\xfa\xed\xfe stands in for a program";

/// A project, and the program in a folder `bin` of its own.
fn desk() -> Desk {
    let desk = Desk(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    desk.ok("new my-game");
    desk.edit("my-game/pixelpond.toml", "\"My game\"", "'Été: R&D'");
    fs::create_dir(desk.path("bin")).unwrap();
    fs::hard_link(PROGRAM, desk.path("bin/pixelpond")).unwrap();
    desk
}

fn export(desk: &Desk, rest: &str) -> Ran {
    let mut command =
        desk.command_of(desk.path("bin/pixelpond"), &format!("export my-game {rest}"));
    Ran::of(command.env("PATH", desk.path("bin")))
}

/// The headers of a 64-bit console program with one section, which holds `text`.
fn windows_program(text: &str) -> Vec<u8> {
    let mut bytes = vec![0; 0x600];
    let numbers: [(usize, u32); 16] = [
        (0, 0x5a4d),
        (0x3c, 0x40),
        (0x40, 0x4550),
        (0x44, 0x1_8664),
        (0x54, 0x22_00f0),
        (0x58, 0x20b),
        (0x78, 0x1000),
        (0x7c, 0x200),
        (0x90, 0x2000),
        (0x94, 0x400),
        (0x9c, 3),
        (0xc4, 16),
        (0x150, 0x200),
        (0x154, 0x1000),
        (0x158, 0x200),
        (0x15c, 0x400),
    ];
    numbers
        .iter()
        .for_each(|&(at, number)| bytes[at..at + 4].copy_from_slice(&number.to_le_bytes()));
    bytes[0x400..][..text.len()].copy_from_slice(text.as_bytes());
    bytes
}

#[test]
fn a_windows_game_has_no_console_and_has_its_own_name_and_icon() {
    let desk = desk();
    export(&desk, "--for windows -o dist")
        .refused(&["no pixelpond program for Windows", "pixelpond.exe"]);
    desk.write("bin/pixelpond.exe", "MZ, and no more");
    let ran = export(&desk, "--for windows -o dist");
    assert!(
        ran.status == Some(2)
            && ran.stderr.contains("not a whole Windows program")
            && !desk.path("dist").exists()
    );
    desk.write("bin/pixelpond.exe", windows_program("VCRUNTIME140.dll"));
    let said = export(&desk, "--for windows -o dist").stderr;
    assert!(said.contains("Visual C++") && said.contains("it is not of pixelpond"), "{said}");

    desk.write(
        "bin/pixelpond.exe",
        windows_program(concat!("<pixelpond release ", env!("CARGO_PKG_VERSION"), ">")),
    );
    desk.write("bin/pixelpond-licences.txt", "Terms");
    desk.write_png("my-game/icon.png", (2, 1), &[255, 0, 0, 255, 0, 0, 255, 255]);
    desk.edit(
        "my-game/pixelpond.toml",
        "[sprites]\n",
        "[sprites]\nicon = { file = 'icon.png', frame = [2, 1] }\n",
    );
    assert_eq!(export(&desk, "--for Windows -o dist").stderr, "");
    assert_eq!(desk.list("dist"), ["game.data", "pixelpond-licences.txt", "t-r-d.exe"]);
    let program = editpe::Image::parse(desk.read("dist/t-r-d.exe")).unwrap();
    assert_eq!(program.subsystem(), editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let resources = program.resource_directory().unwrap();
    assert_eq!(
        resources.get_version_info().unwrap().unwrap().strings[0].strings["FileDescription"],
        "Été: R&D"
    );
    let icon = Pixels::decode("icon", resources.get_main_icon().unwrap().unwrap()).unwrap();
    let seen = [(0, 0), (127, 128), (128, 128)].map(|(x, y)| super::pixel(&icon, x, y));
    assert_eq!(seen, [[0; 4], [255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_mac_game_is_an_app_that_finds_its_data() {
    let desk = desk();
    desk.write("bin/pixelpond-macos", MACH_O);
    for _ in 0..2 {
        let ran = export(&desk, "--for macos -o dist");
        assert!(ran.status == Some(0) && ran.stderr.contains("not signed"), "{ran:?}");
    }
    assert_eq!(desk.list("dist"), ["Été R&D.app"]);
    let plist = desk.text("dist/Été R&D.app/Contents/Info.plist");
    assert!(
        plist.contains("<string>Été R&amp;D</string>")
            && plist.contains("Executable</key><string>t-r-d<")
    );
    let icon = desk.read("dist/Été R&D.app/Contents/Resources/icon.icns");
    assert!(
        icon[..8] == [*b"icns", (icon.len() as u32).to_be_bytes()].concat() && holds(&icon, "ic09")
    );

    let [program, data] = desk.exported("dist", "t-r-d");
    assert_eq!(fs::read(&program).unwrap(), MACH_O);
    fs::remove_file(&program).and_then(|()| fs::hard_link(PROGRAM, &program)).unwrap();
    assert!(desk.run_exported("t-r-d", "info builtin: --level ruins").ok().contains("ruins.tmx"));
    fs::remove_file(data).unwrap();
    desk.run_exported("t-r-d", "info builtin:").refused(&["Resources/game.data: it is missing"]);

    desk.write("signer", "#!/bin/sh\necho sealed >\"$4/Contents/seal\"");
    fs::set_permissions(desk.path("signer"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::rename(desk.path("signer"), desk.path("bin/codesign")).unwrap();
    export(&desk, "--for macos -o game.zip").ok();
    assert_eq!(unzip(&desk.read("game.zip"))["Été R&D.app/Contents/seal"], b"sealed\n");
}
