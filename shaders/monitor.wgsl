// The last pass: the scene and its bloom, seen through scanlines and a vignette.

@group(1) @binding(1) var glow: texture_2d<f32>;

@fragment
fn composite(point: Point) -> @location(0) vec4f {
    let scene = textureLoad(source, vec2i(point.pixel.xy), 0).rgb;
    let bloom = textureSampleLevel(glow, bilinear, point.uv, 0.0).rgb * settings.bloom;
    // Bloom lands mostly on what is dark, so that bright cells and letters keep their colour and edge.
    let lit = scene + bloom * (1.0 - 0.85 * saturate(max(scene.r, max(scene.g, scene.b))));
    // Light past white spills into the other channels, as a hot tube's does.
    let color = min(lit + dot(max(lit - 1.0, vec3f(0.0)), vec3f(0.2)), vec3f(1.0));

    let line = select(1.0, 1.0 - settings.scanline, fract(point.pixel.y * settings.scanline_rate) > 0.66);
    let from_centre = point.uv - 0.5;
    let corner = 2.0 * dot(from_centre, from_centre);
    return vec4f(color * (line * (1.0 - settings.vignette * corner * corner)), 1.0);
}
