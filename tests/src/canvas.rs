//! Something to draw on, with dynamic rendering or a render pass object.

use ash::vk::{self, AttachmentLoadOp as Load, ImageLayout, ImageUsageFlags as Usage};

use crate::{Commands, Gpu, Image};

#[derive(Clone, Copy, Debug)]
pub struct CanvasOptions {
    pub format: vk::Format,
    /// Adds a 32-bit depth attachment, cleared to 1. Pipelines test it with `LESS_OR_EQUAL`.
    pub depth: bool,
    pub layers: u32,
    /// Multiview, if not 0. `layers` must cover it.
    pub view_mask: u32,
    /// More than one are resolved into [`Canvas::color`].
    pub samples: u32,
    /// Uses a render pass object although the device has dynamic rendering.
    pub render_pass: bool,
}

impl Default for CanvasOptions {
    fn default() -> Self {
        Self {
            format: vk::Format::R8G8B8A8_UNORM,
            depth: false,
            layers: 1,
            view_mask: 0,
            samples: 1,
            render_pass: false,
        }
    }
}

/// One colour attachment, cleared to zero, and perhaps depth.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub options: CanvasOptions,
    pub area: vk::Rect2D,
    pub color: Image,
    pub multisampled: Option<Image>,
    pub depth: Option<Image>,
    /// The render pass that clears, or null with dynamic rendering.
    pub render_pass: vk::RenderPass,
    /// A compatible render pass that loads.
    pub loading_pass: vk::RenderPass,
    pub framebuffer: vk::Framebuffer,
}

impl Canvas {
    pub fn viewport(&self) -> vk::Viewport {
        let vk::Extent2D { width, height } = self.area.extent;
        vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0)
    }

    /// What is drawn on, then depth, then what is resolved to.
    fn attachments(&self) -> Vec<Image> {
        let resolved = self.multisampled.map(|_| self.color);
        [Some(self.multisampled.unwrap_or(self.color)), self.depth, resolved]
            .into_iter()
            .flatten()
            .collect()
    }

    fn layer_count(&self) -> u32 {
        if self.options.view_mask == 0 { self.options.layers } else { 1 }
    }

    fn create_render_pass(&self, gpu: &Gpu, load: Load) -> vk::RenderPass {
        let mut attachments: Vec<_> = (self.attachments().iter())
            .map(|image| {
                vk::AttachmentDescription::default()
                    .format(image.format)
                    .samples(vk::SampleCountFlags::from_raw(self.options.samples))
                    .load_op(load)
                    .initial_layout(ImageLayout::GENERAL)
                    .final_layout(ImageLayout::GENERAL)
            })
            .collect();
        let last = attachments.len() - 1;
        let [color, depth, resolve] = [0, 1, last as u32].map(|attachment| {
            [vk::AttachmentReference { attachment, layout: ImageLayout::GENERAL }]
        });
        let mut subpass = [vk::SubpassDescription::default().color_attachments(&color)];
        if self.depth.is_some() {
            subpass[0] = subpass[0].depth_stencil_attachment(&depth[0]);
        }
        if self.multisampled.is_some() {
            attachments[last].samples = vk::SampleCountFlags::TYPE_1;
            attachments[last].load_op = Load::DONT_CARE;
            subpass[0] = subpass[0].resolve_attachments(&resolve);
        }
        let masks = [self.options.view_mask];
        let mut multiview = vk::RenderPassMultiviewCreateInfo::default().view_masks(&masks);
        let mut info =
            vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpass);
        if self.options.view_mask != 0 {
            info = info.push_next(&mut multiview);
        }
        gpu.own(unsafe { gpu.create_render_pass(&info, None) }.unwrap())
    }
}

impl Gpu {
    /// An RGBA8 canvas.
    pub fn canvas(&self, width: u32, height: u32) -> Canvas {
        self.canvas_with(width, height, CanvasOptions::default())
    }

