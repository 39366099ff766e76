//! Shader objects. Task, mesh and fragment shaders are linked when they first meet in a draw.

use std::ffi::{CStr, c_void};
use std::sync::{Arc, Weak};

use ash::prelude::VkResult;
use ash::vk::{self, ShaderCreateFlagsEXT as CreateFlags, ShaderStageFlags as Kind};
use bumpalo::Bump;
use parking_lot::Mutex;

use super::Callbacks;
use super::binary::Contents;
use super::layout::{ComputeLayout, SetLayout, driver_push_ranges};
use super::module::Code;
use super::program::{Graphics, Link, Program};
use super::raster::Raster;
use super::stage::{Constants, Stage, required_subgroup_size};
use crate::api::array;
use crate::api::stages::MESH_SHADERS;
use crate::classic::{Adaptations, Concern};
use crate::gpu::{Owned, created};
use crate::{Device, kernels};

type ShaderInfo = vk::ShaderCreateInfoEXT<'static>;

pub struct ShaderObject {
    /// For a task or mesh shader, that of a placeholder.
    pub handle: vk::ShaderEXT,
    pub stage: Stage,
    pub concern: Concern,
    pub adaptations: Adaptations,
    flags: CreateFlags,
    sets: Vec<Arc<SetLayout>>,
    push_ranges: Vec<vk::PushConstantRange>,
    /// These two are a mesh shader's.
    compute: Option<Arc<ComputeLayout>>,
    links: Mutex<Vec<Linked>>,
}

struct Linked {
    partners: [Option<Weak<ShaderObject>>; 2],
    view_mask: u32,
    program: Box<Program>,
}

/// The shaders of a mesh draw.
#[derive(Default)]
pub struct MeshShaders {
    task: Option<Arc<ShaderObject>>,
    mesh: Option<Arc<ShaderObject>>,
    fragment: Option<Arc<ShaderObject>>,
}

impl MeshShaders {
    pub fn bind(&mut self, device: &Device, kind: Kind, shader: vk::ShaderEXT) {
        let slot = match kind {
            Kind::TASK_EXT => &mut self.task,
            Kind::MESH_EXT => &mut self.mesh,
            Kind::FRAGMENT => &mut self.fragment,
            _ => return,
        };
        *slot = device.objects.shaders.get(shader);
    }

    /// The program lives as long as its shaders do.
    pub unsafe fn program<'a>(&self, device: &Device, view_mask: u32) -> VkResult<&'a Program> {
        let mesh = self.mesh.as_ref().ok_or_else(|| {
            tracing::error!("a mesh draw has no mesh pipeline or mesh shader bound");
            vk::Result::ERROR_UNKNOWN
        })?;
        let partners =
            [&self.task, &self.fragment].map(|shader| shader.as_ref().map(Arc::downgrade));
        let addresses = |partners: &[Option<Weak<_>>; 2]| {
            partners.each_ref().map(|p| p.as_ref().map(Weak::as_ptr))
        };
        let mut links = mesh.links.lock();
        let known = links.iter().position(|l| {
            l.view_mask == view_mask && addresses(&l.partners) == addresses(&partners)
        });
        let index = match known {
            Some(index) => index,
            None => {
                links.retain(|link| {
                    link.partners.iter().flatten().all(|partner| partner.strong_count() > 0)
                });
                links.push(Linked {
                    partners,
                    view_mask,
                    program: Box::new(self.link(device, mesh, view_mask)?),
                });
                links.len() - 1
            }
        };
        Ok(&*std::ptr::from_ref(&*links[index].program))
    }

