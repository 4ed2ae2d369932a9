// shader.go puts the version first. If it defines GEOMETRY or FRAMES, geometry.frag or frame.frag comes next.

in vec2 local;
in vec2 texel;
in vec4 tint;
flat in vec4 shape;
flat in float pixelsPerUnit;
flat in int style;

// The switches of paint.Style.
const int filledPiece = 2;
const int strokedPiece = 4;

#ifndef FRAMES
uniform sampler2D pictures;
#endif

out vec4 color; // premultiplied

// The signed distance to the edge of a rounded rectangle. A circle is one too.
float edgeDistance() {
    vec2 beyond = abs(local) - shape.xy + shape.z;
    float filled = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    return shape.w > 0.0 ? max(filled, -filled - shape.w) : filled;
}

void main() {
    vec4 paint = clamp(tint, 0.0, 1.0);
#ifdef TILES
    color = tilesColor(style, paint, shape.zw);
#else
    if (pixelsPerUnit > 0.0) {
        color = paint * clamp(0.5 - edgeDistance() * pixelsPerUnit, 0.0, 1.0);
    } else {
#ifdef FRAMES
        color = pictureColor(style, paint);
#else
        color = paint * textureLod(pictures, texel, 0.0);
#endif
    }
#endif
#ifdef GEOMETRY
    if ((style & (filledPiece | strokedPiece)) != 0) {
        color = pieceColor(local, (style & strokedPiece) != 0);
    }
    color *= unclippedShare();
#endif
}
