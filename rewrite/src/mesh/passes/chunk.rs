//! How a compute workgroup finds its chunk, and goes through the chunk's groups.
//!
//! [`crate::abi`] describes the tables. All their addresses are the same in every invocation, and
//! nothing writes them meanwhile, so AMD's drivers read them with scalar loads.
//!
//! Workgroup 1 of a dispatch, in chunks of 16 groups, over spans of 20 and 30 groups:
//!
//! ```text
//! list = the last whose first chunk is at most 1; its groups are 16..32
//! span 0, grid 20×1×1:  run WorkgroupId (16, 0, 0) to (19, 0, 0)
//! span 1, grid 5×6×1:   run WorkgroupId (0, 0, 0) to (1, 2, 0)
//! ```

use std::mem::offset_of;

use crate::abi::{CHUNK_ALIGN, DATA_ALIGN, Launch, Span, SpanList, Window};
use crate::error::Result;
use crate::ir::memory::{self, Offset, Region, Sharing};
use crate::ir::*;
use crate::varyings::built_ins;

/// The fields of [`Launch`].
#[derive(Clone, Copy)]
pub struct LaunchValues {
    window: Id,
    pub arena: Id,
    pub score: Id,
    pub probing: Id,
}

/// What a workgroup knows of the groups that it runs.
pub struct Chunk {
    pub launch: LaunchValues,
    pub window: Region,
    pub list: Region,
    /// The workgroup's number in the dispatch.
    pub workgroup: Id,
    /// The number of its first group, and how many groups it has.
    start: Id,
    pub groups: Id,
    /// The offset of the chunk's memory in the arena.
    pub memory: Id,
    /// Where it leaves its draw, or the list of what it emitted.
    pub result: Region,
    /// `LocalInvocationIndex`, and how many invocations there are.
    pub invocation: Id,
    pub invocations: u32,
    /// Which of the subpass's views it runs for, counted from 0.
    pub view: Id,
}

/// One task or mesh group.
pub struct Group {
    /// Its number in the chunk.
    pub index: Id,
    pub span: Region,
    /// Its span's number in the list.
    pub span_index: Id,
    /// The address of its draw record.
    pub record: Id,
    /// Its `WorkgroupId`.
    pub id: [Id; 3],
}

pub fn field(b: &mut Builder, region: Region, offset: usize) -> Id {
    region.word(b, Offset::at(offset as u32))
}

pub fn fields<const N: usize>(b: &mut Builder, region: Region, offset: usize) -> [Id; N] {
    let words = region.load(b, Offset::at(offset as u32), N as u32);
    std::array::from_fn(|n| words[n])
}

fn address_field(b: &mut Builder, region: Region, offset: usize) -> Id {
    let (words, ty) = (fields::<2>(b, region, offset), b.uvec(2));
    b.construct(ty, &words)
}

fn read_only(address: Id) -> Region {
    Region { address, align: DATA_ALIGN, sharing: Sharing::ReadOnly }
}

/// Element `index` of the array of `T` at `array`.
fn element_of<T>(b: &mut Builder, array: Id, index: Id) -> Region {
    let bytes = b.binary_u32(Op::IMul, index, size_of::<T>() as u32);
    read_only(memory::advance(b, array, bytes))
}

