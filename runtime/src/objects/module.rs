//! Shader modules. The layer keeps the code that it may rewrite; the driver never sees a mesh stage.

use ash::prelude::VkResult;
use ash::vk;
use meshemu_rewrite::{Stage, barycentric, repair, scan, without_mesh};
use xxhash_rust::xxh3::xxh3_128;

use super::Callbacks;
use crate::api::array;
use crate::classic::Adapting;
use crate::diagnostics::Dump;
use crate::{Device, kernels};

pub struct Code {
    pub words: Vec<u32>,
    /// `words` without mesh shading, if they have any.
    classic: Option<Vec<u32>>,
    /// What the driver gets instead, or why there is no such thing; `None` if it gets `words`.
    replacement: Option<Result<Vec<u32>, meshemu_rewrite::Error>>,
}

pub unsafe fn words_of<'a>(info: &vk::ShaderModuleCreateInfo) -> &'a [u32] {
    array(info.p_code, (info.code_size / 4) as u32)
}

/// The driver cannot be given this code as it is.
pub fn needs_replacement(words: &[u32], adapting: &Adapting) -> bool {
    scan(words).map_or(true, |scan| {
        scan.mesh_capability
            || adapting.strip.declared_by(&scan)
            || adapting.barycentrics && barycentric::is_declared(&scan)
    })
}

impl Code {
    pub fn new(words: &[u32], adapting: &Adapting) -> Self {
        let mut code = Self { words: words.to_vec(), classic: None, replacement: None };
        if needs_replacement(words, adapting) {
            code.replacement = Some(code.replace(adapting));
        }
        code
    }

    fn replace(&mut self, adapting: &Adapting) -> Result<Vec<u32>, meshemu_rewrite::Error> {
        let scan = scan(&self.words)?;
        if scan.entry_points.iter().all(|entry| matches!(entry.stage, Stage::Task | Stage::Mesh)) {
            return Ok(kernels::placeholder());
        }
        self.classic = scan.mesh_capability.then(|| without_mesh(&self.words)).transpose()?;
        let mut words = self.classic.as_ref().unwrap_or(&self.words).clone();
        if adapting.barycentrics && barycentric::is_declared(&scan) {
            words = barycentric::without_barycentrics(&words)?;
        }
        if adapting.strip.declared_by(&scan) {
            words = repair::strip(&words, adapting.strip)?;
        }
        Ok(words)
    }

    /// The code for a stage of a classic pipeline that the layer rewrites.
    pub fn classic(&self) -> VkResult<&[u32]> {
        self.for_driver()?;
        Ok(self.classic.as_ref().unwrap_or(&self.words))
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.replacement, Some(Err(_)))
    }

    /// The code for a stage that the driver runs itself.
    pub fn for_driver(&self) -> VkResult<&[u32]> {
        match &self.replacement {
            None => Ok(&self.words),
            Some(Ok(words)) => Ok(words),
            Some(Err(error)) => {
                tracing::error!("cannot use the shader {:016x}: {error}", self.id());
                Err(vk::Result::ERROR_UNKNOWN)
            }
        }
    }

    pub fn id(&self) -> u64 {
        xxh3_128(bytemuck::cast_slice(&self.words)) as u64
    }
}

/// The driver would give every placeholder the same identifier. It knows no pipeline by this one.
fn identify(words: &[u32], out: &mut vk::ShaderModuleIdentifierEXT) {
    let hash = xxh3_128(bytemuck::cast_slice(words)).to_le_bytes();
    out.identifier_size = hash.len() as u32;
    out.identifier[..hash.len()].copy_from_slice(&hash);
}

impl Device {
    fn may_rewrite(&self, words: &[u32]) -> bool {
        scan(words).map_or(true, |scan| {
            let linked = |stage| match stage {
                Stage::Task | Stage::Mesh | Stage::Fragment => true,
                Stage::Compute | Stage::Other => false,
                _ => self.gpu.enabled.classic.any(),
            };
            scan.mesh_capability || scan.entry_points.iter().any(|entry| linked(entry.stage))
        })
    }

    pub unsafe fn create_shader_module(
        &self,
        info: *const vk::ShaderModuleCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::ShaderModule,
    ) -> VkResult<()> {
        let words = words_of(&*info);
        if !self.may_rewrite(words) {
            return self
                .next()
                .create_shader_module(self.gpu.handle(), info, callbacks, out)
                .result();
        }
        // A module that cannot be read fails the pipelines that use it, which can name the stage.
        let code = Code::new(words, &self.gpu.enabled.classic);
        if let Some(Err(error)) = &code.replacement {
            let dump = Dump::new(self.gpu.settings.dump.as_deref(), code.id());
            dump.module("original.spv", words);
            dump.failure(error);
        }
        let placeholder = code.is_broken().then(kernels::placeholder);
        let words = placeholder.as_deref().map_or_else(|| code.for_driver(), Ok)?;
        *out = self.gpu.create_shader_module(&(*info).code(words), callbacks.as_ref())?;
        self.objects.modules.insert(*out, code);
        Ok(())
    }

    pub unsafe fn destroy_shader_module(&self, module: vk::ShaderModule, callbacks: Callbacks) {
        self.objects.modules.remove(module);
        self.gpu.destroy_shader_module(module, callbacks.as_ref());
    }

    pub unsafe fn get_shader_module_identifier_ext(
        &self,
        module: vk::ShaderModule,
        out: *mut vk::ShaderModuleIdentifierEXT<'static>,
    ) {
        match self.objects.modules.get(module).filter(|code| code.replacement.is_some()) {
            Some(code) => identify(&code.words, &mut *out),
            None => self.next().get_shader_module_identifier_ext(self.gpu.handle(), module, out),
        }
    }

    pub unsafe fn get_shader_module_create_info_identifier_ext(
        &self,
        info: *const vk::ShaderModuleCreateInfo<'static>,
        out: *mut vk::ShaderModuleIdentifierEXT<'static>,
    ) {
        if needs_replacement(words_of(&*info), &self.gpu.enabled.classic) {
            identify(words_of(&*info), &mut *out);
        } else {
            self.next().get_shader_module_create_info_identifier_ext(self.gpu.handle(), info, out);
        }
    }
}
