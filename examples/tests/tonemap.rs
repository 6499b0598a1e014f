//! The `tonemap` program, on files that the tests make.

use std::path::{Path, PathBuf};

use gentype_examples::tonemap::run;
use image::codecs::jpeg::JpegEncoder;
use image::{
    DynamicImage, ImageBuffer, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, Rgba,
};

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn tonemap(input: &Path, output: &Path) -> Result<String, String> {
    let mut report = Vec::new();
    run(&[input.into(), output.into()], &mut report).map(|()| String::from_utf8(report).unwrap())
}

/// 7 x 3 pixels: black, white and a middle grey in turn, each with its own opacity.
fn greys() -> DynamicImage {
    let pixel = |x: u32, y: u32| {
        let grey = [0, 0xFFFF, 0x8080][x as usize % 3];
        Rgba([grey, grey, grey, 257 * (x + 7 * y) as u16])
    };
    ImageBuffer::from_fn(7, 3, pixel).into()
}

#[test]
fn every_kind_of_png_keeps_its_form_and_its_alpha() {
    let greys = greys();
    let kinds: [DynamicImage; 8] = [
        greys.to_luma8().into(),
        greys.to_luma_alpha8().into(),
        greys.to_rgb8().into(),
        greys.to_rgba8().into(),
        greys.to_luma16().into(),
        greys.to_luma_alpha16().into(),
        greys.to_rgb16().into(),
        greys.clone(),
    ];
    let (input, output) = (scratch("kind.png"), scratch("kind-toned.png"));
    for before in kinds {
        before.save(&input).unwrap();
        tonemap(&input, &output).unwrap();
        let after = image::open(&output).unwrap();
        assert_eq!((after.color(), after.width(), after.height()), (before.color(), 7, 3));
        for (old, new) in before.to_rgba8().pixels().zip(after.to_rgba8().pixels()) {
            // By hand: 128/255 goes to 1.5103 / 2.1334, which is 180.5/255.
            let grey = if old[0] == 128 { 181 } else { old[0] };
            assert_eq!(new.0, [grey, grey, grey, old[3]], "{:?}", before.color());
        }
    }
}

#[test]
fn a_jpeg_is_read_whatever_its_name_and_each_type_is_as_exact_as_it_should_be() {
    let input = scratch("photo.png");
    greys().to_rgb8().save_with_format(&input, ImageFormat::Jpeg).unwrap();
    let report = tonemap(&input, &scratch("photo-toned.png")).unwrap();
    assert!(
        report.starts_with(&format!("7 x 3 Rgb8, instruction set: {}", gentype::Isa::current()))
    );
    for (name, limit) in [("half", 2e-3), ("float", 3e-7), ("double", 1e-15)] {
        let row = report.lines().find(|line| line.starts_with(name)).unwrap();
        let error: f64 = row.split_whitespace().last().unwrap().parse().unwrap();
        assert!(error < limit, "{row}");
    }
}

#[test]
fn bad_input_is_named_and_leaves_the_output_alone() {
    let (whole, output) = (scratch("whole.png"), scratch("kept.png"));
    greys().save(&whole).unwrap();
    std::fs::write(&output, "precious").unwrap();
    std::fs::write(scratch("cut.png"), &std::fs::read(&whole).unwrap()[..60]).unwrap();
    std::fs::write(scratch("notes.txt"), "no picture").unwrap();
    std::fs::write(scratch("empty.jpg"), "").unwrap();
    for name in ["cut.png", "notes.txt", "empty.jpg", "absent.png"] {
        let error = tonemap(&scratch(name), &output).unwrap_err();
        assert!(error.starts_with("cannot read") && error.contains(name), "{error}");
    }
    assert_eq!(std::fs::read(&output).unwrap(), b"precious");
    assert!(tonemap(&whole, &scratch("absent/out.png")).unwrap_err().starts_with("cannot write"));
    assert!(tonemap(&whole, &scratch("out.jpg")).unwrap_err().contains("should end in .png"));
    assert!(run(&[whole.into()], &mut Vec::new()).unwrap_err().starts_with("usage"));
}

fn jpeg(profile: &[u8]) -> Vec<u8> {
    let noise = ImageBuffer::from_fn(64, 64, |x, y| {
        image::Rgb([(x * y) as u8, (x * 37) as u8, (y * 91) as u8])
    });
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_icc_profile(profile.to_vec()).unwrap();
    noise.write_with_encoder(encoder).unwrap();
    bytes
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let (whole, input, output) = (jpeg(&[0; 128]), scratch("short.jpg"), scratch("short.png"));
    let _ = std::fs::remove_file(&output);
    for kept in [whole.len() / 2, whole.len() * 9 / 10, whole.len() - 8] {
        std::fs::write(&input, &whole[..kept]).unwrap();
        assert!(tonemap(&input, &output).unwrap_err().ends_with("it is cut short"), "{kept}");
    }
    assert!(!output.exists());
    // Cameras add data of their own after the end.
    std::fs::write(&input, [&whole[..], b"more"].concat()).unwrap();
    tonemap(&input, &output).unwrap();
}

#[test]
fn a_profile_is_kept_only_if_it_describes_the_output() {
    let (input, output) = (scratch("profile.jpg"), scratch("profile.png"));
    for (space, is_kept) in [(b"RGB ", true), (b"CMYK", false), (b"GRAY", false)] {
        let profile = [&[0; 16][..], space, &[0; 108]].concat();
        std::fs::write(&input, jpeg(&profile)).unwrap();
        tonemap(&input, &output).unwrap();
        let written =
            ImageReader::open(&output).unwrap().into_decoder().unwrap().icc_profile().unwrap();
        assert_eq!(written, is_kept.then_some(profile));
    }
}
