//! Finds out whether a mesh group may run a loop, in the finished compute shader.
//!
//! Lavapipe ends all of an invocation's loops once they have run 65,535 iterations together, so groups that
//! loop cannot share a chunk there. This can go when that limit does. The loops that count are the
//! application's, and those in which the layer clears and copies for one group:
//!
//! ```text
//! while (several lists) bisect;          once a chunk
//! do {
//!     do {                               the groups of a span's rows
//!         shader();                      counts, if it has a loop
//!         for (...) append indices;      counts
//!     } while (groups left);
//! } while (spans left);
//! ```

use std::ops::Range;

use crate::ir::*;

pub fn group_may_loop(m: &Module) -> bool {
    let has_loop = |function: &Function| match function.id() == m.entries[0].function {
        true => calls_beside_loops(function),
        false => function.insts().any(|inst| inst.op == Op::LoopMerge),
    };
    // The driver runs a ray query as a loop.
    let traces_rays = m.insts().any(|inst| inst.op == Op::RayQueryProceedKHR);
    traces_rays || m.functions.iter().any(has_loop)
}

/// Some call, such as that of the application's shader, is in no innermost loop.
fn calls_beside_loops(main: &Function) -> bool {
    let loops = loops(main);
    let is_innermost = |blocks: &Range<usize>| {
        !loops.iter().any(|other| other != blocks && blocks.contains(&other.start))
    };
    main.blocks.iter().enumerate().any(|(index, block)| {
        block.insts.iter().any(|inst| inst.op == Op::FunctionCall)
            && !loops.iter().any(|blocks| blocks.contains(&index) && is_innermost(blocks))
    })
}

/// The blocks from each loop's header to its merge block. The builder writes a loop's body between them.
fn loops(function: &Function) -> Vec<Range<usize>> {
    let blocks = &function.blocks;
    let from_header = |(header, block): (usize, &Block)| {
        let merge = block.merge().filter(|merge| merge.op == Op::LoopMerge)?.arg(0);
        Some(header..blocks.iter().position(|block| block.label == merge).unwrap_or(blocks.len()))
    };
    blocks.iter().enumerate().filter_map(from_header).collect()
}
