// Performance mode on a large screen: each pixel of a smaller frame becomes a square of them.

@fragment
fn enlarge(point: Point) -> @location(0) vec4f {
    return textureLoad(source, vec2i(point.pixel.xy * settings.reach), 0);
}
