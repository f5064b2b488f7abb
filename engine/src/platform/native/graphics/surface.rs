//! A renderer, and the way by which its frames reach a window.

use std::sync::Arc;

use afterglow_core::Canvas;
use afterglow_shell::{GpuChoice, PostSettings, WindowRequest};
use glam::{UVec2, uvec2};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::adapters::Drivers;
use super::shared_memory::SharedMemory;
use super::swap_chain::SwapChain;
use crate::error::Error;
use crate::gpu::{FrameCost, Gpu, Renderer};

enum Presenter {
    SwapChain(Box<SwapChain>),
    SharedMemory(Box<SharedMemory>),
}

pub(crate) struct Surface {
    presenter: Presenter,
    pub renderer: Renderer,
    window: Arc<Window>,
}

impl Surface {
    pub fn open(
        loaded: Option<Drivers>,
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        choice: GpuChoice,
    ) -> Result<Self, Error> {
        // Without the display handle GL finds no adapter.
        let all = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        Gpu::open(loaded, all, choice, |instance, gpu| {
            let (format, presenter) = match SharedMemory::open(&gpu, &window) {
                Some(memory) => (SharedMemory::FORMAT, Presenter::SharedMemory(memory.into())),
                None => {
                    let size = size_of_window(&window);
                    let chain = SwapChain::open(instance, &gpu, &window, size)?;
                    (chain.format(), Presenter::SwapChain(chain.into()))
                }
            };
            Ok(Self {
                presenter,
                renderer: Renderer::new(gpu, format),
                window: window.clone(),
            })
        })
    }

    /// Whether only a new surface and device will draw again.
    pub fn is_broken(&self) -> bool {
        let has_failed = match &self.presenter {
            Presenter::SwapChain(chain) => chain.has_failed(),
            Presenter::SharedMemory(memory) => memory.has_failed,
        };
        has_failed || self.renderer.gpu().is_lost()
    }

    /// Without one there is no vsync, and a frame may be only what has changed.
    pub fn has_swap_chain(&self) -> bool {
        matches!(self.presenter, Presenter::SwapChain(_))
    }

    /// The system has asked for all of the window's pixels.
    pub fn exposed(&mut self) {
        if let Presenter::SharedMemory(memory) = &mut self.presenter {
            memory.forget();
        }
    }

    /// Waits until a frame can be drawn for a window of this size. That may not be possible for now.
    pub fn acquire(&mut self, window: UVec2, request: &WindowRequest) -> bool {
        if window.min_element() == 0 || self.is_broken() {
            return false;
        }
        let gpu = self.renderer.gpu();
        let size = gpu.clamp(window);
        match &mut self.presenter {
            Presenter::SwapChain(chain) => chain.acquire(gpu, size, request),
            Presenter::SharedMemory(memory) => {
                memory.resize(&self.renderer, size);
                true
            }
        }
    }

    /// Fills a canvas, and shows it as the frame that was acquired.
    pub fn show(
        &mut self,
        canvas: &mut Canvas,
        post: PostSettings,
        fill: impl FnOnce(&mut Canvas),
    ) -> Option<FrameCost> {
        let renderer = &mut self.renderer;
        match &mut self.presenter {
            Presenter::SwapChain(chain) => chain.show(&self.window, renderer, canvas, post, fill),
            Presenter::SharedMemory(memory) => memory.show(renderer, canvas, post, fill),
        }
    }
}

pub(crate) fn size_of_window(window: &Window) -> UVec2 {
    uvec2(window.inner_size().width, window.inner_size().height)
}
