//! The choice of vector path, and the optional features.

use pixelpond_mask::VectorPath;

#[test]
fn each_available_path_can_be_named_and_chosen() {
    let mut seen = Vec::new();
    VectorPath::on_each(|path| {
        assert_eq!(VectorPath::current(), path);
        assert_eq!(path.name().to_uppercase().parse(), Ok(path));
        seen.push(path);
    });
    assert_eq!(seen[0], VectorPath::Plain);
    assert_eq!(seen.contains(&VectorPath::Sse2), cfg!(target_arch = "x86_64"));
    assert_eq!(seen.contains(&VectorPath::Neon), cfg!(target_arch = "aarch64"));
    assert_eq!(seen.contains(&VectorPath::WasmSimd), cfg!(target_feature = "simd128"));
}

#[test]
fn a_path_that_the_processor_lacks_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { VectorPath::Avx2 } else { VectorPath::Neon };
    assert!(foreign.select().is_err() && foreign.name().parse::<VectorPath>().is_err());
    let error = "fast".parse::<VectorPath>().unwrap_err().to_string();
    assert!(error.contains("\"fast\"") && error.contains("one of: plain"), "{error}");
}

#[cfg(feature = "serde")]
#[test]
fn serde_has_a_fixed_form_and_checks_what_it_reads() {
    use pixelpond_mask::Mask;

    let (mask, text) = (Mask::filled(9, 1), r#"{"width":9,"height":1,"bits":[255,1]}"#);
    assert_eq!(serde_json::to_string(&mask).unwrap(), text);
    assert_eq!(serde_json::from_str::<Mask>(text).unwrap(), mask);
    for width in ["8", "4000000000"] {
        assert!(serde_json::from_str::<Mask>(&text.replace('9', width)).is_err());
    }
}

#[cfg(feature = "image")]
#[test]
fn images_convert_by_their_alpha() {
    use image::{DynamicImage, GrayImage, RgbaImage};
    use pixelpond_mask::Mask;

    let spare_bytes = RgbaImage::from_raw(2, 1, vec![9, 9, 9, 20, 0, 0, 0, 21, 7]).unwrap();
    let mask = Mask::try_from(&spare_bytes).unwrap();
    assert_eq!(GrayImage::from(&mask).into_raw(), [0, 255]);
    let deep = DynamicImage::from(DynamicImage::from(spare_bytes).to_rgba16());
    assert_eq!(Mask::try_from(&deep).unwrap(), mask);
    assert_eq!(Mask::try_from(&DynamicImage::new_rgb8(3, 2)).unwrap(), Mask::filled(3, 2));
}
