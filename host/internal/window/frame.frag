// These draw a frame of a sheet, or the canvas of a tile map. Positions are in texels, from the frame's top left corner.

in vec2 spot;
flat in vec4 frameArea; // the frame's corner in the texture, and its size
flat in vec2 pixelSize; // that of a pixel of the screen

uniform sampler2D pictures;
uniform vec4 view;

// The switches of paint.Style.
const int framed = 8;
const int sharp = 16;
const int tiled = 32;

// The mean colour of a box that is at most a texel wide. Moving the point towards the middle of its texel makes
// the bilinear filter weigh two texels by how much of the box each covers. Nothing is read outside low and high.
vec4 smallBox(vec2 centre, vec2 size, vec2 low, vec2 high) {
    vec2 border = floor(centre + 0.5);
    vec2 point = clamp(border + clamp((centre - border) / size, -0.5, 0.5), low + 0.5, high - 0.5);
    return textureLod(pictures, (frameArea.xy + point) / view.zw, 0.0);
}

// The same for a box around the spot that is up to two texels wide. A smaller level of the sheet sees to the rest.
vec4 box(vec2 size, vec2 low, vec2 high) {
    if (max(size.x, size.y) <= 1.0) {
        return smallBox(spot, size, low, high);
    }
    vec2 part = min(size, 2.0) / 2.0;
    vec2 down = part / 2.0;
    vec2 up = vec2(down.x, -down.y);
    return (smallBox(spot - down, part, low, high) + smallBox(spot + down, part, low, high)
        + smallBox(spot - up, part, low, high) + smallBox(spot + up, part, low, high)) / 4.0;
}

// Two opaque things that each cover half a pixel would let a quarter of the background through, which shows as a seam.
// So where they can meet, the coverage of an opaque edge counts double. This returns 1 for such an edge, and less for a clear one.
float seamGuard(float alpha) {
    return alpha * alpha * alpha;
}

vec4 frameColor(int style, vec4 paint, vec2 cellSize) {
    // A box that is a little narrower than a pixel stays within one texel despite rounding, when the two line up.
    vec2 pixelBox = pixelSize * 0.99;
    vec2 size = (style & sharp) != 0 ? pixelBox : max(pixelBox, 1.0);
    vec2 frameSize = frameArea.zw;
    vec4 found;
    if ((style & tiled) != 0) {
        // Even a smooth tile ends sharply at the edge of its cell.
        vec2 low = clamp(floor(spot / cellSize) * cellSize, vec2(0.0), frameSize - cellSize);
        vec2 high = low + cellSize;
        vec2 toEdge = min(spot - low, high - spot);
        size = mix(size, pixelBox, lessThan(toEdge, vec2(0.5)));
        found = box(size, vec2(0.0), frameSize);
        // The next cell may be empty here, and be filled by another map.
        if (found.a > 0.0 && found.a < 1.0 && any(lessThan(toEdge, size / 2.0))) {
            float own = box(size, low, high).a;
            float guarded = min(own + 2.0 * max(found.a - own, 0.0), 1.0);
            found *= mix(1.0, guarded / found.a, seamGuard(paint.a));
        }
    } else {
        found = box(size, vec2(0.0), frameSize);
    }
    found *= paint;

    vec2 covered = max(min(spot + pixelBox / 2.0, frameSize) - max(spot - pixelBox / 2.0, 0.0), 0.0) / pixelBox;
    // The guard would make a tiny sprite twinkle as it moves.
    vec2 isLarge = clamp(frameSize / pixelSize / 4.0 - 1.0, 0.0, 1.0);
    covered = min(covered * (1.0 + isLarge * seamGuard(found.a)), 1.0);
    return found * covered.x * covered.y;
}
