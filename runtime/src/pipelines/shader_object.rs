//! A shader object of the application's.
//!
//! The layer keeps its code and layout, since what the driver finally runs depends on the shaders that
//! it meets in a draw. The handle is a real one of the driver's: for a mesh shader that of an empty
//! compute shader, and for a fragment shader with barycentrics that of an empty fragment shader.

use std::ffi::CStr;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, ShaderCreateFlagsEXT as CreateFlags, ShaderStageFlags as Kind};
use bumpalo::Bump;
use meshemu_api::{Chain, array};
use meshemu_rewrite::classic::Assembly;

use super::binary::{self, Contents};
use super::classic::draws::DrawNeeds;
use super::code::Code;
use super::combinations::Combinations;
use super::concern::RewriteReason;
use super::layout::{ComputeLayout, SetLayout, driver_push_ranges, handles};
use super::mappings::Mappings;
use super::program::Program;
use super::stage::{Constants, Stage, required_subgroup_size};
use crate::gpu::stages::MESH_SHADERS;
use crate::gpu::{Gpu, Need, Owned, Shader, created};

const INDIRECT_BINDABLE: CreateFlags = CreateFlags::from_raw(1 << 7);
const DESCRIPTOR_HEAP: CreateFlags = CreateFlags::from_raw(1 << 10);

pub type ShaderInfo = vk::ShaderCreateInfoEXT<'static>;

/// What the driver runs for one combination of classic shaders.
pub struct Adapted {
    /// Its shader for each stage.
    pub shaders: [Option<Owned<vk::ShaderEXT>>; 5],
    pub needs: Arc<DrawNeeds>,
}

pub struct ShaderObject {
    /// The driver's handle, which for a task or mesh shader is that of a placeholder.
    pub handle: vk::ShaderEXT,
    pub stage: Stage,
    pub concern: RewriteReason,
    /// It is a fragment shader that reads `PrimitiveId`, which this device can give it only in mesh draws.
    pub lacks_primitive_id: bool,
    /// The classic combinations that it keeps: those in which no shader has a greater `concern`.
    pub(super) adaptations: Combinations<Self, 5, Assembly, Adapted>,
    flags: CreateFlags,
    sets: Vec<Option<Arc<SetLayout>>>,
    push_ranges: Vec<vk::PushConstantRange>,
    /// A mesh shader's layout for compute, unless it uses descriptor heaps.
    pub(super) compute: Option<Arc<ComputeLayout>>,
    /// A mesh shader's programs, by task shader, fragment shader and view mask.
    pub(super) links: Combinations<Self, 2, u32, Program>,
}

fn with_code(info: ShaderInfo, words: &[u32]) -> ShaderInfo {
    let code_type = vk::ShaderCodeTypeEXT::SPIRV;
    ShaderInfo { code_type, code_size: size_of_val(words), p_code: words.as_ptr().cast(), ..info }
}

/// With descriptor heaps, the arrays of a layout must be null (11291, 11293).
fn first<T>(all: &[T]) -> *const T {
    if all.is_empty() { std::ptr::null() } else { all.as_ptr() }
}

impl ShaderObject {
    pub unsafe fn read(
        gpu: &Arc<Gpu>,
        info: &ShaderInfo,
        sets: Vec<Option<Arc<SetLayout>>>,
    ) -> VkResult<Self> {
        let bytes = unsafe { array(info.p_code.cast::<u8>(), info.code_size as u32) };
        let contents = if info.code_type == vk::ShaderCodeTypeEXT::BINARY {
            match Contents::decode(bytes) {
                Ok(contents) if contents.stage == info.stage => Some(contents),
                // The binary is the driver's own, which serves as long as the layer needs no code.
                Err(binary::Error::Foreign) if !gpu.enabled.has(Need::Shaders) => None,
                other => {
                    other
                        .err()
                        .inspect(|error| tracing::warn!("cannot use a shader binary: {error}"));
                    return Err(vk::Result::INCOMPATIBLE_SHADER_BINARY_EXT);
                }
            }
        } else {
            Some(Contents {
                stage: info.stage,
                words: bytemuck::pod_collect_to_vec(bytes),
                entry: unsafe { CStr::from_ptr(info.p_name) }.to_owned(),
                constants: unsafe { Constants::read(info.p_specialization_info) },
                mappings: unsafe { Mappings::read(info.p_next) },
            })
        };
        let code = contents
            .as_ref()
            .map(|contents| Arc::new(Code::new(&contents.words, &gpu.enabled.classic)));
        if let Some(code) = &code {
            code.for_driver().map_err(|_| vk::Result::ERROR_INITIALIZATION_FAILED)?;
        }
        let Contents { entry, constants, mappings, .. } = contents.unwrap_or_default();
        let subgroup_flags = [
            (
                CreateFlags::ALLOW_VARYING_SUBGROUP_SIZE,
                vk::PipelineShaderStageCreateFlags::ALLOW_VARYING_SUBGROUP_SIZE,
            ),
            (
                CreateFlags::REQUIRE_FULL_SUBGROUPS,
                vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS,
            ),
        ];
        let stage = Stage {
            kind: info.stage,
            flags: subgroup_flags
                .iter()
                .filter(|pair| info.flags.contains(pair.0))
                .fold(Default::default(), |all, pair| all | pair.1),
            code,
            entry,
            constants,
            mappings,
            subgroup_size: unsafe { required_subgroup_size(info.p_next) },
            robustness: None,
        };
        let concern = RewriteReason::of(&gpu.enabled.classic, &stage);
        if concern > RewriteReason::None && info.flags.contains(INDIRECT_BINDABLE) {
            tracing::error!(
                "cannot use the shader {:016x}: it must be rewritten with the other stages, which \
                 an execution set would bind unseen",
                stage.code()?.id()
            );
            return Err(vk::Result::ERROR_INITIALIZATION_FAILED);
        }
        let lacks_primitive_id =
            gpu.enabled.lacks_geometry() && info.stage == Kind::FRAGMENT && stage.needs_geometry();
        if lacks_primitive_id && info.flags.contains(INDIRECT_BINDABLE) {
            tracing::error!(
                "cannot use the shader {:016x}: an execution set would bind it for classic draws, \
                 and for its PrimitiveId the driver lacks geometryShader",
                stage.code()?.id()
            );
            return Err(vk::Result::ERROR_INITIALIZATION_FAILED);
        }

        Ok(Self {
            handle: vk::ShaderEXT::null(),
            concern,
            lacks_primitive_id,
            adaptations: Default::default(),
            stage,
            flags: info.flags & !CreateFlags::LINK_STAGE,
            push_ranges: driver_push_ranges(unsafe {
                array(info.p_push_constant_ranges, info.push_constant_range_count)
            }),
            compute: (info.stage == Kind::MESH_EXT && !info.flags.contains(DESCRIPTOR_HEAP))
                .then(|| unsafe { ComputeLayout::new(gpu, &sets, Default::default()) })
                .transpose()?,
            links: Default::default(),
            sets,
        })
    }