/// Runs `body` with the workgroup's chunk, unless the dispatch has more workgroups than chunks and
/// this is a spare one.
pub fn with_own(
    b: &mut Builder,
    invocations: u32,
    views: u32,
    body: impl FnOnce(&mut Builder, Chunk) -> Result<()>,
) -> Result<()> {
    let (uint, uvec3, zero) = (b.uint(), b.uvec(3), b.u32(0));
    let launch = read_launch(b);
    let window = read_only(launch.window);
    let id = built_ins::read(b, BuiltIn::WorkgroupId, uvec3)?;
    let dispatch = built_ins::read(b, BuiltIn::NumWorkgroups, uvec3)?;
    let (x, y, width) = (b.extract(id, 0), b.extract(id, 1), b.extract(dispatch, 0));
    let workgroup = b.multiply_add(y, width, x);
    let lists = address_field(b, window, offset_of!(Window, lists));
    let [chunks, list_count, first_chunk, base, group_bytes] = [
        offset_of!(Window, chunks),
        offset_of!(Window, list_count),
        offset_of!(Window, first_chunk),
        offset_of!(Window, memory),
        offset_of!(Window, group_bytes),
    ]
    .map(|offset| field(b, window, offset));

    let has_chunk = b.compare(Op::ULessThan, workgroup, chunks);
    b.if_then(has_chunk, |b| {
        let number = b.binary(Op::IAdd, first_chunk, workgroup);
        let list = bisect::<SpanList>(b, lists, zero, list_count, number);
        let list = element_of::<SpanList>(b, lists, list);
        let [first_chunk, chunk_groups, start, end] =
            fields(b, list, offset_of!(SpanList, first_chunk));
        let [list_memory, results, result_stride, _] =
            fields(b, list, offset_of!(SpanList, memory));
        let earlier = b.binary(Op::ISub, number, first_chunk);
        let start = b.multiply_add(earlier, chunk_groups, start);
        let left = b.binary(Op::ISub, end, start);
        let groups = b.glsl(GlslStd450Op::UMin, uint, &[left, chunk_groups]);

        let spare = b.u32(CHUNK_ALIGN - 1);
        let chunk_bytes = b.multiply_add(chunk_groups, group_bytes, spare);
        let chunk_bytes = b.binary_u32(Op::BitwiseAnd, chunk_bytes, !(CHUNK_ALIGN - 1));
        let list_memory = b.binary(Op::IAdd, base, list_memory);
        let memory = b.multiply_add(earlier, chunk_bytes, list_memory);
        let result = b.multiply_add(earlier, result_stride, results);
        let address = memory::advance(b, launch.arena, result);
        let result = Region { address, align: DATA_ALIGN, sharing: Sharing::Exclusive };

        let invocation = built_ins::read(b, BuiltIn::LocalInvocationIndex, uint)?;
        let view = if views > 1 { b.extract(id, 2) } else { zero };
        let chunk = Chunk {
            launch,
            window,
            list,
            workgroup,
            start,
            groups,
            memory,
            result,
            invocation,
            invocations,
            view,
        };
        body(b, chunk)
    })
}

impl Chunk {
    pub fn is_first_invocation(&self, b: &mut Builder) -> Id {
        b.compare_u32(Op::IEqual, self.invocation, 0)
    }

    /// Shares `count` items among the invocations; `body` handles one.
    pub fn share<T>(
        &self,
        b: &mut Builder,
        count: u32,
        body: impl FnOnce(&mut Builder, Id) -> T,
    ) -> T {
        b.share(self.invocation, self.invocations, count, body)
    }

    /// The memory of the chunk from `offset` on.
    pub fn region(&self, b: &mut Builder, offset: Id) -> Region {
        let offset = b.binary(Op::IAdd, self.memory, offset);
        let address = memory::advance(b, self.launch.arena, offset);
        Region { address, align: DATA_ALIGN, sharing: Sharing::Exclusive }
    }

    /// Loops over the spans, over the rows of each span's grid, and over each row's groups.
    pub fn for_each_group(
        &self,
        b: &mut Builder,
        body: impl FnOnce(&mut Builder, &Group) -> Result<()>,
    ) -> Result<()> {
        let (uint, zero, one) = (b.uint(), b.u32(0), b.u32(1));
        let spans = address_field(b, self.list, offset_of!(SpanList, spans));
        let span_count = field(b, self.list, offset_of!(SpanList, span_count));
        let first_span = bisect::<Span>(b, spans, zero, span_count, self.start);
        let span = element_of::<Span>(b, spans, first_span);
        let next_id = first_id(b, span, self.start).map(|axis| b.local_with(axis));
        let (next_group, next_span) = (b.local_with(zero), b.local_with(first_span));
        b.do_while(|b| {
            let span_index = b.load(next_span);
            let span = element_of::<Span>(b, spans, span_index);
            let [first, count] = fields(b, span, offset_of!(Span, first));
            let record = address_field(b, span, offset_of!(Span, record));
            let [width, height] = fields(b, span, offset_of!(Span, grid));
            let span_end = b.binary(Op::IAdd, first, count);
            let end = b.binary(Op::ISub, span_end, self.start);
            let end = b.glsl(GlslStd450Op::UMin, uint, &[end, self.groups]);
            b.do_while(|b| {
                let ([first_x, y, z], index) =
                    (next_id.map(|axis| b.load(axis)), b.load(next_group));
                let index_to_x = b.binary(Op::ISub, first_x, index);
                let row_end = b.binary(Op::ISub, width, index_to_x);
                let row_end = b.glsl(GlslStd450Op::UMin, uint, &[row_end, end]);
                b.do_while(|b| {
                    let index = b.increase(next_group, one);
                    let id = [b.binary(Op::IAdd, index, index_to_x), y, z];
                    body(b, &Group { index, span, span_index, record, id })?;
                    let next = b.load(next_group);
                    Ok(b.compare(Op::ULessThan, next, row_end))
                })?;
                let following = following_row(b, y, z, height);
                next_id.iter().zip(following).for_each(|(&axis, value)| b.store(axis, value));
                Ok(b.compare(Op::ULessThan, row_end, end))
            })?;

            let goes_on = b.compare(Op::ULessThan, end, self.groups);
            b.if_then(goes_on, |b| {
                // The next span follows on, but after an empty one there may be thousands more.
                let after = b.binary(Op::IAdd, span_index, one);
                let span = element_of::<Span>(b, spans, after);
                let count = field(b, span, offset_of!(Span, count));
                let (rest, is_empty) =
                    (b.binary(Op::ISub, span_count, after), b.compare(Op::IEqual, count, zero));
                let candidates = b.select(is_empty, rest, one);
                let found = bisect::<Span>(b, spans, after, candidates, span_end);
                b.store(next_span, found);
            });
            next_id.iter().for_each(|&axis| b.store(axis, zero));
            Ok(goes_on)
        })
    }
}