    unsafe fn link(
        &self,
        device: &Device,
        mesh: &ShaderObject,
        view_mask: u32,
    ) -> VkResult<Program> {
        let link = Link {
            task: self.task.as_ref().map(|shader| &shader.stage),
            mesh: &mesh.stage,
            fragment: self.fragment.as_ref().map(|shader| &shader.stage),
            layout: mesh.compute.as_ref().ok_or(vk::Result::ERROR_UNKNOWN)?,
            view_mask,
            discards: false,
            raster: Raster::default(),
            cache: vk::PipelineCache::null(),
            flags: vk::PipelineCreateFlags::empty(),
            robustness: None,
        };
        device.link(&link, |id, code| {
            let mut own = vec![mesh.generate(
                device,
                Kind::VERTEX,
                Kind::FRAGMENT,
                Some(&code.vertex),
                id,
            )?];
            let mut shaders = [
                own[0].handle,
                self.fragment.as_ref().map(|shader| shader.handle).unwrap_or_default(),
            ];
            if let Some(words) = &code.fragment {
                let like = self.fragment.as_deref().unwrap_or(mesh);
                own.push(like.generate(device, Kind::FRAGMENT, Kind::empty(), Some(words), id)?);
                shaders[1] = own[1].handle;
            }
            Ok(Graphics::Objects { shaders, _own: own })
        })
    }
}

fn with_code(info: ShaderInfo, words: &[u32]) -> ShaderInfo {
    let code_type = vk::ShaderCodeTypeEXT::SPIRV;
    ShaderInfo { code_type, code_size: size_of_val(words), p_code: words.as_ptr().cast(), ..info }
}

impl ShaderObject {
    unsafe fn read(device: &Device, info: &ShaderInfo) -> VkResult<Self> {
        let bytes = array(info.p_code.cast::<u8>(), info.code_size as u32);
        let contents = if info.code_type == vk::ShaderCodeTypeEXT::BINARY {
            let contents = Contents::decode(bytes)
                .inspect_err(|error| tracing::warn!("cannot use a shader binary: {error}"));
            contents
                .ok()
                .filter(|c| c.stage == info.stage)
                .ok_or(vk::Result::INCOMPATIBLE_SHADER_BINARY_EXT)?
        } else {
            Contents {
                stage: info.stage,
                words: bytes.chunks_exact(4).map(bytemuck::pod_read_unaligned).collect(),
                entry: CStr::from_ptr(info.p_name).to_owned(),
                constants: Constants::read(info.p_specialization_info),
            }
        };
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
            code: Some(Arc::new(Code::new(&contents.words, &device.gpu.enabled.classic))),
            entry: contents.entry,
            constants: contents.constants,
            subgroup_size: required_subgroup_size(info.p_next),
            robustness: None,
        };
        stage.code()?.for_driver().map_err(|_| vk::Result::ERROR_INITIALIZATION_FAILED)?;
        let sets = array(info.p_set_layouts, info.set_layout_count);
        Ok(Self {
            handle: vk::ShaderEXT::null(),
            concern: device.concern(&stage),
            adaptations: Adaptations::default(),
            stage,
            flags: info.flags & !CreateFlags::LINK_STAGE,
            sets: sets
                .iter()
                .map(|&set| device.objects.set_layouts.require(set))
                .collect::<VkResult<_>>()?,
            push_ranges: driver_push_ranges(array(
                info.p_push_constant_ranges,
                info.push_constant_range_count,
            )),
            compute: (info.stage == Kind::MESH_EXT)
                .then(|| device.compute_layout(sets, Default::default()))
                .transpose()?,
            links: Mutex::default(),
        })
    }

    /// Points into `self`.
    fn with_push_ranges(&self, info: ShaderInfo) -> ShaderInfo {
        let (push_constant_range_count, p_push_constant_ranges) =
            (self.push_ranges.len() as u32, self.push_ranges.as_ptr());
        ShaderInfo { push_constant_range_count, p_push_constant_ranges, ..info }
    }

    /// What the driver is asked to create in this shader's place.
    fn driver_info(
        &self,
        bump: &Bump,
        original: &ShaderInfo,
        unlink: bool,
    ) -> VkResult<ShaderInfo> {
        if MESH_SHADERS.contains(self.stage.kind) {
            let info = ShaderInfo::default().stage(Kind::COMPUTE).name(c"main");
            return Ok(with_code(info, bump.alloc_slice_copy(&kernels::placeholder())));
        }
        let flags = if unlink { self.flags } else { original.flags };
        self.with_own_code(bump, self.with_push_ranges(original.flags(flags)))
    }

    /// Points into `self`.
    fn with_own_code(&self, bump: &Bump, info: ShaderInfo) -> VkResult<ShaderInfo> {
        let (p_name, p_specialization_info) =
            (self.stage.entry.as_ptr(), self.stage.constants.info(bump));
        Ok(with_code(
            ShaderInfo { p_name, p_specialization_info, ..info },
            self.stage.code()?.for_driver()?,
        ))
    }

    /// A shader with this one's layout, and with its own code if there are no `words`.
    pub unsafe fn generate(
        &self,
        device: &Device,
        kind: Kind,
        next: Kind,
        words: Option<&[u32]>,
        id: u64,
    ) -> VkResult<Owned<vk::ShaderEXT>> {
        let sets: Vec<_> = self.sets.iter().map(|set| set.own.handle).collect();
        let info = ShaderInfo {
            set_layout_count: sets.len() as u32,
            p_set_layouts: sets.as_ptr(),
            ..Default::default()
        };
        let flags = if kind == self.stage.kind { self.flags } else { CreateFlags::empty() };
        let info = self.with_push_ranges(info.stage(kind).next_stage(next).flags(flags));
        let bump = Bump::new();
        let info = match words {
            Some(words) => with_code(info.name(c"main"), words),
            None => self.with_own_code(&bump, info)?,
        };
        let handle = created(|out| {
            device.next().create_shaders_ext(device.gpu.handle(), 1, &info, std::ptr::null(), out)
        })?;
        Ok(device.gpu.own(handle, format_args!("{kind:?} {id:016x}")))
    }
}

