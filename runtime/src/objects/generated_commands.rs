//! Layouts of device-generated commands.
//!
//! The driver's layout for mesh draws is a classic one: the push constants that a fragment shader can
//! see, and an indexed draw. Its stream lies in the arena, and has an entry for each chunk.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, ShaderStageFlags as Shaders};
use bumpalo::Bump;
use meshemu_api::types::{
    GeneratedCommandsInfoEXT, GeneratedCommandsMemoryRequirementsInfoEXT as RequirementsInfo,
    GeneratedCommandsShaderInfoEXT as ShaderInfo,
    IndirectCommandsLayoutCreateInfoEXT as LayoutInfo, IndirectCommandsLayoutTokenEXT as Token,
    IndirectCommandsPushConstantTokenEXT as PushToken, IndirectCommandsTokenDataEXT as TokenData,
};
use meshemu_api::{Chain, array, bit_range, detach_chain, find};
use meshemu_planner::Kernel;
use meshemu_planner::abi::{WORD_FROM_INDEX, WORD_FROM_PUSH};
use meshemu_rewrite::abi::{ChunkDraw, DATA_ALIGN};

use super::shaders::Shaders as ShaderObjects;
use super::table::Table;
use crate::gpu::{Callbacks, stages};
use crate::pipelines::{Compiler, Graphics, MeshShaders, Program, driver_push_ranges};

const EXPLICIT_PREPROCESS: u32 = 1;

/// `VkIndirectCommandsTokenTypeEXT`.
const PUSH_CONSTANT: u32 = 1;
const SEQUENCE_INDEX: u32 = 2;
const DRAW_INDEXED: u32 = 5;
const PUSH_DATA: u32 = 1_000_135_000;
const PUSH_DATA_SEQUENCE_INDEX: u32 = 1_000_135_001;
const DRAW_MESH_TASKS: u32 = 1_000_328_000;
const DRAW_MESH_TASKS_COUNT: u32 = 1_000_328_001;

/// A `VkIndirectCommandsLayoutEXT`, which ash does not know.
#[derive(Clone, Copy)]
struct Handle(u64);

impl vk::Handle for Handle {
    const TYPE: vk::ObjectType = vk::ObjectType::from_raw(1_000_572_000);

    fn as_raw(self) -> u64 {
        self.0
    }

    fn from_raw(raw: u64) -> Self {
        Self(raw)
    }
}

/// A layout whose action is a mesh draw.
#[derive(Default)]
pub struct MeshLayout {
    pub stride: u32,
    /// The offset of the action's data.
    pub action: u32,
    /// The action's data points to a list of draws, rather than being one.
    pub has_lists: bool,
    /// For each word of the push constants, where a sequence has it from.
    pub word_sources: Vec<u32>,
    /// The same for the words of the classic stream that come before its draw.
    pub streamed: Vec<u32>,
    /// A bit for each word of the push constants that `streamed` has a source for.
    pub streamed_words: u128,
    stages: Shaders,
}

impl MeshLayout {
    /// Takes a token that sets push constants, and gives the classic layout's for it, if it has one.
    fn add_push(
        &mut self,
        bump: &Bump,
        token: &Token,
        range: vk::PushConstantRange,
    ) -> Option<Token> {
        let (first, words) = (range.offset / 4, range.size / 4);
        let is_index = matches!(token.ty, SEQUENCE_INDEX | PUSH_DATA_SEQUENCE_INDEX);
        let source = |word| if is_index { WORD_FROM_INDEX } else { token.offset + word * 4 };
        self.word_sources
            .resize(self.word_sources.len().max((first + words) as usize), WORD_FROM_PUSH);
        (0..words).for_each(|word| self.word_sources[(first + word) as usize] = source(word));
        range.stage_flags.contains(Shaders::FRAGMENT).then(|| {
            let offset = self.streamed.len() as u32 * 4;
            self.streamed.extend((0..words).map(source));
            self.streamed_words |= bit_range(first, words);
            let update_range = range.stage_flags(stages::without_mesh(range.stage_flags));
            let data = TokenData { p_push_constant: bump.alloc(PushToken { update_range }) };
            let ty = if token.ty < PUSH_DATA { PUSH_CONSTANT } else { PUSH_DATA };
            Token { ty, data, offset, ..*token }
        })
    }

