//! `font`, `[text]` and the other keys of a game's look.

use std::collections::BTreeSet;

use pixelpond_geom::Rng;
use pixelpond_level::{Error, Level, LoadOptions, Memory};
use pixelpond_render::{Color, Frame};
use pixelpond_testkit::packaged_font;

const FNT: &str = "info face=\"Two Words\" size=-4 odd=1\ncommon lineHeight=14 base=3\npage id=0 file=\"a page.png\"\nchars count=2\n\
    char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15 letter=\"A\"\n\
    char id=86 x=2 y=0 width=1 height=2 xoffset=1 yoffset=0 xadvance=5 page=0 chnl=15\n\
    kernings count=1\nkerning first=65 second=86 amount=-1\n";

fn load(settings: &str, files: Memory) -> Result<Level, Error> {
    let files = files.with("pixelpond.toml", format!("format = 2\n{settings}").into_bytes());
    Level::load_from(&files.with("a.txt", b"sign 1: Hi\nP1\n##"), "a.txt", &LoadOptions::default())
}

fn with_font(bytes: &[u8], more: &str) -> Result<Level, Error> {
    let mut page = Vec::new();
    png::Encoder::new(&mut page, 3, 2)
        .write_header()
        .unwrap()
        .write_image_data(&[255, 0, 255, 255, 255, 255])
        .unwrap();
    load(
        &format!("font = {{ file = 'my.font' {more} }}"),
        Memory::new().with("my.font", bytes.to_vec()).with("a page.png", page),
    )
}

fn written(level: &Level, text: &str) -> Frame {
    let mut frame = Frame::new(300, 50);
    frame.text_in(&level.settings().font, text, (2, 8), Color::WHITE);
    frame
}

fn alphas(frame: &Frame) -> BTreeSet<u8> {
    frame.pixels().iter().skip(3).step_by(4).copied().collect()
}

fn binary() -> Vec<u8> {
    let block = |kind: u8, words: &[i16]| {
        [
            vec![kind, 2 * words.len() as u8, 0, 0, 0],
            words.iter().flat_map(|it| it.to_le_bytes()).collect(),
        ]
        .concat()
    };
    let chars = [65, 0, 0, 0, 2, 2, 0, 1, 3, 15 << 8, 86, 0, 2, 0, 1, 2, 1, 0, 5, 15 << 8];
    let pages = b"\x03\x0b\0\0\0a page.png\0".to_vec();
    [
        b"BMF\x03".to_vec(),
        block(1, &[-4; 8]),
        block(2, &[14, 3, 3, 2, 1, 0, 0]),
        pages,
        block(4, &chars),
        block(5, &[65, 0, 86, 0, -1]),
    ]
    .concat()
}

#[test]
fn a_bmfont_is_the_same_as_text_xml_and_binary() {
    let level = with_font(FNT.as_bytes(), "").unwrap();
    let (font, frame) = (&level.settings().font, written(&level, "AV"));
    let row = |y| {
        String::from_iter(
            (2..6).map(|x| if frame.get(x, 8 + font.ascent() + y).a > 0 { '#' } else { '.' }),
        )
    };
    assert_eq!(
        ([-3, -2, -1].map(row), font.line_height()),
        (["...#", "#..#", "##.."].map(String::from), 14)
    );
    assert_eq!(with_font(FNT.as_bytes(), ", size = 8").unwrap().settings().font.size("AV").w, 13);

    let xml = r#"<?xml version="1.0"?><font><info size="4"/><common lineHeight="14" base="3"/><pages><page id="0" file="a page.png"/></pages>
        <chars count="2"><char id="65" x="0" y="0" width="2" height="2" xoffset="0" yoffset="1" xadvance="3"/>
        <char id="86" x="2" y="0" width="1" height="2" xoffset="1" yoffset="0" xadvance="5"/></chars>
        <kernings><kerning first="65" second="86" amount="-1"/></kernings></font>"#;
    let saved = format!(
        "\u{feff}\r\n{}\r\n",
        FNT.replace('\n', "\r\n").replace(" x", "\t x").replace("a page", ".\\A Page")
    );
    for other in [xml.as_bytes(), &binary(), saved.as_bytes()] {
        assert_eq!(written(&with_font(other, "").unwrap(), "AV"), frame);
    }
}

#[test]
fn outline_fonts_are_kerned_and_pixel_fonts_find_their_own_size() {
    let fonts = [
        ("fonts-dejavu-core", "truetype/dejavu/DejaVuSans.ttf"),
        ("fonts-urw-base35", "opentype/urw-base35/NimbusSans-Regular.otf"),
    ];
    for bytes in fonts.into_iter().filter_map(|(package, path)| packaged_font(package, path)) {
        let level = with_font(&bytes, ", size = 32").unwrap();
        let font = &level.settings().font;
        assert!(
            font.size("AV").w < font.size("A").w + font.size("V").w
                && (23..=26).contains(&font.ascent())
        );
        assert!(alphas(&written(&level, "Été")).len() > 8);
        assert_eq!(
            alphas(&written(&with_font(&bytes, ", smooth = false").unwrap(), "Été")).len(),
            2
        );
    }
    if let Some(bytes) = packaged_font("fonts-misaki", "truetype/misaki/misaki_gothic.ttf") {
        let level = with_font(&bytes, "").unwrap();
        assert_eq!(
            (level.settings().font.size("池の蛙").w, alphas(&written(&level, "池の蛙")).len()),
            (23, 2)
        );
    }
}