    /// The result points into `self`.
    fn with_push_ranges(&self, info: ShaderInfo) -> ShaderInfo {
        let (push_constant_range_count, p_push_constant_ranges) =
            (self.push_ranges.len() as u32, first(&self.push_ranges));
        ShaderInfo { push_constant_range_count, p_push_constant_ranges, ..info }
    }

    /// What the driver is asked to create in this shader's place.
    pub unsafe fn driver_info(
        &self,
        bump: &Bump,
        original: &ShaderInfo,
        unlink: bool,
    ) -> VkResult<ShaderInfo> {
        if self.stage.code.is_none() {
            return Ok(*original);
        }
        if MESH_SHADERS.contains(self.stage.kind) {
            let info = ShaderInfo::default().stage(Kind::COMPUTE).name(c"main");
            return Ok(with_code(info, bump.alloc_slice_copy(&Shader::Placeholder.words())));
        }
        let flags = if unlink { self.flags } else { original.flags };
        let mut chain = unsafe { Chain::new(bump, original.p_next) };
        self.stage.mappings.put(&mut chain, bump);
        let info = ShaderInfo { p_next: chain.head(), flags, ..*original };
        self.with_own_code(bump, self.with_push_ranges(info))
    }

    /// The result points into `self`.
    fn with_own_code(&self, bump: &Bump, info: ShaderInfo) -> VkResult<ShaderInfo> {
        let (p_name, p_specialization_info) =
            (self.stage.entry.as_ptr(), self.stage.constants.info(bump));
        Ok(with_code(
            ShaderInfo { p_name, p_specialization_info, ..info },
            self.stage.code()?.for_driver()?,
        ))
    }

    pub fn binary(&self) -> VkResult<Vec<u8>> {
        let stage = &self.stage;
        let (words, entry, constants) =
            (stage.code()?.words().to_vec(), stage.entry.clone(), stage.constants.clone());
        let mappings = stage.mappings.clone();
        Ok(Contents { stage: stage.kind, words, entry, constants, mappings }.encode())
    }

    /// Creates a shader of the stage `kind` with this one's layout. It has this one's code if there are
    /// no `words`, and in this one's stage it has this one's heap mappings unless it is given others.
    pub unsafe fn generate(
        &self,
        gpu: &Arc<Gpu>,
        kind: Kind,
        next: Kind,
        words: Option<&[u32]>,
        mappings: Option<&Mappings>,
        id: u64,
    ) -> VkResult<Owned<vk::ShaderEXT>> {
        let (sets, bump, is_own) = (handles(&self.sets), Bump::new(), kind == self.stage.kind);
        let mut chain = Chain::empty(&bump);
        let mappings = mappings.or(is_own.then_some(&self.stage.mappings));
        mappings.inspect(|mappings| mappings.put(&mut chain, &bump));
        let info = ShaderInfo {
            p_next: chain.head(),
            set_layout_count: sets.len() as u32,
            p_set_layouts: first(&sets),
            ..Default::default()
        };
        let flags = if is_own { self.flags } else { self.flags & DESCRIPTOR_HEAP };
        let info = self.with_push_ranges(info.stage(kind).next_stage(next).flags(flags));
        let info = match words {
            Some(words) => with_code(info.name(c"main"), words),
            None => self.with_own_code(&bump, info)?,
        };
        let handle = created(|out| unsafe {
            gpu.next.create_shaders_ext(gpu.handle(), 1, &info, std::ptr::null(), out)
        })?;
        Ok(unsafe { gpu.own(handle, format_args!("{kind:?} {id:016x}")) })
    }
}
