//! What the scene's draws leave on a canvas, computed on the host.

use meshemu_tests::*;

use super::Draw;

#[derive(Clone)]
pub struct Picture {
    pub colors: Vec<u32>,
    /// In 256ths, if depth is tested.
    pub depths: Option<Vec<u32>>,
}

impl Picture {
    pub fn of(canvas: &Canvas, draws: &[Draw]) -> Self {
        let cells = (canvas.area.extent.width * canvas.area.extent.height) as usize;
        let depths = canvas.options.depth.then(|| vec![256; cells]);
        let mut picture = Self { colors: vec![0; cells], depths };
        picture.draw(draws);
        picture
    }

    pub fn draw(&mut self, draws: &[Draw]) {
        self.draw_where(draws, |_| true);
    }

    /// Draws on the pixels, counted row by row, that `passes` lets through.
    pub fn draw_where(&mut self, draws: &[Draw], mut passes: impl FnMut(usize) -> bool) {
        for hash in draws.iter().flat_map(|draw| (0..draw.groups).map(|g| hash(draw.seed, g))) {
            let cell = hash as usize % self.colors.len();
            if !passes(cell) {
                continue;
            }
            if let Some(depths) = &mut self.depths {
                if hash >> 24 > depths[cell] {
                    continue;
                }
                depths[cell] = hash >> 24;
            }
            self.colors[cell] = ((self.colors[cell] >> 24) + 1).min(255) << 24 | hash >> 8;
        }
    }

    /// Asserts what [`copy_out`](super::copy_out) has left in a buffer.
    #[track_caller]
    pub fn expect_copy(&self, canvas: &Canvas, buffer: &Buffer) {
        let Image { width, height, .. } = canvas.color;
        let pixels: Pixels = Pixels { width, height, data: buffer.read() };
        pixels.expect_cells(|cell| self.colors[cell as usize].to_le_bytes());
    }

    /// Asserts an image's first layer.
    #[track_caller]
    pub fn expect(&self, gpu: &Gpu, image: &Image) {
        let pixels: Pixels = gpu.read(&Image { layers: 1, ..*image });
        pixels.expect_cells(|cell| self.colors[cell as usize].to_le_bytes());
    }
}

fn hash(seed: u32, group: u32) -> u32 {
    let x = group.wrapping_mul(0x9e37_79b1).wrapping_add(seed.wrapping_mul(0x85eb_ca6b));
    let x = (x ^ (x >> 15)).wrapping_mul(0x2c1b_3c6d);
    let x = (x ^ (x >> 12)).wrapping_mul(0x297a_2d39);
    x ^ (x >> 15)
}