    /// Where an entry of the classic stream has its draw.
    fn draw_offset(&self) -> u32 {
        (self.streamed.len() as u32 * 4).next_multiple_of(DATA_ALIGN)
    }

    /// What executes the classic stream for the application's `info`, but for the stream's addresses.
    pub unsafe fn classic(
        &self,
        bump: &Bump,
        info: &GeneratedCommandsInfoEXT,
        program: &Program,
    ) -> GeneratedCommandsInfoEXT {
        let mut chain = unsafe { Chain::new(bump, detach_chain(bump, info.p_next)) };
        name_shaders(&mut chain, bump, program);
        GeneratedCommandsInfoEXT {
            p_next: chain.head(),
            shader_stages: self.stages,
            max_sequence_count: classic_sequences(info.max_sequence_count),
            max_draw_count: 1,
            ..*info
        }
    }
}

/// The most entries in the classic stream for so many `sequences`: one for each, and more, so
/// that large ones can be divided among workgroups.
fn classic_sequences(sequences: u32) -> u32 {
    /// The least `maxIndirectSequenceCount`.
    const LIMIT: u32 = 1 << 20;
    sequences.saturating_add(2048).min(LIMIT)
}

/// Puts the shader objects that the driver runs in place of the application's.
fn name_shaders(chain: &mut Chain, bump: &Bump, program: &Program) {
    if let Graphics::Objects { shaders, .. } = &program.graphics {
        let count = if shaders[1] == vk::ShaderEXT::null() { 1 } else { 2 };
        chain.edit(|info: &mut ShaderInfo| {
            (info.shader_count, info.p_shaders) = (count, bump.alloc(*shaders).as_ptr())
        });
    }
}

pub struct GeneratedCommands {
    compiler: Arc<Compiler>,
    shaders: Arc<ShaderObjects>,
    mesh_layouts: Table<Handle, MeshLayout>,
}

impl GeneratedCommands {
    pub(super) fn new(compiler: &Arc<Compiler>, shaders: &Arc<ShaderObjects>) -> Self {
        Self {
            compiler: compiler.clone(),
            shaders: shaders.clone(),
            mesh_layouts: Table::default(),
        }
    }

    pub(crate) fn mesh_layout(&self, handle: u64) -> Option<Arc<MeshLayout>> {
        self.mesh_layouts.get(Handle(handle))
    }

