//! Shaders in the shape that console recompilers emit. A random guest program is both translated to
//! GLSL and interpreted here.

use std::fmt::Write;

use fastrand::Rng;
use meshemu_tests::*;

cases! {
    On::REWRITTEN | On::GPU_NATIVE => structured_with_one_lane, structured_with_two_lanes;
    On::REWRITTEN | On::GPU_NATIVE => dispatcher_with_one_lane, dispatcher_with_two_lanes;
}

const LANES: usize = 64;
const REGISTERS: usize = 160;
const BLOCKS: u32 = 14;
const GROUPS: u32 = 12;
/// Each takes its three vertices from three lanes.
const TRIANGLES: u32 = 20;

#[derive(Clone, Copy)]
enum Operation {
    /// Times three, plus another register.
    Mix(usize),
    /// Exclusive or with a word of the push constants.
    Push(usize),
    /// Plus a register of the neighbouring lane.
    Swizzle(usize),
    /// Replaced by a register of the opposite lane, through the top of shared memory.
    Exchange(usize),
    /// Plus one in the lanes where another register is odd.
    Masked(usize),
}

/// All of these depend on the workgroup alone, as a guest's scalar branches do.
#[derive(Clone, Copy)]
enum Exit {
    Next,
    /// Skips as many as two blocks, by this word of the push constants.
    Indirect(usize),
    /// Exports and returns in this workgroup.
    Return(u32),
}

struct Guest {
    blocks: Vec<(Vec<(usize, Operation)>, Exit)>,
    pushed: [u32; 32],
}

impl Guest {
    fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut blocks = Vec::new();
        for block in 0..BLOCKS {
            let operations = (0..10).map(|n| {
                let source = random.usize(..REGISTERS);
                let operation = match n {
                    0 if block % 5 == 1 => Operation::Exchange(source),
                    1 => Operation::Swizzle(source),
                    2 => Operation::Masked(source),
                    3 | 4 => Operation::Push(31 - (block as usize * 2 + n - 3)),
                    _ => Operation::Mix(source),
                };
                (random.usize(..REGISTERS), operation)
            });
            let operations = operations.collect();
            let exit =
                [Exit::Return(block * 2 / 3), Exit::Indirect(block as usize / 3), Exit::Next]
                    [block as usize % 3];
            blocks.push((operations, exit));
        }
        Self { blocks, pushed: std::array::from_fn(|_| random.u32(..)) }
    }

    /// What each lane exports: a digest of its registers.
    fn interpret(&self, group: u32) -> [u32; LANES] {
        let mut registers: Vec<[u32; LANES]> = (0..REGISTERS as u32)
            .map(|register| std::array::from_fn(|lane| lane as u32 * (register + 1) + group))
            .collect();
        let mut block = 0;
        while let Some((operations, exit)) = self.blocks.get(block) {
            for &(register, operation) in operations {
                registers[register] = std::array::from_fn(|lane| {
                    let old = registers[register][lane];
                    match operation {
                        Operation::Mix(source) => {
                            old.wrapping_mul(3).wrapping_add(registers[source][lane])
                        }
                        Operation::Push(word) => old ^ self.pushed[word],
                        Operation::Swizzle(source) => old.wrapping_add(registers[source][lane ^ 1]),
                        Operation::Exchange(source) => registers[source][LANES - 1 - lane],
                        Operation::Masked(source) => old.wrapping_add(registers[source][lane] & 1),
                    }
                });
            }
            block += match *exit {
                Exit::Indirect(word) => 1 + ((self.pushed[word] ^ group) % 3) as usize,
                Exit::Return(leaver) if leaver == group => break,
                _ => 1,
            };
        }
        std::array::from_fn(|lane| {
            registers.iter().fold(0u32, |hash, register| hash.wrapping_mul(5) ^ register[lane])
        })
    }

    /// The guest function, for `halves` guest lanes an invocation.
    fn translate(&self, dispatcher: bool, halves: usize) -> String {
        let each = |line: &dyn Fn(usize) -> String| (0..halves).map(line).collect::<String>();
        let export = each(&|h| {
            let digest: String = (0..REGISTERS)
                .map(|register| format!("hash = hash * 5 ^ v{register}_{h}; "))
                .collect();
            format!("hash = 0; {digest}export(lane{h}, hash);\n")
        });
        let mut text = each(&|h| {
            let registers = (0..REGISTERS).map(|register| {
                format!("uint v{register}_{h} = lane{h} * {} + group;\n", register + 1)
            });
            format!(
                "uint lane{h} = gl_LocalInvocationIndex + {};\n{}",
                h * LANES / halves,
                registers.collect::<String>()
            )
        });
        text += "uint hash, pc = 0;\n";
        text += if dispatcher { "while (true) switch (pc) {\n" } else { "" };
        for (block, (operations, exit)) in self.blocks.iter().enumerate() {
            let opening =
                if dispatcher { format!("case {block}:") } else { format!("if (pc == {block})") };
            writeln!(text, "{opening} {{").unwrap();
            for &(register, operation) in operations {
                if let Operation::Exchange(source) = operation {
                    writeln!(
                        text,
                        "barrier(); {}barrier();",
                        each(&|h| format!("lds[lds.length() - 1 - lane{h}] = v{source}_{h}; "))
                    )
                    .unwrap();
                }
                text += &each(&|h| match operation {
                    Operation::Mix(source) => {
                        format!("v{register}_{h} = v{register}_{h} * 3 + v{source}_{h};\n")
                    }
                    Operation::Push(word) => format!("v{register}_{h} ^= pushed[{word}];\n"),
                    Operation::Swizzle(source) => {
                        format!("v{register}_{h} += subgroupShuffleXor(v{source}_{h}, 1);\n")
                    }
                    Operation::Exchange(_) => {
                        format!("v{register}_{h} = lds[lds.length() - {LANES} + lane{h}];\n")
                    }
                    Operation::Masked(source) => {
                        format!("if ((v{source}_{h} & 1) != 0) v{register}_{h}++;\n")
                    }
                });
            }
            match exit {
                Exit::Next => {}
                Exit::Indirect(word) => {
                    writeln!(text, "pc += (pushed[{word}] ^ group) % 3;").unwrap()
                }
                Exit::Return(leaver) => {
                    writeln!(text, "if (group == {leaver}) {{ {export}return; }}").unwrap()
                }
            }
            text += if dispatcher { "pc++; break; }\n" } else { "pc++; }\n" };
        }
        text + &if dispatcher { format!("default: {export}return; }}") } else { export }
    }
}

