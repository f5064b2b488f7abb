// What every full-screen pass starts with: its inputs, and one triangle that covers the target.

struct Pass {
    // From the middle of a target pixel to each of four taps, in texture coordinates.
    reach: vec2f,
    // How much bloom is added.
    bloom: f32,
    // How dark a scanline is, and lines a pixel.
    scanline: f32,
    scanline_rate: f32,
    // How dark the corners are.
    vignette: f32,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> settings: Pass;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Point {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn fullscreen_triangle(@builtin(vertex_index) vertex: u32) -> Point {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0;
    return Point(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}
