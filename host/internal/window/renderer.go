package window

import (
	_ "embed"
	"errors"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/paint"
	"windfall/host/internal/scene"
)

var (
	//go:embed quad.vert
	vertexShader string
	//go:embed quad.frag
	fragmentShader string
)

// OpenGL's names for the types of vertex attributes.
const (
	glUnsignedByte  = 0x1401
	glUnsignedShort = 0x1403
	glFloat         = 0x1406
)

// renderer draws all the quads of a frame as instances of one square.
type renderer struct {
	shader           uint32
	view             int32
	atlas            rl.Texture2D
	vertexArray      uint32
	instances        uint32
	instanceCapacity int
}

func newRenderer() (*renderer, error) {
	r := &renderer{shader: rl.LoadShaderProgram(vertexShader, fragmentShader)}
	if r.shader == 0 || r.shader == rl.GetShaderIdDefault() {
		return nil, errors.New("the graphics driver refused the shader; Windfall needs OpenGL 3.3")
	}
	r.view = rl.GetLocationUniform(r.shader, "view")
	r.atlas = rl.LoadTextureFromImage(&rl.Image{Width: paint.AtlasSize, Height: paint.AtlasSize, Mipmaps: 1, Format: rl.UncompressedR8g8b8a8})
	rl.SetTextureFilter(r.atlas, rl.FilterBilinear)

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
	for _, upload := range frame.Uploads {
		at := upload.Rect
		rl.UpdateTextureRec(r.atlas, rl.NewRectangle(float32(at.Min.X), float32(at.Min.Y), float32(at.Dx()), float32(at.Dy())), upload.Pix)
	}
	if len(frame.Quads) == 0 {
		return
	}
	rl.EnableVertexArray(r.vertexArray)
	if len(frame.Quads) > r.instanceCapacity {
		r.growInstances(2 * len(frame.Quads))
	}
	rl.UpdateVertexBuffer(r.instances, frame.Quads, 0)
	rl.Viewport(int32(view.X), int32(windowHeight-view.Y-view.H), int32(view.W), int32(view.H))
	rl.EnableShader(r.shader)
	rl.SetUniform(r.view, []float32{float32(view.W), float32(view.H), paint.AtlasSize}, int32(rl.ShaderUniformVec3), 1)
	rl.EnableTexture(r.atlas.ID)
	rl.DrawVertexArrayInstanced(0, 6, int32(len(frame.Quads)))
}

func (r *renderer) growInstances(quads int) {
	if r.instances != 0 {
		rl.UnloadVertexBuffer(r.instances)
	}
	r.instances = rl.LoadVertexBuffer(make([]paint.Quad, quads), true)
	r.instanceCapacity = quads
	var q paint.Quad
	attributes := []struct {
		offset      uintptr
		count, kind int32
	}{
		{unsafe.Offsetof(q.X), 4, glFloat},
		{unsafe.Offsetof(q.HalfW), 4, glFloat},
		{unsafe.Offsetof(q.Angle), 1, glFloat},
		{unsafe.Offsetof(q.Source), 4, glUnsignedShort},
		{unsafe.Offsetof(q.Top), 4, glUnsignedByte},
		{unsafe.Offsetof(q.Bottom), 4, glUnsignedByte},
	}
	for i, attribute := range attributes {
		location := uint32(i + 1)
		isColor := attribute.kind == glUnsignedByte
		rl.SetVertexAttribute(location, attribute.count, attribute.kind, isColor, int32(unsafe.Sizeof(q)), int32(attribute.offset))
		rl.SetVertexAttributeDivisor(location, 1)
		rl.EnableVertexAttribute(location)
	}
}
