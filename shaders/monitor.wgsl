// The scene and its bloom, seen through scanlines and a vignette.
//
// The bloom is first summed into a small texture of 8 bits, the glow, whose alpha is the vignette.

// How dark the corners are.
const VIGNETTE = 0.3;
// Bloom lands mostly on what is dark, so that bright cells and letters keep their colour and edge.
const SHELTER = 0.85;

fn vignette(uv: vec2f) -> f32 {
    let from_centre = uv - 0.5;
    let corner = 2.0 * dot(from_centre, from_centre);
    return VIGNETTE * corner * corner;
}

// On `high`, the scene holds light past white, and one pass puts the frame together.

@fragment
fn fine_glow(point: Point) -> @location(0) vec4f {
    let narrow = textureLoad(second_source, vec2i(point.pixel.xy), 0).rgb;
    let wide = textureSampleLevel(source, bilinear, point.uv.xy, 0.0).rgb;
    return vec4f(mix(narrow, wide, SPREAD) * settings.bloom, vignette(point.uv.xy));
}

@fragment
fn composite(point: Point) -> @location(0) vec4f {
    let scene = textureLoad(source, vec2i(point.pixel.xy), 0).rgb;
    let glow = textureSampleLevel(second_source, bilinear, point.uv.xy, 0.0);
    let lit = scene + glow.rgb * (1.0 - SHELTER * saturate(peak(scene)));
    // Light past white spills into the other channels, as a hot tube's does.
    let color = min(lit + dot(max(lit - 1.0, vec3f(0.0)), vec3f(0.2)), vec3f(1.0));
    let line = select(1.0, 1.0 - settings.scanline, fract(point.pixel.y * settings.scanline_rate) > 0.66);
    return vec4f(color * (line * (1.0 - glow.a)), 1.0);
}

// On `medium`, no shader does arithmetic at the frame's size. The scene is copied, and the glow and
// the scanlines are blended over it.

@fragment
fn coarse_glow(point: Point) -> @location(0) vec4f {
    let narrow = textureLoad(second_source, vec2i(point.pixel.xy), 0).rgb;
    let glow = mix(narrow, four_taps(source, point.uv.xy).rgb, SPREAD) * settings.bloom;
    // The shelter is blurred, or it would beat against a grid of cells.
    let share = 1.0 - SHELTER * four_taps(second_source, point.uv.xy).a;
    let darkness = vignette(point.uv.xy);
    return vec4f(glow * share * (1.0 - darkness), darkness);
}

struct Scanline {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
}

// Each instance darkens the last third of one period.
@vertex
fn scanline_strip(@builtin(vertex_index) vertex: u32, @builtin(instance_index) line: u32) -> Scanline {
    let at = corner(vertex);
    let y = round((f32(line) + (2.0 + at.y) / 3.0) / settings.scanline_rate);
    return Scanline(clip(vec2f(at.x, y / settings.height)), vec4f(0.0, 0.0, 0.0, settings.scanline));
}

@fragment
fn scanline_shade(scanline: Scanline) -> @location(0) vec4f {
    return scanline.color;
}