impl Device {
    pub unsafe fn create_shaders_ext(
        &self,
        count: u32,
        first: *const ShaderInfo,
        callbacks: Callbacks,
        out: *mut vk::ShaderEXT,
    ) -> VkResult<()> {
        out.write_bytes(0, count as usize);
        let bump = Bump::new();
        let originals = array(first, count);
        let shaders: Vec<_> =
            originals.iter().map(|info| ShaderObject::read(self, info)).collect::<VkResult<_>>()?;
        let is_linked = |info: &ShaderInfo| info.flags.contains(CreateFlags::LINK_STAGE);
        let links_mesh =
            originals.iter().any(|info| info.stage == Kind::MESH_EXT && is_linked(info));
        let infos = shaders
            .iter()
            .zip(originals)
            .map(|(shader, info)| shader.driver_info(&bump, info, links_mesh));
        let infos: Vec<_> = infos.collect::<VkResult<_>>()?;
        let result = self.next().create_shaders_ext(
            self.gpu.handle(),
            count,
            infos.as_ptr(),
            callbacks,
            out,
        );

        let mut linked = MeshShaders::default();
        for ((shader, &handle), info) in shaders.into_iter().zip(array(out, count)).zip(originals) {
            if handle != vk::ShaderEXT::null() {
                self.objects.shaders.insert(handle, ShaderObject { handle, ..shader });
                if is_linked(info) {
                    linked.bind(self, info.stage, handle);
                }
            }
        }
        result.result()?;
        // Linked shaders are compiled now, as the application expects.
        if links_mesh && let Err(error) = linked.program(self, 0) {
            array(out, count).iter().for_each(|&shader| self.destroy_shader_ext(shader, callbacks));
            out.write_bytes(0, count as usize);
            return Err(if error == vk::Result::ERROR_UNKNOWN {
                vk::Result::ERROR_INITIALIZATION_FAILED
            } else {
                error
            });
        }
        Ok(())
    }

    pub unsafe fn destroy_shader_ext(&self, shader: vk::ShaderEXT, callbacks: Callbacks) {
        self.objects.shaders.remove(shader);
        self.next().destroy_shader_ext(self.gpu.handle(), shader, callbacks);
    }

    pub unsafe fn get_shader_binary_data_ext(
        &self,
        shader: vk::ShaderEXT,
        size: *mut usize,
        data: *mut c_void,
    ) -> VkResult<()> {
        let stage = &self.objects.shaders.require(shader)?.stage;
        let (words, entry, constants) =
            (stage.code()?.words.clone(), stage.entry.clone(), stage.constants.clone());
        let binary = Contents { stage: stage.kind, words, entry, constants }.encode();
        if !data.is_null() {
            if *size < binary.len() {
                *size = 0;
                return Err(vk::Result::INCOMPLETE);
            }
            data.copy_from_nonoverlapping(binary.as_ptr().cast(), binary.len());
        }
        *size = binary.len();
        Ok(())
    }
}
