// Bloom: pick out what is bright, shrink it level by level, then blend the levels back up.

// Below this nothing glows, so panels and dim text stay crisp.
const THRESHOLD = 0.4;
// The width of the ramp from no glow to all of it.
const KNEE = 0.35;
// The share of each level that comes from the wider ones under it.
const SPREAD = 0.78;

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn four_taps(level: texture_2d<f32>, uv: vec2f) -> vec4f {
    let across = vec2f(settings.reach.x, -settings.reach.y);
    let sum = textureSampleLevel(level, bilinear, uv - settings.reach, 0.0)
        + textureSampleLevel(level, bilinear, uv + settings.reach, 0.0)
        + textureSampleLevel(level, bilinear, uv - across, 0.0)
        + textureSampleLevel(level, bilinear, uv + across, 0.0);
    return sum * 0.25;
}

// On the way down, alpha is how bright the scene is.
@fragment
fn threshold(point: Point) -> @location(0) vec4f {
    // The clamp keeps a pile of added sparks from whiting out their surroundings.
    let color = min(four_taps(source, point.uv.xy).rgb, vec3f(2.5));
    return vec4f(color * saturate((peak(color) - THRESHOLD) / KNEE), peak(color));
}

@fragment
fn downsample(point: Point) -> @location(0) vec4f {
    return four_taps(source, point.uv.xy);
}

@fragment
fn upsample(point: Point) -> @location(0) vec4f {
    return vec4f(four_taps(source, point.uv.xy).rgb, 1.0) * SPREAD;
}
