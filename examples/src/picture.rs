//! Reading, drawing and writing pictures.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::{
    ColorType, DynamicImage, ImageBuffer, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
    ImageResult,
};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

/// Where an ICC profile names its colour space.
const PROFILE_SPACE: std::ops::Range<usize> = 16..20;

/// A picture as 16-bit samples, with what is needed to write it back in its own form.
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// The channels and depth of the file.
    pub color: ColorType,
    /// Row by row, with the channels of each pixel together.
    pub samples: Vec<u16>,
    profile: Option<Vec<u8>>,
}

impl Picture {
    /// The picture and the output path that a program's arguments name. Without any, it is a drawn
    /// picture, to be written under the program's name.
    pub fn from_arguments(
        program: &str,
        arguments: &[OsString],
    ) -> Result<(Self, PathBuf), String> {
        let (input, output) = match arguments {
            [] => return Ok((Self::draw(), format!("{program}.png").into())),
            [input, output] => (Path::new(input), PathBuf::from(output)),
            _ => {
                return Err(format!(
                    "usage: {program} [INPUT OUTPUT.png], where INPUT is a PNG or a JPEG"
                ));
            }
        };
        if output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
            return Err(format!("the output is a PNG, so {} should end in .png", output.display()));
        }
        Ok((Self::read(input)?, output))
    }

    /// The samples of each channel but alpha.
    pub fn color_planes(&self) -> Vec<Vec<u16>> {
        let channels = usize::from(self.color.channel_count());
        let plane = |channel| self.samples[channel..].iter().step_by(channels).copied().collect();
        (0..channels).filter(|&channel| !self.is_alpha(channel)).map(plane).collect()
    }

    /// Reads a PNG or a JPEG, whatever its name, and turns it upright.
    pub fn read(path: &Path) -> Result<Self, String> {
        let decode = || -> ImageResult<Self> {
            let bytes = std::fs::read(path)?;
            let reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format()?;
            let (format, mut decoder) = (reader.format(), reader.into_decoder()?);
            let (orientation, profile) = (decoder.orientation()?, decoder.icc_profile()?);
            // A header may claim any size, so refuse a huge one before allocating for it.
            image::Limits::default().reserve(decoder.total_bytes())?;
            if format == Some(ImageFormat::Jpeg) {
                check_jpeg(&bytes)?;
            }
            let mut image = DynamicImage::from_decoder(decoder)?;
            image.apply_orientation(orientation);
            // A CMYK picture has been decoded to RGB, which its profile does not describe.
            let space = if image.color().has_color() { b"RGB " } else { b"GRAY" };
            let profile = profile.filter(|profile| profile.get(PROFILE_SPACE) == Some(space));
            Ok(Self { profile, ..Self::from(image) })
        };
        decode()
            .map_err(|error| format!("cannot read {} as a PNG or JPEG: {error}", path.display()))
    }

    /// Draws three coloured lamps over a dark ramp.
    pub fn draw() -> Self {
        let lamp = |x: u32, y: u32, centre: f32| {
            let distance = (x as f32 - centre).hypot(y as f32 - 360.0) / 110.0;
            1.0 / (1.0 + distance * distance)
        };
        let pixel = |x: u32, y: u32| {
            let ramp = 0.08 * y as f32 / 720.0;
            image::Rgb(
                [400.0, 640.0, 880.0]
                    .map(|centre| ((lamp(x, y, centre) * 0.92 + ramp) * 65535.0) as u16),
            )
        };
        DynamicImage::from(ImageBuffer::from_fn(1280, 720, pixel)).into()
    }

    /// Whether the sample at this index is opacity rather than light.
    pub fn is_alpha(&self, index: usize) -> bool {
        self.color.has_alpha() && (index + 1).is_multiple_of(self.color.channel_count().into())
    }

    /// Writes a PNG with the channels, depth and colour profile that the picture came with.
    pub fn write_png(&self, path: &Path) -> Result<(), String> {
        let bytes: Vec<u8> = if self.color.bytes_per_pixel() == self.color.channel_count() {
            self.samples.iter().map(|&sample| ((u32::from(sample) + 128) / 257) as u8).collect()
        } else {
            self.samples.iter().flat_map(|sample| sample.to_ne_bytes()).collect()
        };
        let write = || -> ImageResult<()> {
            // Encoded in memory first, so that a failure to encode leaves an existing file whole.
            let mut file = Cursor::new(Vec::new());
            let mut encoder = PngEncoder::new(&mut file);
            if let Some(profile) = &self.profile {
                encoder.set_icc_profile(profile.clone()).map_err(image::ImageError::Unsupported)?;
            }
            encoder.write_image(&bytes, self.width, self.height, self.color.into())?;
            Ok(std::fs::write(path, file.into_inner())?)
        };
        write().map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}

/// The `image` crate fills a JPEG that is cut short with grey. Its decoder can be told to refuse one.
fn check_jpeg(bytes: &[u8]) -> std::io::Result<()> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.set_incremental_mode(true);
    match decoder.decode() {
        Err(error) if error.is_recoverable_eof() => Err(std::io::Error::other("it is cut short")),
        outcome => outcome.map(drop).map_err(std::io::Error::other),
    }
}

impl From<DynamicImage> for Picture {
    fn from(image: DynamicImage) -> Self {
        let (width, height, color) = (image.width(), image.height(), image.color());
        let samples = match color.channel_count() {
            1 => image.into_luma16().into_raw(),
            2 => image.into_luma_alpha16().into_raw(),
            3 => image.into_rgb16().into_raw(),
            _ => image.into_rgba16().into_raw(),
        };
        Self { width, height, color, samples, profile: None }
    }
}