#[test]
fn so_does_one_whose_dots_overlap_and_lie_between_pixels() {
    let Some(bytes) =
        packaged_font("fonts-dotgothic16", "truetype/dotgothic16/DotGothic16-Regular.ttf")
    else {
        return;
    };
    let level = with_font(&bytes, "").unwrap();
    assert_eq!(
        (level.settings().font.size("池の蛙").w, alphas(&written(&level, "池の蛙")).len()),
        (47, 2)
    );
}

#[test]
fn a_reduced_font_draws_the_same_pixels() {
    let Some(bytes) = packaged_font("fonts-dejavu-core", "truetype/dejavu/DejaVuSans.ttf") else {
        return;
    };
    let (whole, text) = (with_font(&bytes, ", size = 15").unwrap(), "AVATAR Tôt, ёж\n→ 12");
    let (fnt, page) = whole.settings().font_files[0].reduced_to(&[text.into()], "p.png").unwrap();
    let reduced = load(
        "font = { file = 'f', size = 15 }",
        Memory::new().with("f", fnt.into_bytes()).with("p.png", page),
    )
    .unwrap();
    assert_eq!(written(&reduced, text), written(&whole, text));
}

#[test]
fn a_cut_off_or_odd_font_is_an_error_that_names_it_and_never_a_panic() {
    let packaged = [
        ("fonts-dejavu-core", "truetype/dejavu/DejaVuSansMono.ttf"),
        ("fonts-urw-base35", "opentype/urw-base35/NimbusSans-Regular.otf"),
    ];
    let packaged = packaged.into_iter().filter_map(|(package, path)| packaged_font(package, path));
    let rng = &mut Rng::new(1);
    for bytes in packaged.chain([FNT.into(), binary()]) {
        for length in [0, 3, 11, 30, bytes.len() / 2, bytes.len() - 7] {
            assert_eq!(
                with_font(&bytes[..length], "").unwrap_err().file().to_str(),
                Some("my.font"),
                "{length}"
            );
        }
        for _ in 0..60 {
            let mut odd = bytes.clone();
            for _ in 0..1 + bytes.len() / 300 {
                odd[rng.range(0..bytes.len() as i32) as usize] = rng.next_u64() as u8;
            }
            with_font(&odd, "").iter().for_each(|level| drop(written(level, "AVé Ж fi")));
        }
    }
    assert!(with_font(b"wOF2....", "").unwrap_err().to_string().contains("web font"));
}

#[test]
fn a_character_that_no_font_has_is_named_once_with_its_place() {
    let settings = "title = 'Été 池'\n[actors.Elder]\nscript = 'a.rhai'\nsays = [{ text = 'Ёж', choices = ['池', '蛙'] }]\n[game]\ntext = '星'";
    let level = load(
        settings,
        Memory::new().with("a.rhai", "// 月\nfn on_use() { say(\"花\"); } // 雪".as_bytes()),
    )
    .unwrap();
    let warnings = level.missing_glyphs(&mut BTreeSet::new());
    let told: Vec<_> = warnings
        .iter()
        .map(|it| format!("{}:{:?} {}", it.file().display(), it.line(), &it.cause()[12..22]))
        .collect();
    assert_eq!(
        told,
        [
            "pixelpond.toml:Some(2) 池 U+6C60",
            "pixelpond.toml:Some(5) 蛙 U+86D9",
            "a.rhai:Some(2) 花 U+82B1"
        ]
    );
}

#[test]
fn the_default_language_comes_first_and_the_engine_s_words_are_spelled_freely() {
    let level = load(
        "language = 'fr'\n[text.en]\n[text.fr]\nnew_game = 'Jouer'\n'New game?' = 'Sûr ?'",
        Memory::new(),
    )
    .unwrap();
    let (settings, french) = (level.settings(), level.settings().language("unknown"));
    assert_eq!(
        Vec::from_iter(settings.languages.iter().map(|it| it.name())),
        ["Français", "English"]
    );
    assert_eq!(
        ["New game", "New game?", "Quit"].map(|it| french.translate(it)),
        ["Jouer", "Sûr ?", "Quit"]
    );
}

#[test]
fn a_wrong_key_of_the_look_is_an_error_at_its_line() {
    for (wrong, word) in [
        ("darkness = 2", "no darkness"),
        ("hero.light = { radus = 2 }", "\"radius\""),
        ("actors.Lamp.light = { color = 'warm' }", "not a colour"),
        ("interface.show = ['helth']", "\"health\""),
        ("interface.timer = 'never'", "true or false"),
        ("interface.colors.text = 'red'", "a colour"),
        ("text.Quit = 'Fin'", "[text.fr]"),
        ("font = 'gone.ttf'", "missing"),
    ] {
        let error = load(wrong, Memory::new()).unwrap_err();
        assert!(error.line() == Some(2) && error.to_string().contains(word), "{error}");
    }
}
