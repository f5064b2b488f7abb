// Every sprite is an instance of one four-vertex strip. `canvas/sprite.rs` packs the instances.
//
// Colours stay in sRGB and are premultiplied, so one blend state both covers and adds light.
// No varying is flat: on Mesa's software rasteriser that would lose the fast path for rectangles.
// Those of shapes are linear, which saves it a division by depth at each pixel.

struct Frame {
    // From pixels to clip space.
    scale: vec2f,
    // The size of a texel of the atlas.
    texel: vec2f,
    // For frames with no post passes: how dark a scanline is, and lines a pixel.
    scanline: f32,
    scanline_rate: f32,
    padding: vec2f,
    background: vec4f,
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

fn clip(pixel: vec2f) -> vec2f {
    return pixel * frame.scale + vec2f(-1.0, 1.0);
}

// Upright sprites are cut at the frame's edge here. Mesa would cut them into triangles, in a way that
// depends on the sprites before them, and a partly redrawn frame could then differ from a whole one.
fn inside_frame(position: vec2f) -> vec2f {
    return clamp(position, vec2f(-1.0), vec2f(1.0));
}

// `turn` is a cosine and a sine.
fn turned(offset: vec2f, turn: vec2f) -> vec2f {
    return offset * turn.x + vec2f(-offset.y, offset.x) * turn.y;
}

fn premultiplied(sprite: Sprite) -> vec4f {
    return vec4f(sprite.color.rgb * f32(sprite.style.z) / 32.0, f32(sprite.style.w) / 255.0) * sprite.color.a;
}

fn scanned(color: vec4f, y: f32) -> vec4f {
    let light = select(1.0, 1.0 - frame.scanline, fract(y * frame.scanline_rate) > 0.66);
    return vec4f(color.rgb * light, color.a);
}

struct Background {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
}

// It covers the frame, and a scissor cuts it to a patch. Clearing would touch every pixel.
@vertex
fn background_vertex(@builtin(vertex_index) vertex: u32) -> Background {
    return Background(vec4f(corner(vertex) * 2.0 - 1.0, 0.0, 1.0), vec4f(frame.background.rgb, 1.0));
}

@fragment
fn background_fragment(background: Background) -> @location(0) vec4f {
    return background.color;
}

struct Shape {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(linear) color: vec4f,
    // The offset from the centre, and half the size of the rectangle inside the rounding. All lengths
    // here are in widths of the soft edge.
    @location(1) @interpolate(linear) place: vec4f,
    // How far outside that rectangle the colour ends, and how far inside. Then 1 unless it is blurred.
    @location(2) @interpolate(linear) edge: vec3f,
}

@vertex
fn shape_vertex(@builtin(vertex_index) vertex: u32, sprite: Sprite) -> Shape {
    let sizes = vec3f(sprite.detail.xyz) / 8.0;
    let radius = min(sizes.x, min(sprite.half_size.x, sprite.half_size.y));
    let outline = select(sizes.y, 1e5, sprite.detail.y == 0u);
    let feather = max(sizes.z, 1.0);
    let extent = sprite.half_size + feather - 0.5;
    var offset = (corner(vertex) * 2.0 - 1.0) * extent;

    let angle = sprite.style.x | (sprite.style.y << 8u);
    let radians = f32(angle) * (6.2831853 / 65536.0);
    let is_upright = angle % 16384u == 0u;
    var turn = vec2f(cos(radians), sin(radians));
    // A quarter turn is made exact, so that an upright line is still a rectangle.
    if is_upright {
        turn = round(turn);
    }
    var position = clip(sprite.centre + turned(offset, turn));
    if is_upright {
        let cut = (inside_frame(position) - position) / frame.scale;
        offset += turned(cut, vec2f(turn.x, -turn.y));
        position = inside_frame(position);
    }

    let down = 0.5 + 0.5 * offset.y / extent.y;
    let fade = (f32(sprite.detail.w & 255u) - 128.0) / 127.0;
    let shade = f32(sprite.detail.w >> 8u) / 255.0;
    let top = premultiplied(sprite) * (1.0 - max(-fade, 0.0));
    let bottom = premultiplied(sprite) * (1.0 - max(fade, 0.0)) * vec4f(vec3f(1.0 - shade), 1.0);
    return Shape(
        vec4f(position, 0.0, 1.0),
        top + (bottom - top) * down,
        vec4f(offset, sprite.half_size - radius) / feather,
        vec3f(1.0 + (vec2f(radius, outline - radius) - 0.5) / feather, f32(sprite.detail.z == 0u)),
    );
}

@fragment
fn shape_fragment(shape: Shape) -> @location(0) vec4f {
    let beyond = abs(shape.place.xy) - shape.place.zw;
    let outside = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
    let share = saturate(min(shape.edge.x - outside, shape.edge.y + outside));
    // A blurred edge falls off as a square, which reads as light.
    return scanned(shape.color * (share * max(share, shape.edge.z)), shape.pixel.y);
}

// Mesa's software rasteriser runs a shader in 8-bit arithmetic, at several times the speed, if it only
// multiplies varyings and plain samples of a BGRA texture. The sample's place must be part of a `vec4f`.
struct Image {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec4f,
}

@vertex
fn image_vertex(@builtin(vertex_index) vertex: u32, sprite: Sprite) -> Image {
    let position = clip(sprite.centre + (corner(vertex) * 2.0 - 1.0) * sprite.half_size);
    let cut = (inside_frame(position) - position) / frame.scale;
    let at = corner(vertex) + cut / (2.0 * sprite.half_size);
    let uv = mix(vec2f(sprite.detail.xy), vec2f(sprite.detail.zw), at) * frame.texel;
    return Image(vec4f(inside_frame(position), 0.0, 1.0), premultiplied(sprite), vec4f(uv, 0.0, 0.0));
}

@fragment
fn image_fragment(image: Image) -> @location(0) vec4f {
    // Scanlines would cost every sprite, and only make letters harder to read.
    return image.color * textureSample(atlas, bilinear, image.uv.xy);
}
