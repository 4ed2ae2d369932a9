package window

import (
	_ "embed"
	"errors"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/paint"
)

var (
	//go:embed quad.vert
	vertexShader string
	//go:embed quad.frag
	fragmentShader string
	//go:embed geometry.frag
	geometryFunctions string
)

// shader is a compiled program, and where its uniforms are.
type shader struct {
	id         uint32
	view, clip int32
}

// geometrySlot is the texture unit of a frame's geometry. Pictures are in unit 0.
const geometrySlot = 1

// newShader compiles one of two programs. Only the one with geometry can draw lines, polygons and clips.
// The other is there because a driver that draws in software pays even for the branches that it does not take.
func newShader(withGeometry bool) (shader, error) {
	head, functions := "#version 330\n", ""
	if withGeometry {
		head += "#define GEOMETRY\n"
		functions = geometryFunctions
	}
	id := rl.LoadShaderProgram(head+vertexShader, head+functions+fragmentShader)
	if id == 0 || id == rl.GetShaderIdDefault() {
		return shader{}, errors.New("the graphics driver refused the shader; Windfall needs OpenGL 3.3")
	}
	if withGeometry {
		rl.EnableShader(id)
		rl.SetUniform(rl.GetLocationUniform(id, "geometry"), []int32{geometrySlot}, int32(rl.ShaderUniformInt), 1)
	}
	return shader{id: id, view: rl.GetLocationUniform(id, "view"), clip: rl.GetLocationUniform(id, "clip")}, nil
}

// geometryTexture holds a frame's geometry. It is made when it is first needed, and grows.
type geometryTexture struct{ rl.Texture2D }

func (t *geometryTexture) update(entries []paint.Entry) {
	if len(entries) == 0 {
		return
	}
	const width = paint.GeometrySide
	rl.ActiveTextureSlot(geometrySlot)
	defer rl.ActiveTextureSlot(0)
	wholeRows, rest := len(entries)/width, len(entries)%width
	if rows := int32(min(wholeRows+1, width)); rows > t.Height {
		rl.UnloadTexture(t.Texture2D)
		t.Texture2D = rl.LoadTextureFromImage(&rl.Image{Width: width, Height: min(2*rows, width), Mipmaps: 1, Format: rl.UncompressedR32g32b32a32})
	}
	upload := func(row, columns, rows int) {
		if columns*rows > 0 {
			bytes := unsafe.Slice((*byte)(unsafe.Pointer(&entries[row*width])), columns*rows*int(unsafe.Sizeof(entries[0])))
			rl.UpdateTextureRec(t.Texture2D, rl.NewRectangle(0, float32(row), float32(columns), float32(rows)), bytes)
		}
	}
	upload(0, width, wholeRows)
	upload(wholeRows, rest, 1)
	rl.EnableTexture(t.ID)
}
