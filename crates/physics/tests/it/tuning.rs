//! Tuning as text, and tuning that is impossible.

use pixelpond_geom::Fixed;
use pixelpond_mask::Mask;
use pixelpond_physics::{Hero, SquareSettings, Squares, Tuning};

#[test]
fn every_field_reads_back_exactly() {
    let hurt_mask = Some(Mask::from_ellipse(7, 5).unwrap());
    let odd = Tuning { hurt_mask, sink_speed: Fixed::from_bits(-123_457), ..Tuning::for_tile(35) };
    for tuning in [
        Tuning::cuboc(20),
        Tuning::cuboc(16384),
        Tuning::for_tile(1),
        Tuning::for_tile(i32::MAX),
        odd,
    ] {
        let mut copy = Tuning::default();
        for field in Tuning::fields() {
            let text = tuning.get(field.name).unwrap();
            assert!(!text.contains(' ') && field.doc.ends_with('.'));
            copy.set(field.name, &text).unwrap();
        }
        assert_eq!((&copy, copy.validate()), (&tuning, Ok(())));
    }
}

#[test]
fn an_error_names_the_field_and_the_fix() {
    let error = |field, text| Tuning::default().set(field, text).unwrap_err().to_string();
    assert_eq!(
        error("jump_tiks", "1"),
        "tuning field `jump_tiks`: there is none; did you mean `jump_ticks`?"
    );
    assert_eq!(
        error("width_px", "2.5"),
        "tuning field `width_px`: `2.5` is impossible; give a whole number from 1 to 16384"
    );
    for field in Tuning::fields() {
        for text in ["", "NaN", "inf", "-9999999", "#/..", "\u{1b}[2J"] {
            let message = error(field.name, text);
            assert!(message.contains(field.name) && !message.contains('\u{1b}'), "{message}");
        }
    }
    let base = Tuning::default;
    for (field, tuning) in [
        ("run_speed", Tuning { run_speed: (-1).into(), ..base() }),
        ("jump_height_px", Tuning { jump_height_px: Fixed::ZERO, ..base() }),
        ("apex_ticks", Tuning { jump_ticks: 5, ..base() }),
        ("hurt_mask", Tuning { hurt_mask: Some(Mask::empty(4, 4)), ..base() }),
    ] {
        assert_eq!(Hero::new((0, 0), tuning).unwrap_err().field(), field);
    }
    let too_bouncy = SquareSettings { bounce: 2.into(), ..SquareSettings::default() };
    assert_eq!(Squares::new(too_bouncy).unwrap_err().field(), "bounce");
}

#[test]
fn the_manual_lists_every_field_with_its_default() {
    let page = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/tuning.md");
    let Some(page) =
        std::fs::read_to_string(page).ok().or_else(|| pixelpond_testkit::skip("docs/ is missing"))
    else {
        return;
    };
    for field in Tuning::fields() {
        let row = format!(
            "| `{}` | {} | {} |",
            field.name,
            Tuning::default().get(field.name).unwrap(),
            field.doc
        );
        assert!(page.contains(&row), "docs/tuning.md lacks the row\n{row}");
    }
}
