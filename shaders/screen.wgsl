// What every full-screen pass starts with: its inputs, and a rectangle that covers the target.

struct Pass {
    // From the middle of a target pixel to each of four taps, in texture coordinates.
    reach: vec2f,
    // How much bloom is added.
    bloom: f32,
    // How dark a scanline is, and lines a pixel.
    scanline: f32,
    scanline_rate: f32,
    // The frame's height in pixels.
    height: f32,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> settings: Pass;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(1) @binding(1) var second_source: texture_2d<f32>;

struct Point {
    @builtin(position) pixel: vec4f,
    // Only `xy` is used. `sprite.wgsl` says why there are four.
    @location(0) uv: vec4f,
}

fn corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn clip(uv: vec2f) -> vec4f {
    return vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

// Not one large triangle, because a software renderer's fast path is for rectangles.
@vertex
fn full_screen(@builtin(vertex_index) vertex: u32) -> Point {
    return Point(clip(corner(vertex)), vec4f(corner(vertex), 0.0, 0.0));
}

@fragment
fn stretch(point: Point) -> @location(0) vec4f {
    return textureSample(source, bilinear, point.uv.xy);
}