    /// Explicit preprocessing reads the state of another command buffer that is being recorded,
    /// which capture has not yet given to the driver. So commands preprocess when they execute:
    /// their inputs cannot change in between (11046, 11048).
    pub unsafe fn create_indirect_commands_layout_ext(
        &self,
        info: *const LayoutInfo,
        callbacks: Callbacks,
        out: *mut u64,
    ) -> VkResult<()> {
        let (mut info, out, bump) = unsafe { (*info, &mut *out, Bump::new()) };
        info.flags &= !EXPLICIT_PREPROCESS;
        let mut chain = unsafe { Chain::new(&bump, info.p_next) };
        chain.edit(|layout: &mut vk::PipelineLayoutCreateInfo| {
            let ranges =
                unsafe { array(layout.p_push_constant_ranges, layout.push_constant_range_count) };
            *layout =
                layout.push_constant_ranges(bump.alloc_slice_copy(&driver_push_ranges(ranges)));
        });
        info.p_next = chain.head();

        let tokens = unsafe { array(info.p_tokens, info.token_count) };
        let action =
            tokens.last().filter(|last| matches!(last.ty, DRAW_MESH_TASKS | DRAW_MESH_TASKS_COUNT));
        let mut layout = MeshLayout {
            stride: info.indirect_stride,
            stages: Shaders::VERTEX | info.shader_stages & Shaders::FRAGMENT,
            ..Default::default()
        };
        if action.is_some() {
            // It is compiled now, rather than in the middle of a frame.
            unsafe {
                self.compiler.kernels.get(Kernel::AllocSequences, vk::PipelineCache::null())
            }?;
        }
        let mut own = Vec::new();
        for token in tokens {
            own.extend(match token.ty {
                PUSH_CONSTANT | SEQUENCE_INDEX | PUSH_DATA | PUSH_DATA_SEQUENCE_INDEX => {
                    // SAFETY: the type says which member it has.
                    let range = unsafe { (*token.data.p_push_constant).update_range };
                    if action.is_some() {
                        layout.add_push(&bump, token, range)
                    } else {
                        let update_range = range.stage_flags(stages::without_mesh(range.stage_flags));
                        Some(Token { data: TokenData { p_push_constant: bump.alloc(PushToken { update_range }) }, ..*token })
                    }
                }
                DRAW_MESH_TASKS | DRAW_MESH_TASKS_COUNT => {
                    (layout.action, layout.has_lists) = (token.offset, token.ty == DRAW_MESH_TASKS_COUNT);
                    (info.shader_stages, info.indirect_stride) = (layout.stages, layout.draw_offset() + size_of::<ChunkDraw>() as u32);
                    Some(Token { ty: DRAW_INDEXED, offset: layout.draw_offset(), ..*token })
                }
                _ if action.is_some() => {
                    tracing::error!("generated mesh draws cannot have a token of type {}: execution sets do not cover mesh stages", token.ty);
                    return Err(vk::Result::ERROR_FEATURE_NOT_PRESENT);
                }
                _ => Some(*token),
            });
        }
        (info.token_count, info.p_tokens) = (own.len() as u32, own.as_ptr());
        let gpu = &self.compiler.gpu;
        unsafe {
            gpu.next.create_indirect_commands_layout_ext(gpu.handle(), &info, callbacks, out)
        }
        .result()?;
        if action.is_some() {
            self.mesh_layouts.insert(Handle(*out), layout);
        }
        Ok(())
    }

    pub unsafe fn destroy_indirect_commands_layout_ext(&self, layout: u64, callbacks: Callbacks) {
        let gpu = &self.compiler.gpu;
        self.mesh_layouts.remove(Handle(layout));
        unsafe { gpu.next.destroy_indirect_commands_layout_ext(gpu.handle(), layout, callbacks) };
    }

    pub unsafe fn get_generated_commands_memory_requirements_ext(
        &self,
        info: *const RequirementsInfo,
        out: *mut vk::MemoryRequirements2<'static>,
    ) {
        let (mut info, out, bump) = unsafe { (*info, &mut *out, Bump::new()) };
        let (gpu, layout) = (&self.compiler.gpu, self.mesh_layout(info.indirect_commands_layout));
        if let Some(layout) = layout {
            let mut chain = unsafe { Chain::new(&bump, info.p_next) };
            if let Some(named) = unsafe { find::<ShaderInfo>(info.p_next) } {
                let mut shaders = MeshShaders::default();
                for shader in unsafe { array(named.p_shaders, named.shader_count) }
                    .iter()
                    .filter_map(|&handle| self.shaders.get(handle))
                {
                    shaders.bind(shader.stage.kind, || Some(shader.clone()));
                }
                // The failure is logged, and the draw will meet it again.
                let Ok(program) = (unsafe { shaders.program(&self.compiler, 0) }) else {
                    return out.memory_requirements = Default::default();
                };
                name_shaders(&mut chain, &bump, &program);
            }
            (info.p_next, info.max_draw_count) = (chain.head(), 1);
            if !layout.streamed.is_empty() {
                info.max_sequence_count = classic_sequences(info.max_sequence_count);
            }
        }
        unsafe {
            gpu.next.get_generated_commands_memory_requirements_ext(gpu.handle(), &info, out)
        };
    }
}
