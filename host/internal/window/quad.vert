// shader.go puts the version first, and may define GEOMETRY, FRAMES, TILES and SHRUNK.

// One instance is a paint.Quad. Its centre may come from a paint.Place.
layout(location = 0) in vec2 corner;
layout(location = 1) in vec2 centre;
layout(location = 2) in vec4 outline; // half width, half height, corner radius, stroke
layout(location = 3) in float angle;
layout(location = 4) in vec4 source;
layout(location = 5) in vec4 top;
layout(location = 6) in vec4 bottom;
layout(location = 7) in vec2 manner;  // slant, style
layout(location = 8) in vec2 zoom;    // scale x, scale y

const float slantUnit = 3.14159265 / 65536.0;

uniform vec4 view; // the width and height of the viewport, and of the texture

out vec2 local;
out vec2 texel;
out vec4 tint;
flat out vec4 shape;
flat out float pixelsPerUnit; // 0 for a picture
flat out int style;

#ifdef GEOMETRY
out vec2 pixel;
flat out ivec2 piece;
flat out vec4 topTint;
flat out vec4 bottomTint;

const int geometrySide = 1024;
#else
vec2 pixel;
#endif

#ifdef FRAMES
out vec2 spot;
flat out vec4 frameArea;
flat out vec2 pixelBox;

// The switches of paint.Style.
const int framed = 8;
const int sharp = 16;

bvec2 isWhole(vec2 n) {
    return lessThan(abs(n - round(n)), vec2(0.002));
}

// Pixel art of an odd size would have every edge in the middle of a pixel when its centre and its scale are whole numbers.
// This returns the half pixel that makes it crisp.
vec2 oddSizeNudge(vec2 pixelsPerTexel) {
    if ((style & sharp) == 0 || manner.x != 0.0 || abs(sin(2.0 * angle)) > 0.0001 || !all(isWhole(pixelsPerTexel))) {
        return vec2(0.0);
    }
    vec2 reach = outline.xy * zoom;
    reach = abs(cos(angle)) > 0.5 ? reach : reach.yx;
    return -0.5 * vec2(isWhole(centre)) * vec2(isWhole(reach + 0.5));
}
#endif

// Light that hides nothing is added to what is behind it.
vec4 premultiplied(vec4 color) {
    const int additive = 1; // a switch of paint.Style
    return vec4(color.rgb * color.a, (int(manner.y) & additive) != 0 ? 0.0 : color.a);
}

void main() {
    vec2 scale = abs(zoom);
    bool isShape = source.z == 0.0;
    shape = outline;
    style = int(manner.y);
    bool hasSoftEdge = isShape;
#ifdef FRAMES
    hasSoftEdge = isShape || (style & framed) != 0;
#endif
    // A soft edge gets a pixel of room.
    local = corner * (outline.xy + (hasSoftEdge ? 1.0 / scale : vec2(0.0)));
    pixelsPerUnit = isShape ? sqrt(scale.x * scale.y) : 0.0;

    vec2 along = local / outline.xy * 0.5 + 0.5;
    texel = mix(source.xy, source.zw, along) / view.zw;
    tint = mix(premultiplied(top), premultiplied(bottom), along.y);

    vec2 offset = local * zoom;
    offset.x += offset.y * tan(manner.x * slantUnit);
    pixel = centre + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * offset;
#ifdef FRAMES
    frameArea = vec4(source.xy, source.zw - source.xy);
    spot = along * frameArea.zw;
    vec2 pixelsPerTexel = 2.0 * outline.xy * scale / frameArea.zw;
    // A box that is a little narrower than a pixel stays within one texel despite rounding, when the two line up.
    pixelBox = 0.99 / pixelsPerTexel;
#ifndef TILES
    pixel += oddSizeNudge(pixelsPerTexel);
#endif
#endif
    gl_Position = vec4(pixel / view.xy * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);

#ifdef GEOMETRY
    piece = ivec2(int(source.y) * geometrySide + int(source.x), source.z);
    topTint = premultiplied(top);
    bottomTint = premultiplied(bottom);
#endif
}
