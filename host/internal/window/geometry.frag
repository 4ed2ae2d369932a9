// This draws the pieces of lines and polygons, and turned clips. paint/path.go and paint/clip.go say what the entries hold.

in vec2 pixel;
flat in ivec2 piece; // the first entry, and how many there are
flat in vec4 topTint;
flat in vec4 bottomTint;

uniform sampler2D geometry;
uniform ivec2 clip; // the same, for the sides of the clip

const int geometrySide = 1024;

vec4 entry(int index) {
    return texelFetch(geometry, ivec2(index & (geometrySide - 1), index / geometrySide), 0);
}

// The share of the pixel at 0, 0 that lies to the right of an edge. It is negative if the edge goes up.
float shareRightOf(vec2 from, vec2 to) {
    vec2 heights = clamp(vec2(from.y, to.y), -0.5, 0.5);
    if (heights.x == heights.y) {
        return 0.0;
    }
    // The width to the right of the edge changes evenly from one height to the other, but only 0 to 1 of it counts.
    vec2 widths = 0.5 - mix(vec2(from.x), vec2(to.x), (heights - from.y) / (to.y - from.y));
    float least = min(widths.x, widths.y);
    float most = max(widths.x, widths.y);
    vec2 counted = clamp(vec2(least, most), 0.0, 1.0);
    float middle = (counted.x + counted.y) * 0.5;
    float sum = middle * (counted.y - counted.x) + max(most - max(least, 1.0), 0.0);
    return (heights.y - heights.x) * (most - least > 0.001 ? sum / (most - least) : middle);
}

// The way from the nearest point of an edge to 0, 0.
vec2 awayFrom(vec2 from, vec2 to) {
    vec2 along = to - from;
    return -from - along * clamp(dot(-from, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
}

float filledShare(vec2 at, float winding) {
    for (int i = 2; i < piece.y; i++) {
        vec4 edge = entry(piece.x + i) - at.xyxy;
        winding += shareRightOf(edge.xy, edge.zw);
    }
    return min(abs(winding), 1.0);
}

// Distances are measured in the item's own units, so that a stroke is stretched with its item.
float strokedShare(vec2 at, float radius) {
    mat2 toItem = mat2(entry(piece.x));
    vec2 nearest = vec2(1e15);
    for (int i = 2; i < piece.y; i++) {
        vec4 edge = entry(piece.x + i) - at.xyxy;
        vec2 away = awayFrom(toItem * edge.xy, toItem * edge.zw);
        nearest = dot(away, away) < dot(nearest, nearest) ? away : nearest;
    }
    float gap = length(nearest);
    float unitsPerPixel = gap > 1e-6 ? length(nearest * toItem) / gap : 1.0;
    // This is how much of the pixel's width the stroke overlaps, so one that is thinner than a pixel gets fainter.
    return clamp(min(0.5 + (radius - gap) / unitsPerPixel, 2.0 * radius / unitsPerPixel), 0.0, 1.0);
}

vec4 pieceColor(vec2 at, bool isStroked) {
    vec4 head = entry(piece.x + 1);
    vec4 paint = mix(topTint, bottomTint, clamp(dot(head.xy, at) + head.z, 0.0, 1.0));
    if (piece.y == 2) {
        return paint;
    }
    return paint * (isStroked ? strokedShare(at, head.w) : filledShare(at, head.w));
}

float unclippedShare() {
    float inside = 0.5;
    for (int i = 0; i < clip.y; i++) {
        inside = min(inside, dot(entry(clip.x + i).xyz, vec3(pixel, 1.0)));
    }
    return max(inside + 0.5, 0.0);
}
