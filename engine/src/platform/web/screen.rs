//! The canvas and its GPU: WebGPU where that works, and WebGL2 otherwise.

use std::time::Duration;

use afterglow_core::Canvas;
use afterglow_shell::{PostSettings, Preset};
use glam::{UVec2, uvec2, vec2};
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};
use wgpu::{Backend, Backends, CurrentSurfaceTexture, SurfaceConfiguration};

use super::dom;
use crate::error::Error;
use crate::gpu::{self, FrameCost, Gpu, Renderer};

/// A GPU that has drawn this many frames has shown that it works.
const PROVING_FRAMES: u32 = 30;
/// One that is lost this often without that is not coming back.
const MAX_REBUILDS: u32 = 4;
/// A browser needs a moment to restart its graphics.
const REBUILD_WAIT: Duration = Duration::from_millis(400);

pub(super) struct Screen {
    element: HtmlCanvasElement,
    /// Only this tells of a loss before a call fails.
    webgl: Option<WebGl2RenderingContext>,
    surface: wgpu::Surface<'static>,
    config: SurfaceConfiguration,
    renderer: Renderer,
    css_width: f32,
    frames: u32,
    /// How many screens before this one were lost before they had proved themselves.
    failures: u32,
}

/// What is known of a screen that can no longer be drawn to.
pub(super) struct LostScreen {
    may_use_webgpu: bool,
    failures: u32,
}

impl LostScreen {
    pub async fn rebuild(self) -> Result<Screen, Error> {
        for failures in self.failures..MAX_REBUILDS {
            dom::sleep(REBUILD_WAIT * (failures + 1)).await;
            if let Ok(screen) = Screen::open(self.may_use_webgpu).await {
                return Ok(Screen { failures, ..screen });
            }
        }
        Err(Error::NoWebGraphics)
    }
}

impl Screen {
    pub async fn open(may_use_webgpu: bool) -> Result<Self, Error> {
        if may_use_webgpu && wgpu::util::is_browser_webgpu_supported().await {
            match Self::on(Backends::BROWSER_WEBGPU).await {
                Ok(screen) => return Ok(screen),
                Err(cause) => log::warn!("WebGPU does not work: {cause}"),
            }
        }
        Self::on(Backends::GL).await.map_err(|cause| {
            log::warn!("WebGL2 does not work: {cause}");
            Error::NoWebGraphics
        })
    }

    /// A canvas keeps the first kind of context that it gives out, so each try has a new one.
    async fn on(backends: Backends) -> Result<Self, Box<dyn std::error::Error>> {
        let element: HtmlCanvasElement = dom::create("canvas");
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(element.clone()))?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let gpu = Gpu::on(instance.request_adapter(&options).await?).await?;
        let config = gpu
            .surface_config(&surface, UVec2::ONE)
            .ok_or("it cannot draw to a canvas")?;
        surface.configure(&gpu.device, &config);
        log::info!("drawing on {}", gpu.name());

        let webgl = element.get_context("webgl2").ok().flatten();
        dom::stage().replace_children_with_node_1(&element);
        Ok(Self {
            element,
            webgl: webgl.map(JsCast::unchecked_into),
            surface,
            renderer: Renderer::new(gpu, config.format),
            config,
            css_width: 1.0,
            frames: 0,
            failures: 0,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    pub fn check(&self) -> Result<(), LostScreen> {
        let is_context_lost = self
            .webgl
            .as_ref()
            .is_some_and(WebGl2RenderingContext::is_context_lost);
        if !is_context_lost && !self.gpu().is_lost() {
            return Ok(());
        }
        let has_worked = self.frames >= PROVING_FRAMES;
        Err(LostScreen {
            may_use_webgpu: has_worked && self.gpu().backend == Backend::BrowserWebGpu,
            failures: if has_worked { 0 } else { self.failures + 1 },
        })
    }

    fn size(&self) -> UVec2 {
        uvec2(self.config.width, self.config.height)
    }

    /// Gives the canvas a pixel for each of the display's. It returns whether that is a change.
    pub fn follow_window(&mut self) -> bool {
        let area = self.element.get_bounding_client_rect();
        let wanted = vec2(area.width() as f32, area.height() as f32)
            * dom::window().device_pixel_ratio() as f32;
        // Past the GPU's limit both sides shrink together, so that the picture keeps its shape.
        let limit = self.gpu().clamp(UVec2::MAX).x as f32;
        let fitted = wanted * (limit / wanted.max_element()).min(1.0);
        let size = self.gpu().clamp(fitted.round().as_uvec2());
        self.css_width = area.width().max(1.0) as f32;
        if size == self.size() {
            return false;
        }
        self.config.width = size.x;
        self.config.height = size.y;
        self.surface.configure(&self.gpu().device, &self.config);
        true
    }

    /// How many of a [`Canvas`]'s pixels make a CSS pixel.
    pub fn pixel_ratio(&self, preset: Preset) -> f32 {
        let width = self.config.width as f32 / gpu::downscale(preset, self.size()) as f32;
        width / self.css_width
    }

    /// See [`Renderer::show`]. It returns nothing if there is no frame to draw to.
    pub fn show(
        &mut self,
        canvas: &mut Canvas,
        post: PostSettings,
        fill: impl FnOnce(&mut Canvas),
    ) -> Option<FrameCost> {
        let (CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            return None;
        };
        let cost = self.renderer.show(canvas, &frame.texture, post, fill);
        self.gpu().queue.present(frame);
        if self.frames == 0 {
            log::info!("the first frame is shown");
            dom::set_state("playing");
        }
        self.frames = self.frames.saturating_add(1);
        Some(cost)
    }
}