fn expect_guest(dispatcher: bool, halves: usize) {
    let gpu = Gpu::new();
    let canvas =
        gpu.canvas_with(TRIANGLES, GROUPS, CanvasOptions { layers: 2, ..Default::default() });
    let guest = Guest::random(u64::from(dispatcher) + halves as u64 * 2);
    let source = include_str!("shaders/recompiled.mesh")
        .replace("GUEST_PROGRAM", &guest.translate(dispatcher, halves));
    let mesh = Shader::from(source)
        .define("INVOCATIONS", LANES / halves)
        .define("TRIANGLES", TRIANGLES)
        .define("LDS_WORDS", gpu.mesh_properties.max_mesh_shared_memory_size / 4 - 512);
    let fragment = crate::outputs::showing(
        "layout(location = 0) flat in vec4 parameter;",
        "packUnorm4x8(parameter)",
    );
    let pipeline = gpu.pipeline(&canvas).push_bytes(128).mesh(mesh).fragment(fragment).build();
    let pixels = gpu.render(&canvas, |commands| {
        commands.bind(&pipeline);
        commands.push(&pipeline, 0, &guest.pushed);
        commands.draw_mesh(1, GROUPS, 1);
    });
    let exports: Vec<_> = (0..GROUPS).map(|group| guest.interpret(group)).collect();
    pixels.expect(|triangle, y| {
        let (layer, group) = (y / GROUPS, y % GROUPS);
        let [vertex, primitive] =
            [triangle * 3, triangle].map(|lane| exports[group as usize][lane as usize]);
        let drawn =
            triangle < TRIANGLES - group && primitive >> 8 & 1 == layer && primitive >> 12 & 3 != 0;
        if drawn { vertex } else { 0 }
    });
}

fn structured_with_one_lane() {
    expect_guest(false, 1);
}

fn structured_with_two_lanes() {
    expect_guest(false, 2);
}

fn dispatcher_with_one_lane() {
    expect_guest(true, 1);
}

fn dispatcher_with_two_lanes() {
    expect_guest(true, 2);
}
