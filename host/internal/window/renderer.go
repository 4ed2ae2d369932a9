package window

import (
	"image"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/paint"
	"windfall/host/internal/scene"
)

// OpenGL's names for the types of vertex attributes.
const (
	glUnsignedByte  = 0x1401
	glShort         = 0x1402
	glUnsignedShort = 0x1403
	glFloat         = 0x1406
)

// renderer draws each batch of quads as instances of one square.
type renderer struct {
	shaders     shaders
	geometry    geometryTexture
	textures    textures
	vertexArray uint32
	quads       vertexBuffer[paint.Quad]
	places      vertexBuffer[paint.Place]
	// blank is for a batch of shapes alone. It is filtered as a page is, so that both can share one compiled shader.
	blank rl.Texture2D
	// framebuffer is for drawing to a texture. It is made when it is first needed.
	framebuffer uint32
}

func newRenderer(warn func(error)) (*renderer, error) {
	shaders, err := newShaders(warn)
	if err != nil {
		return nil, err
	}
	r := &renderer{shaders: shaders, textures: textures{}}
	r.blank = newTexture(2, 2)

	r.vertexArray = rl.LoadVertexArray()
	rl.EnableVertexArray(r.vertexArray)
	// The square is two triangles.
	rl.LoadVertexBuffer([]float32{-1, -1, -1, 1, 1, 1, -1, -1, 1, 1, 1, -1}, false)
	rl.SetVertexAttribute(0, 2, glFloat, false, 0, 0)
	rl.EnableVertexAttribute(0)

	rl.DisableBackfaceCulling() // A negative stretch mirrors a quad, which shows its back.
	rl.SetBlendMode(rl.BlendAlphaPremultiply)
	return r, nil
}

// draw clips to the viewport, which is what letterboxes the field.
func (r *renderer) draw(frame paint.Frame, view scene.Viewport, windowHeight int) {
	r.updateTextures(frame)
	r.geometry.update(frame.Geometry)
	if len(frame.Quads) == 0 {
		// A driver compiles the shader at its first use. An invisible quad has that done before the run begins.
		frame = paint.Frame{Quads: make([]paint.Quad, 1), Batches: []paint.Batch{{End: 1}}}
	}
	viewport := image.Rect(0, 0, view.W, view.H).Add(image.Pt(view.X, windowHeight-view.Y-view.H))
	r.places.update(frame.Places)
	r.drawBatches(frame.Quads, frame.Batches, viewport)
}

// drawBatches takes a viewport whose y goes upwards, as OpenGL's does.
func (r *renderer) drawBatches(quads []paint.Quad, batches []paint.Batch, viewport image.Rectangle) {
	rl.Viewport(int32(viewport.Min.X), int32(viewport.Min.Y), int32(viewport.Dx()), int32(viewport.Dy()))
	rl.EnableVertexArray(r.vertexArray)
	r.quads.update(quads)
	for _, batch := range batches {
		texture := r.textures[batch.Texture]
		if batch.Texture == nil {
			texture = r.blank
		}
		sizes := []float32{float32(viewport.Dx()), float32(viewport.Dy()), float32(texture.Width), float32(texture.Height)}
		rl.SetUniform(r.useShaderFor(batch).view, sizes, int32(rl.ShaderUniformVec4), 1)
		rl.EnableTexture(texture.ID)
		r.pointAttributesAt(batch)
		drawWithin(batch.Clip.Area, viewport, max(batch.End-batch.First, int(batch.Places.Count)))
	}
}

// drawWithin keeps the quads to an area of the viewport, unless that is empty.
func drawWithin(area, viewport image.Rectangle, quads int) {
	if !area.Empty() {
		rl.EnableScissorTest()
		defer rl.DisableScissorTest()
		rl.Scissor(int32(viewport.Min.X+area.Min.X), int32(viewport.Max.Y-area.Max.Y), int32(area.Dx()), int32(area.Dy()))
	}
	rl.DrawVertexArrayInstanced(0, 6, int32(quads))
}

func (r *renderer) useShaderFor(batch paint.Batch) shader {
	needs := features{geometry: batch.HasPieces || batch.Clip.Sides.Count > 0, frames: batch.Frames}
	s := r.shaders.get(needs)
	rl.EnableShader(s.id)
	if needs.geometry {
		rl.SetUniform(s.clip, []int32{batch.Clip.Sides.First, batch.Clip.Sides.Count}, int32(rl.ShaderUniformIvec2), 1)
	}
	return s
}

// vertexBuffer is a list on the GPU. It is made when it is first needed, and grows.
type vertexBuffer[T any] struct {
	id       uint32
	capacity int
}

func (b *vertexBuffer[T]) update(values []T) {
	if len(values) > b.capacity {
		if b.id != 0 {
			rl.UnloadVertexBuffer(b.id)
		}
		b.capacity = 2 * len(values)
		b.id = rl.LoadVertexBuffer(make([]T, b.capacity), true)
	}
	if len(values) > 0 {
		rl.UpdateVertexBuffer(b.id, values, 0)
	}
}

// centreAttribute is the location of a quad's centre in the vertex shader. The other attributes follow it.
const centreAttribute = 1

// pointAttributesAt makes a batch's first quad the first instance, since a call in OpenGL 3.3 always draws from instance 0.
func (r *renderer) pointAttributesAt(batch paint.Batch) {
	rl.EnableVertexBuffer(r.quads.id)
	var q paint.Quad
	start := uintptr(batch.First) * unsafe.Sizeof(q)
	attributes := []struct {
		offset      uintptr
		count, kind int32
	}{
		{unsafe.Offsetof(q.X), 2, glFloat},
		{unsafe.Offsetof(q.HalfW), 4, glFloat},
		{unsafe.Offsetof(q.Angle), 1, glFloat},
		{unsafe.Offsetof(q.Source), 4, glUnsignedShort},
		{unsafe.Offsetof(q.Top), 4, glUnsignedByte},
		{unsafe.Offsetof(q.Bottom), 4, glUnsignedByte},
		{unsafe.Offsetof(q.Slant), 2, glShort},
		{unsafe.Offsetof(q.ScaleX), 2, glFloat},
	}
	instancesPerQuad := max(batch.Places.Count, 1)
	for i, attribute := range attributes {
		location := uint32(centreAttribute + i)
		isColor := attribute.kind == glUnsignedByte
		rl.SetVertexAttribute(location, attribute.count, attribute.kind, isColor, int32(unsafe.Sizeof(q)), int32(start+attribute.offset))
		rl.SetVertexAttributeDivisor(location, instancesPerQuad)
		rl.EnableVertexAttribute(location)
	}
	if batch.Places.Count > 0 {
		const size = int32(unsafe.Sizeof(paint.Place{}))
		rl.EnableVertexBuffer(r.places.id)
		rl.SetVertexAttribute(centreAttribute, 2, glFloat, false, size, batch.Places.First*size)
		rl.SetVertexAttributeDivisor(centreAttribute, 1)
	}
}
