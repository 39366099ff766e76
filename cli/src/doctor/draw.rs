//! The test draw: a direct and an indirect task draw, compared pixel by pixel.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::scene::{self, SIDE};
use crate::device::Device;
use crate::survey::{API, Vulkan};

#[derive(Serialize, Deserialize)]
pub enum Drawn {
    Correctly,
    /// The loader left the layer out.
    LayerMissing,
}

/// `library` is the layer that should be on, if any should.
pub fn test(index: usize, library: Option<&Path>) -> Result<Drawn> {
    let vulkan = Vulkan::start(API)?;
    if let Some(library) = library {
        if !vulkan.has_layer()? {
            return Ok(Drawn::LayerMissing);
        }
        if let Some(other) = other_copy(library) {
            eprintln!("meshemu: the loader found another copy of the layer first: {other}");
        }
    }
    check(&scene::render(&Device::open(&vulkan, index, true)?)?)?;
    Ok(Drawn::Correctly)
}

/// A loaded library that has the name of `library` but is another file. Only Linux tells.
fn other_copy(library: &Path) -> Option<String> {
    let (maps, ours) = (fs::read_to_string("/proc/self/maps").ok()?, library.canonicalize().ok()?);
    let mut loaded = maps.lines().filter_map(|line| Some(Path::new(&line[line.find('/')?..])));
    let other = loaded.find(|path| path.file_name() == ours.file_name() && *path != ours);
    other.map(|path| path.display().to_string())
}

/// What the shaders draw at a pixel.
fn expected(x: u32, y: u32) -> [u8; 4] {
    let [column, row] = [x, y].map(|at| (at * 4 / SIDE) as u8);
    if column <= row { [51 * (column + 1), 51 * (row + 1), 255, 255] } else { [0; 4] }
}

fn check(pixels: &[[u8; 4]]) -> Result<()> {
    let places = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    let mut wrong = places.zip(pixels).filter(|&((x, y), pixel)| {
        pixel.iter().zip(expected(x, y)).any(|(got, wanted)| got.abs_diff(wanted) > 1)
    });
    if let Some(((x, y), pixel)) = wrong.next() {
        bail!(
            "{} of {} pixels are wrong: ({x}, {y}) is {pixel:?} and should be {:?}",
            wrong.count() + 1,
            pixels.len(),
            expected(x, y)
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_pixel_fails_the_draw() {
        let mut pixels: Vec<_> = (0..SIDE * SIDE).map(|i| expected(i % SIDE, i / SIDE)).collect();
        check(&pixels).unwrap();
        pixels[SIDE as usize + 2] = [0; 4];
        let error = check(&pixels).unwrap_err().to_string();
        assert!(error.starts_with("1 of 4096 pixels are wrong: (2, 1)"), "{error}");
    }
}