    pub fn canvas_with(&self, width: u32, height: u32, options: CanvasOptions) -> Canvas {
        let CanvasOptions { format, samples, layers, .. } = options;
        let image =
            |format, samples, usage| self.image(format, [width, height, layers], samples, usage);
        let mut canvas = Canvas {
            options,
            area: vk::Extent2D { width, height }.into(),
            color: image(format, 1, Usage::COLOR_ATTACHMENT | Usage::SAMPLED),
            multisampled: (samples > 1).then(|| image(format, samples, Usage::COLOR_ATTACHMENT)),
            depth: options
                .depth
                .then(|| image(vk::Format::D32_SFLOAT, samples, Usage::DEPTH_STENCIL_ATTACHMENT)),
            render_pass: vk::RenderPass::null(),
            loading_pass: vk::RenderPass::null(),
            framebuffer: vk::Framebuffer::null(),
        };
        if options.render_pass || self.api < vk::API_VERSION_1_3 {
            canvas.render_pass = canvas.create_render_pass(self, Load::CLEAR);
            canvas.loading_pass = canvas.create_render_pass(self, Load::LOAD);
            let views: Vec<_> = canvas.attachments().iter().map(|image| image.view).collect();
            let info = vk::FramebufferCreateInfo::default()
                .render_pass(canvas.render_pass)
                .attachments(&views)
                .width(width)
                .height(height)
                .layers(canvas.layer_count());
            if !self.compiles_only() {
                canvas.framebuffer =
                    self.own(unsafe { self.create_framebuffer(&info, None) }.unwrap());
            }
        }
        canvas
    }
}

impl Commands<'_> {
    /// Begins a pass that clears the canvas.
    pub fn begin(&self, canvas: &Canvas) {
        self.begin_with(canvas, Load::CLEAR, vk::RenderingFlags::empty());
    }

    /// Begins a pass with `CLEAR` or `LOAD`. Of the flags, a render pass object heeds only
    /// `CONTENTS_SECONDARY_COMMAND_BUFFERS`.
    pub fn begin_with(&self, canvas: &Canvas, load: Load, flags: vk::RenderingFlags) {
        let far =
            vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
        let clears = [vk::ClearValue::default(), far];
        if canvas.render_pass != vk::RenderPass::null() {
            let info = vk::RenderPassBeginInfo::default()
                .render_pass(if load == Load::CLEAR {
                    canvas.render_pass
                } else {
                    canvas.loading_pass
                })
                .framebuffer(canvas.framebuffer)
                .render_area(canvas.area)
                .clear_values(&clears);
            let contents =
                match flags.contains(vk::RenderingFlags::CONTENTS_SECONDARY_COMMAND_BUFFERS) {
                    true => vk::SubpassContents::SECONDARY_COMMAND_BUFFERS,
                    false => vk::SubpassContents::INLINE,
                };
            return unsafe { self.gpu.cmd_begin_render_pass(self.handle, &info, contents) };
        }
        let attachment = |image: Image, clear| {
            vk::RenderingAttachmentInfo::default()
                .image_view(image.view)
                .image_layout(ImageLayout::GENERAL)
                .load_op(load)
                .clear_value(clear)
        };
        let color = [match canvas.multisampled {
            Some(image) => attachment(image, clears[0])
                .resolve_mode(vk::ResolveModeFlags::AVERAGE)
                .resolve_image_view(canvas.color.view)
                .resolve_image_layout(ImageLayout::GENERAL),
            None => attachment(canvas.color, clears[0]),
        }];
        let depth = canvas.depth.map(|image| attachment(image, far));
        let mut info = vk::RenderingInfo::default()
            .flags(flags)
            .render_area(canvas.area)
            .layer_count(canvas.layer_count())
            .view_mask(canvas.options.view_mask)
            .color_attachments(&color);
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        unsafe { self.gpu.cmd_begin_rendering(self.handle, &info) };
    }

    pub fn end(&self, canvas: &Canvas) {
        if canvas.render_pass == vk::RenderPass::null() {
            unsafe { self.gpu.cmd_end_rendering(self.handle) }
        } else {
            unsafe { self.gpu.cmd_end_render_pass(self.handle) }
        }
    }

    /// A whole pass that clears the canvas and then draws.
    pub fn pass(&self, canvas: &Canvas, draw: impl FnOnce()) {
        self.begin(canvas);
        draw();
        self.end(canvas);
    }
}
