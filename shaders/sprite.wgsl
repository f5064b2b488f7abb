// Every sprite is an instance of one four-vertex strip. `canvas/sprite.rs` packs the instances.
//
// Colours stay in sRGB and are premultiplied, so one blend state both covers and adds light.
// No varying is flat: on Mesa's software rasteriser that would lose the fast path for rectangles.

struct Frame {
    // From pixels to clip space.
    scale: vec2f,
    // The size of a texel of the atlas.
    texel: vec2f,
    // For frames with no post passes: how dark a scanline is, and lines a pixel.
    scanline: f32,
    scanline_rate: f32,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Sprite {
    @location(0) centre: vec2f,
    @location(1) half_size: vec2f,
    @location(2) detail: vec4u,
    @location(3) color: vec4f,
    // The angle's low and high bytes, the brightness and the cover.
    @location(4) style: vec4u,
}

fn corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn clip(pixel: vec2f) -> vec4f {
    return vec4f(pixel * frame.scale + vec2f(-1.0, 1.0), 0.0, 1.0);
}

fn premultiplied(sprite: Sprite) -> vec4f {
    return vec4f(sprite.color.rgb * f32(sprite.style.z) / 32.0, f32(sprite.style.w) / 255.0) * sprite.color.a;
}

fn scanned(color: vec4f, y: f32) -> vec4f {
    let light = select(1.0, 1.0 - frame.scanline, fract(y * frame.scanline_rate) > 0.66);
    return vec4f(color.rgb * light, color.a);
}

struct Shape {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
    // The offset from the centre, and half the size of the rectangle inside the rounding.
    @location(1) place: vec4f,
    // The corner radius, the outline's width, one over the edge's width, and 1 unless it is blurred.
    @location(2) edge: vec4f,
}

@vertex
fn shape_vertex(@builtin(vertex_index) vertex: u32, sprite: Sprite) -> Shape {
    let sizes = vec3f(sprite.detail.xyz) / 8.0;
    let radius = min(sizes.x, min(sprite.half_size.x, sprite.half_size.y));
    let outline = select(sizes.y, 1e5, sprite.detail.y == 0u);
    let feather = max(sizes.z, 1.0);
    let offset = (corner(vertex) * 2.0 - 1.0) * (sprite.half_size + feather - 0.5);

    var turned = offset;
    let angle = sprite.style.x | (sprite.style.y << 8u);
    if angle != 0u {
        let radians = f32(angle) * (6.2831853 / 65536.0);
        turned = offset * cos(radians) + vec2f(-offset.y, offset.x) * sin(radians);
    }

    let down = corner(vertex).y;
    let fade = (f32(sprite.detail.w & 255u) - 128.0) / 127.0;
    let shade = f32(sprite.detail.w >> 8u) / 255.0;
    let color = premultiplied(sprite) * (1.0 - max(fade * down, -fade * (1.0 - down)));
    return Shape(
        clip(sprite.centre + turned),
        vec4f(color.rgb * (1.0 - shade * down), color.a),
        vec4f(offset, sprite.half_size - radius),
        vec4f(radius, outline, 1.0 / feather, f32(sprite.detail.z == 0u)),
    );
}

@fragment
fn shape_fragment(shape: Shape) -> @location(0) vec4f {
    let beyond = abs(shape.place.xy) - shape.place.zw;
    let solid = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - shape.edge.x;
    let outside = max(solid, -solid - shape.edge.y);
    let share = saturate(1.0 - (outside + 0.5) * shape.edge.z);
    // A blurred edge falls off as a square, which reads as light.
    return scanned(shape.color * (share * max(share, shape.edge.w)), shape.pixel.y);
}

struct Image {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn image_vertex(@builtin(vertex_index) vertex: u32, sprite: Sprite) -> Image {
    let at = corner(vertex);
    return Image(
        clip(sprite.centre + (at * 2.0 - 1.0) * sprite.half_size),
        premultiplied(sprite),
        mix(vec2f(sprite.detail.xy), vec2f(sprite.detail.zw), at) * frame.texel,
    );
}

@fragment
fn image_fragment(image: Image) -> @location(0) vec4f {
    let texel = textureSampleLevel(atlas, bilinear, image.uv, 0.0);
    // Scanlines would cost every sprite, and only make letters harder to read.
    return image.color * texel;
}
