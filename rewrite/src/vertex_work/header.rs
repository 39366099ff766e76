//! The words of a slot from which a vertex shader learns about its mesh group. It holds only what
//! the slice needs, and so may be empty.

use std::mem::offset_of;

use super::slice::{Capture, Slice};
use crate::abi::Span;
use crate::error::Result;
use crate::ir::*;
use crate::memory::{Offset, Region, to_words};
use crate::passes::launch::{Group, field};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    /// The capture at this place in the slice's.
    Capture(usize),
    /// A built-in's variable, as invocation 0 has it.
    Input(Id),
    /// The address of the draw record.
    Record,
    /// The offset of the payload.
    Payload,
}

#[derive(Clone, Default)]
pub struct Header {
    /// Each with its number of words.
    fields: Vec<(Field, u32)>,
    captures: Vec<Capture>,
    /// The private variable in which the mesh shader notes each capture.
    notes: Vec<Id>,
}

impl Header {
    pub(super) fn new(m: &Module, slice: &Slice) -> Self {
        let words = |ty| if let Type::Pointer { .. } = m.ty(ty) { 2 } else { m.components(ty).1 };
        let captures = slice.captures.iter().zip(0..);
        let mut fields: Vec<_> = captures.map(|(c, n)| (Field::Capture(n), words(c.ty))).collect();
        for inst in m.globals().iter().filter(|inst| slice.variables.contains(&inst.id)) {
            use BuiltIn::{DrawIndex, GlobalInvocationId, NumWorkgroups, WorkgroupId};
            let field = match (m.class_of(inst.id), m.built_in(inst.id)) {
                (Some(StorageClass::PushConstant), _) => (Field::Record, 2),
                (Some(StorageClass::TaskPayloadWorkgroupEXT), _) => (Field::Payload, 1),
                (_, Some(WorkgroupId | NumWorkgroups | GlobalInvocationId | DrawIndex)) => {
                    (Field::Input(inst.id), words(m.pointee(inst.id)))
                }
                _ => continue,
            };
            fields.extend((!fields.contains(&field)).then_some(field));
        }
        Self { fields, captures: slice.captures.clone(), notes: Vec::new() }
    }

    /// Rounded up to what whole accesses cover.
    fn words(&self) -> u32 {
        let words: u32 = self.fields.iter().map(|&(_, words)| words).sum();
        if words > 2 { words.next_multiple_of(4) } else { words }
    }

    pub fn bytes(&self) -> u32 {
        self.words() * 4
    }

    /// Makes the mesh shader keep each capture until it ends.
    pub(super) fn note_captures(&mut self, m: &mut Module) -> Result<()> {
        for &(_, words) in &self.fields[..self.captures.len()] {
            let ty = m.uvec(words);
            let zero = m.null(ty);
            self.notes.push(m.add_variable(StorageClass::Private, ty, Some(zero)));
        }
        let mut due: Vec<(&Capture, &Id)> = Vec::new();
        m.rewrite(|b, inst| {
            // Phis must stay together.
            for (capture, &note) in due.extract_if(.., |_| inst.op != Op::Phi) {
                let part = |value, &index| b.extract(value, index);
                let value = capture.indices.iter().fold(capture.value, part);
                let words = to_words(b, value)?;
                let words = b.construct(b.pointee(note), &words);
                b.store(note, words);
            }
            due.extend(self.captures.iter().zip(&self.notes).filter(|(c, _)| c.value == inst.id));
            b.push(inst);
            Ok(())
        })
    }

    /// For invocation 0, when the mesh shader has run.
    pub fn write(&self, b: &mut Builder, group: &Group, slot: Region, offset: u32) -> Result<()> {
        let mut words = Vec::new();
        for &(kind, count) in &self.fields {
            let mut of_span = |start: usize| {
                (0..count as usize).map(|n| field(b, group.span, start + 4 * n)).collect()
            };
            let mut values = match kind {
                Field::Record => of_span(offset_of!(Span, record)),
                Field::Payload => of_span(offset_of!(Span, payload)),
                Field::Capture(place) => load_words(b, self.notes[place])?,
                Field::Input(variable) => load_words(b, variable)?,
            };
            values.resize(count as usize, b.u32(0));
            words.extend(values);
        }
        words.resize(self.words() as usize, b.u32(0));
        if !words.is_empty() {
            slot.store(b, Offset::at(offset), &words);
        }
        Ok(())
    }

    /// The words of each field.
    pub(super) fn read(&self, b: &mut Builder, slot: Region, offset: u32) -> Map<Field, Vec<Id>> {
        if self.fields.is_empty() {
            return Map::default();
        }
        let mut words = slot.load(b, Offset::at(offset), self.words()).into_iter();
        let take = |&(kind, count)| (kind, words.by_ref().take(count as usize).collect());
        self.fields.iter().map(take).collect()
    }

    /// The words of the capture at `place`.
    pub(super) fn capture_words(&self, place: usize) -> u32 {
        self.fields[place].1
    }
}

pub(super) fn load_words(b: &mut Builder, variable: Id) -> Result<Vec<Id>> {
    let value = b.load(variable);
    to_words(b, value)
}
