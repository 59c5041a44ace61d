//! Shows planes with the GPU, through wgpu.

use std::sync::{Arc, OnceLock};

use pixelpond_geom::{Rect, Size};
use wgpu::CurrentSurfaceTexture;
use winit::window::Window;

use crate::Plane;
use crate::plane::{Layout, Placed};

pub(super) struct Gpu {
    surface: wgpu::Surface<'static>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    config: wgpu::SurfaceConfiguration,
    stale: bool,
    pipeline: wgpu::RenderPipeline,
    slots: Vec<Slot>,
    /// An emulated GPU does not wait for the display.
    emulated: bool,
    /// The first error that wgpu reported. Left to itself, it would panic.
    fault: Arc<OnceLock<String>>,
}

/// What the GPU keeps for one plane from frame to frame.
struct Slot {
    size: Size,
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
    place: wgpu::Buffer,
}

impl Gpu {
    /// Unless `forced`, it refuses a GPU emulated on the CPU, which is slower than softbuffer.
    pub fn new(window: &Arc<Window>, forced: bool) -> Result<Self, String> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty().with_env(),
            ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
        });
        let surface = instance.create_surface(window.clone()).map_err(|e| e.to_string())?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::LowPower,
            compatible_surface: Some(&surface),
            ..Default::default()
        }))
        .map_err(|e| e.to_string())?;
        let emulated = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        if emulated && !forced {
            return Err("the only GPU is emulated".to_owned());
        }
        let config = configuration(&surface, &adapter).ok_or("no plain 8-bit surface format")?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits:
                wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(|e| e.to_string())?;
        let fault = catch_faults(&device);
        let pipeline = pipeline(&device, config.format);
        let slots = Vec::new();
        Ok(Self { surface, device, queue, config, stale: true, pipeline, slots, emulated, fault })
    }

    /// Returns whether it waited for the display. After an error the GPU is of no more use.
    pub fn show(&mut self, layout: Layout, planes: &[Plane<'_>]) -> Result<bool, String> {
        let Some(target) = self.next_target(layout.window)? else { return Ok(false) };
        for (index, plane) in layout.place(planes).enumerate() {
            self.upload(index, plane);
        }
        self.check()?;
        let view = target.texture.create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        for (slot, plane) in self.slots.iter().zip(layout.place(planes)) {
            let Rect { x, y, w, h } = plane.visible;
            pass.set_scissor_rect(x as u32, y as u32, w as u32, h as u32);
            pass.set_bind_group(0, &slot.binding, &[]);
            pass.set_vertex_buffer(0, slot.place.slice(..));
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
        self.check().map(|()| !self.emulated)
    }

    fn check(&self) -> Result<(), String> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// The texture to draw on, or `None` to skip this frame.
    fn next_target(&mut self, window: Size) -> Result<Option<wgpu::SurfaceTexture>, String> {
        let size = (window.w as u32, window.h as u32);
        if std::mem::take(&mut self.stale) || size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.device, &self.config);
        }
        self.check()?;
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) => Ok(Some(target)),
            CurrentSurfaceTexture::Suboptimal(target) => {
                self.stale = true;
                Ok(Some(target))
            }
            CurrentSurfaceTexture::Outdated => {
                self.stale = true;
                Ok(None)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Ok(None),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err("the window's surface was lost".to_owned())
            }
        }
    }

    fn upload(&mut self, index: usize, plane: Placed<'_>) {
        match self.slots.get(index) {
            Some(slot) if slot.size == plane.size => {}
            Some(_) => self.slots[index] = self.new_slot(plane.size),
            None => self.slots.push(self.new_slot(plane.size)),
        }
        let slot = &self.slots[index];
        let rows = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * plane.size.w as u32),
            ..Default::default()
        };
        let texture = &slot.texture;
        self.queue.write_texture(texture.as_image_copy(), plane.pixels, rows, texture.size());
        let Rect { x, y, w, h } = plane.whole;
        self.queue.write_buffer(&slot.place, 0, [x, y, w, h].map(i32::to_le_bytes).as_flattened());
    }

    fn new_slot(&self, size: Size) -> Slot {
        let (width, height) = (size.w as u32, size.h as u32);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("plane"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&Default::default());
        let resource = wgpu::BindingResource::TextureView(&view);
        let binding = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        let place = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 16,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Slot { size, texture, binding, place }
    }
}

fn configuration(
    surface: &wgpu::Surface<'_>,
    adapter: &wgpu::Adapter,
) -> Option<wgpu::SurfaceConfiguration> {
    // An sRGB format would encode bytes that are already encoded.
    let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    let offered = surface.get_capabilities(adapter).formats;
    Some(wgpu::SurfaceConfiguration {
        format: offered.into_iter().find(|format| plain.contains(format))?,
        present_mode: wgpu::PresentMode::Fifo,
        // Each queued frame is one more between a key and its effect.
        desired_maximum_frame_latency: 1,
        ..surface.get_default_config(adapter, 1, 1)?
    })
}

fn catch_faults(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let fault = Arc::new(OnceLock::new());
    let (on_error, on_loss) = (fault.clone(), fault.clone());
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
        on_error.get_or_init(|| error.to_string());
    }));
    device.set_device_lost_callback(move |_, message| {
        on_loss.get_or_init(|| format!("the GPU was lost: {message}"));
    });
    fault
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("plane.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("planes"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: 16,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Sint32x4],
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
