//! Meshlets as an engine stores them, for the demo and the benchmarks.

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{Mat4, Vec3, Vec4};

/// Declares bindings 0 to 4, which [`Model::buffers`] fills, and the visibility test.
pub const GLSL: &str = include_str!("shaders/meshlets.glsl");

/// Quads along each side of a meshlet: 64 vertices and 98 triangles.
const SIDE: u32 = 7;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Meshlet {
    pub sphere: [f32; 4],
    /// The mean normal, and the sine of the widest angle from it.
    pub cone: [f32; 4],
    pub first_vertex: u32,
    pub first_triangle: u32,
    pub vertex_count: u32,
    pub triangle_count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub u: f32,
    pub normal: Vec3,
    pub v: f32,
}

#[derive(Default)]
pub struct Model {
    pub meshlets: Vec<Meshlet>,
    pub vertices: Vec<Vertex>,
    pub meshlet_vertices: Vec<u32>,
    /// A corner a byte.
    pub triangles: Vec<u32>,
}

impl Model {
    /// Cuts a surface, given as the position and normal at each u and v from 0 to 1, into meshlets.
    /// Triangles are counter-clockwise where u runs right and v down.
    pub fn from_surface(
        columns: u32,
        rows: u32,
        surface: impl Fn(f32, f32) -> (Vec3, Vec3),
    ) -> Self {
        let mut model = Self::default();
        let (width, height) = (columns * SIDE, rows * SIDE);
        for (x, y) in grid(width + 1, height + 1) {
            let (u, v) = (x as f32 / width as f32, y as f32 / height as f32);
            let (position, normal) = surface(u, v);
            model.vertices.push(Vertex { position, u, normal, v });
        }
        for (column, row) in grid(columns, rows) {
            let indices = grid(SIDE + 1, SIDE + 1)
                .map(|(x, y)| (row * SIDE + y) * (width + 1) + column * SIDE + x);
            model.add_meshlet(&indices.collect::<Vec<_>>());
        }
        model
    }

    fn add_meshlet(&mut self, indices: &[u32]) {
        let vertices = || indices.iter().map(|&index| self.vertices[index as usize]);
        let centre = vertices().map(|vertex| vertex.position).sum::<Vec3>() / indices.len() as f32;
        let radius = vertices().map(|vertex| vertex.position.distance(centre)).fold(0.0, f32::max);
        let axis = vertices().map(|vertex| vertex.normal).sum::<Vec3>().normalize();
        let cosine = vertices().map(|vertex| vertex.normal.dot(axis)).fold(1.0, f32::min).max(0.0);
        self.meshlets.push(Meshlet {
            sphere: centre.extend(radius).into(),
            cone: axis.extend((1.0 - cosine * cosine).sqrt()).into(),
            first_vertex: self.meshlet_vertices.len() as u32,
            first_triangle: self.triangles.len() as u32,
            vertex_count: indices.len() as u32,
            triangle_count: SIDE * SIDE * 2,
        });
        self.meshlet_vertices.extend(indices);
        for (x, y) in grid(SIDE, SIDE) {
            let [a, b, c, d] = [0, 1, SIDE + 1, SIDE + 2].map(|corner| y * (SIDE + 1) + x + corner);
            self.triangles.extend([a | c << 8 | b << 16, b | c << 8 | d << 16]);
        }
    }

    /// The contents of bindings 0 to 4. The last is the uniform one.
    pub fn buffers(&self, view_projection: Mat4, eye: Vec3) -> [Vec<u8>; 5] {
        [
            cast_slice(&self.meshlets),
            cast_slice(&self.vertices),
            cast_slice(&self.meshlet_vertices),
            cast_slice(&self.triangles),
            cast_slice(&camera(view_projection, eye)),
        ]
        .map(<[u8]>::to_vec)
    }
}

/// The contents of binding 4.
pub(crate) fn camera(view_projection: Mat4, eye: Vec3) -> Vec<Vec4> {
    let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
    let planes = [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length());
    let matrix = [0, 1, 2, 3].map(|column| view_projection.col(column));
    [&matrix[..], &planes, &[eye.extend(1.0)]].concat()
}

fn grid(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}
