// Draws one plane: a triangle over the whole window, which the scissor rectangle cuts down.
// The sampling is in integers, so it picks the same pixels as the CPU does.

struct Varying {
    @builtin(position) position: vec4<f32>,
    // The whole plane in window pixels: x, y, width, height.
    @location(0) @interpolate(flat) place: vec4<i32>,
}

@group(0) @binding(0) var plane: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @location(0) place: vec4<i32>) -> Varying {
    let xy = vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Varying(vec4(xy, 0.0, 1.0), place);
}

@fragment
fn fragment(in: Varying) -> @location(0) vec4<f32> {
    let inside = vec2<u32>(vec2<i32>(in.position.xy) - in.place.xy);
    let size = textureDimensions(plane);
    let covered = vec2<u32>(in.place.zw);
    // Dividing first where the scale is whole keeps a huge plane from overflowing.
    let is_whole = covered % size == vec2(0u);
    let first = select(inside * size / covered, inside / max(covered / size, vec2(1u)), is_whole);
    // Where the next pixel of an enlarged plane begins inside this one, it has its share.
    let beyond = max(inside * size % covered + size, covered) - covered;
    let share = select(vec2<f32>(beyond) / vec2<f32>(size), vec2(0.0), is_whole | (covered < size));
    let next = min(first + 1u, size - 1u);
    let above = mix(textureLoad(plane, first, 0), textureLoad(plane, vec2(next.x, first.y), 0), share.x);
    let below = mix(textureLoad(plane, vec2(first.x, next.y), 0), textureLoad(plane, next, 0), share.x);
    return mix(above, below, share.y);
}
