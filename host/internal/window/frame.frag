// These draw a frame of a sheet or, with TILES, the canvas of a tile map. Positions are in texels, from the frame's top left corner.

in vec2 spot;
flat in vec4 frameArea; // the frame's corner in the texture, and its size
flat in vec2 pixelBox;  // the size of a pixel of the screen

uniform sampler2D pictures;
uniform vec4 view;

// The switches of paint.Style.
const int framed = 8;
const int sharp = 16;

// The mean colour of a box that is at most a texel wide. Moving the point towards the middle of its texel makes
// the bilinear filter weigh two texels by how much of the box each covers. Nothing is read outside the bounds.
vec4 smallBoxColor(vec2 centre, vec2 size, vec4 bounds) {
    vec2 border = floor(centre + 0.5);
    vec2 point = clamp(border + clamp((centre - border) / size, -0.5, 0.5), bounds.xy + 0.5, bounds.zw - 0.5);
    return textureLod(pictures, (frameArea.xy + point) / view.zw, 0.0);
}

// With SHRUNK, a box of up to two texels is read in quarters. A smaller level of the sheet sees to any more.
vec4 boxColor(vec2 size, vec4 bounds) {
#ifdef SHRUNK
    vec2 part = min(size, 2.0) / 2.0;
    vec2 down = part / 2.0;
    vec2 up = vec2(down.x, -down.y);
    return (smallBoxColor(spot - down, part, bounds) + smallBoxColor(spot + down, part, bounds)
        + smallBoxColor(spot - up, part, bounds) + smallBoxColor(spot + up, part, bounds)) / 4.0;
#else
    return smallBoxColor(spot, min(size, 1.0), bounds);
#endif
}

// Two opaque things that each cover half a pixel would let a quarter of the background through, which shows as a seam.
// So where they can meet, the coverage of an opaque edge counts double. This returns 1 for such an edge, and less for a clear one.
float seamGuard(float alpha) {
    return alpha * alpha * alpha;
}

// How much of the pixel lies within the frame.
float coverage(float alpha) {
    vec2 frameSize = frameArea.zw;
    vec2 covered = max(min(spot + pixelBox / 2.0, frameSize) - max(spot - pixelBox / 2.0, 0.0), 0.0) / pixelBox;
    // The guard would make a tiny sprite twinkle as it moves.
    vec2 isLarge = clamp(frameSize / pixelBox / 4.0 - 1.0, 0.0, 1.0);
    covered = min(covered * (1.0 + isLarge * seamGuard(alpha)), 1.0);
    return covered.x * covered.y;
}

#ifdef TILES
vec4 tilesColor(int style, vec4 paint, vec2 cellSize) {
    vec2 corner = clamp(floor(spot / cellSize) * cellSize, vec2(0.0), frameArea.zw - cellSize);
    vec4 cell = vec4(corner, corner + cellSize);
    vec2 toEdge = min(spot - cell.xy, cell.zw - spot);
    // Even a smooth tile ends sharply at the edge of its cell.
    vec2 box = (style & sharp) != 0 ? pixelBox : mix(vec2(1.0), min(pixelBox, 1.0), lessThan(toEdge, vec2(0.5)));
    vec4 found = boxColor(box, vec4(0.0, 0.0, frameArea.zw));

    // The next cell may be empty here, and be filled by another map. So an edge between cells gets the guard too.
    float own = smallBoxColor(spot, min(box, 1.0), cell).a;
    float guarded = min(own + 2.0 * max(found.a - own, 0.0), 1.0);
    bool isAtEdge = found.a > 0.0 && any(lessThan(toEdge, box / 2.0));
    found *= paint * (isAtEdge ? mix(1.0, guarded / found.a, seamGuard(paint.a)) : 1.0);
    return found * coverage(found.a);
}
#endif

// This draws plain sprites and letters too, so that the program reads the texture in one place only.
// They are filtered with the transparent border that they have there.
vec4 pictureColor(int style, vec4 paint) {
    bool isFramed = (style & framed) != 0;
    vec4 bounds = vec4(0.0, 0.0, frameArea.zw) + (isFramed ? vec4(0.0) : vec4(-1.0, -1.0, 1.0, 1.0));
    vec4 found = paint * boxColor((style & sharp) != 0 ? pixelBox : vec2(1.0), bounds);
    return found * (isFramed ? coverage(found.a) : 1.0);
}