/// The ID of the group `number`, which lies in `span`. GPUs have no integer division, so only a
/// chunk's first group gets its ID this way.
fn first_id(b: &mut Builder, span: Region, number: Id) -> [Id; 3] {
    let first = field(b, span, offset_of!(Span, first));
    let [width, height] = fields(b, span, offset_of!(Span, grid));
    let element = b.binary(Op::ISub, number, first);
    let id = unflatten(b, element, width, height);
    [0, 1, 2].map(|axis| b.extract(id, axis))
}

/// The first ID of the row after the one at `y` and `z`, in a grid of this height.
fn following_row(b: &mut Builder, y: Id, z: Id, height: Id) -> [Id; 3] {
    let (zero, next_y, next_z) =
        (b.u32(0), b.binary_u32(Op::IAdd, y, 1), b.binary_u32(Op::IAdd, z, 1));
    let wraps = b.compare(Op::IEqual, next_y, height);
    [zero, b.select(wraps, zero, next_y), b.select(wraps, next_z, z)]
}

/// The coordinates of `x + y * width + z * width * height`.
pub fn unflatten(b: &mut Builder, index: Id, width: Id, height: Id) -> Id {
    let (x, row) = (b.binary(Op::UMod, index, width), b.binary(Op::UDiv, index, width));
    let (y, z) = (b.binary(Op::UMod, row, height), b.binary(Op::UDiv, row, height));
    let ty = b.uvec(3);
    b.construct(ty, &[x, y, z])
}

fn read_launch(b: &mut Builder) -> LaunchValues {
    let (uint, uvec2) = (b.uint(), b.uvec(2));
    let block = b.structure(&[uvec2, uvec2, uvec2, uint]);
    b.decorate(block, Decoration::Block, &[]);
    let launch = b.add_variable(StorageClass::PushConstant, block, None);
    b.names.insert(launch, "meshemu.launch".into());
    let mut read = |member: u32, offset: usize| {
        b.decorate(Target::member(block, member), Decoration::Offset, &[offset as u32]);
        let pointer = b.access_at(launch, &[member]);
        b.load(pointer)
    };
    LaunchValues {
        window: read(0, offset_of!(Launch, window)),
        arena: read(1, offset_of!(Launch, arena)),
        score: read(2, offset_of!(Launch, score)),
        probing: read(3, offset_of!(Launch, probing)),
    }
}

const _: () = assert!(offset_of!(Span, first) == 0 && offset_of!(SpanList, first_chunk) == 0);

/// Among `count` elements of an array of `T` from `low` on, the last whose first word is at most `key`.
fn bisect<T>(b: &mut Builder, array: Id, low: Id, count: Id, key: Id) -> Id {
    let (low, left) = (b.local_with(low), b.local_with(count));
    let several = |b: &mut Builder| {
        let count = b.load(left);
        b.compare_u32(Op::UGreaterThan, count, 1)
    };
    b.while_loop(several, |b| {
        let (start, count) = (b.load(low), b.load(left));
        let half = b.binary_u32(Op::ShiftRightLogical, count, 1);
        let middle = b.binary(Op::IAdd, start, half);
        let element = element_of::<T>(b, array, middle);
        let first = field(b, element, 0);
        let reached = b.compare(Op::ULessThanEqual, first, key);
        let start = b.select(reached, middle, start);
        let count = b.binary(Op::ISub, count, half);
        b.store(low, start);
        b.store(left, count);
    });
    b.load(low)
}
