//! Images on the host, and their comparison.

use std::fmt::{Debug, Write};
use std::path::Path;
use std::{any::Any, fs, io};

use serde::{Deserialize, Serialize};

use crate::scratch;

/// An RGBA8 texel. `n.to_le_bytes()` is the shaders' `RGBA(n)`.
pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const WHITE: Rgba = [255; 4];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];

/// Rows of texels. An image's layers lie one below the other, so y goes on past `height`.
/// Read an RGBA8 image as `u32` to get back the n of `RGBA(n)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pixels<T = Rgba> {
    pub width: u32,
    pub height: u32,
    pub data: Vec<T>,
}

impl<T: Copy + Debug + PartialEq + 'static> Pixels<T> {
    pub fn at(&self, x: u32, y: u32) -> T {
        self.data[(y * self.width + x) as usize]
    }

    /// Asserts every texel, by its x and y.
    #[track_caller]
    pub fn expect(&self, expected: impl Fn(u32, u32) -> T) {
        self.expect_by(expected, |a, b| a == b);
    }

    /// Asserts every texel, by its number as in `CELL(i, k)`.
    #[track_caller]
    pub fn expect_cells(&self, expected: impl Fn(u32) -> T) {
        self.expect(|x, y| expected(y * self.width + x));
    }

    #[track_caller]
    pub fn expect_same(&self, other: &Self) {
        assert_eq!(
            (self.width, self.data.len()),
            (other.width, other.data.len()),
            "the sizes differ"
        );
        self.expect(|x, y| other.at(x, y));
    }

    /// Asserts every texel with `same(found, expected)`. A failure lists the first wrong texels
    /// and maps them all, and saves both RGBA8 images in the test's folder.
    #[track_caller]
    pub fn expect_by(&self, expected: impl Fn(u32, u32) -> T, same: impl Fn(T, T) -> bool) {
        let (width, count) = (self.width, self.data.len() as u32);
        let expected =
            Self { data: (0..count).map(|i| expected(i % width, i / width)).collect(), ..*self };
        let wrong: Vec<_> = (0..count)
            .map(|i| (i % width, i / width))
            .filter(|&(x, y)| !same(self.at(x, y), expected.at(x, y)))
            .collect();
        if wrong.is_empty() {
            return;
        }
        let mut text = format!("{} of {count} texels are wrong:\n", wrong.len());
        for &(x, y) in wrong.iter().take(8) {
            writeln!(text, "  ({x}, {y}) is {:?}, not {:?}", self.at(x, y), expected.at(x, y))
                .unwrap();
        }
        let rows = count / width;
        let (step_x, step_y) = (width.div_ceil(64), rows.div_ceil(32));
        let mut map =
            vec![vec!['.'; width.div_ceil(step_x) as usize]; rows.div_ceil(step_y) as usize];
        wrong.iter().for_each(|(x, y)| map[(y / step_y) as usize][(x / step_x) as usize] = 'X');
        map.iter().for_each(|row| writeln!(text, "  {}", String::from_iter(row)).unwrap());
        for (name, pixels) in [("found.png", self), ("expected.png", &expected)] {
            if let Some(pixels) = (pixels as &dyn Any).downcast_ref::<Pixels>() {
                let _ = pixels.save(&scratch().join(name));
            }
        }
        panic!("{text}");
    }
}

impl Pixels {
    /// Asserts every texel to within `tolerance` in each channel.
    #[track_caller]
    pub fn expect_near(&self, tolerance: u8, expected: impl Fn(u32, u32) -> Rgba) {
        self.expect_by(expected, |a, b| a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= tolerance));
    }

    /// Writes a PNG, without the alpha channel.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let file = io::BufWriter::new(fs::File::create(path)?);
        let mut encoder = png::Encoder::new(file, self.width, self.data.len() as u32 / self.width);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(
            &self.data.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>(),
        )?;
        Ok(writer.finish()?)
    }
}
