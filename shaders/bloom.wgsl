// Bloom: pick out what is bright, shrink it level by level, then blend the levels back up.

// Below this nothing glows, so panels and dim text stay crisp.
const THRESHOLD = 0.4;
// The width of the ramp from no glow to all of it.
const KNEE = 0.35;
// The share of each level that comes from the wider ones under it.
const SPREAD = 0.78;

fn four_taps(uv: vec2f) -> vec3f {
    let across = vec2f(settings.reach.x, -settings.reach.y);
    let sum = textureSampleLevel(source, bilinear, uv - settings.reach, 0.0)
        + textureSampleLevel(source, bilinear, uv + settings.reach, 0.0)
        + textureSampleLevel(source, bilinear, uv - across, 0.0)
        + textureSampleLevel(source, bilinear, uv + across, 0.0);
    return sum.rgb * 0.25;
}

@fragment
fn threshold(point: Point) -> @location(0) vec4f {
    // The clamp keeps a pile of added sparks from whiting out their surroundings.
    let color = min(four_taps(point.uv), vec3f(2.5));
    let peak = max(color.r, max(color.g, color.b));
    return vec4f(color * saturate((peak - THRESHOLD) / KNEE), 1.0);
}

@fragment
fn downsample(point: Point) -> @location(0) vec4f {
    return vec4f(four_taps(point.uv), 1.0);
}

@fragment
fn upsample(point: Point) -> @location(0) vec4f {
    return vec4f(four_taps(point.uv), 1.0) * SPREAD;
}
