package window

import (
	_ "embed"
	"errors"
	"fmt"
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
	//go:embed frame.frag
	frameFunctions string
)

// shader is a compiled program, and where its uniforms are.
type shader struct {
	id         uint32
	view, clip int32
}

// geometrySlot is the texture unit of a frame's geometry. Pictures are in unit 0.
const geometrySlot = 1

// features are what a program can draw besides shapes, text and plain sprites. There is a program for
// each set of them, because a driver that draws in software pays even for the branches that it does not take.
type features struct {
	// geometry is for lines, polygons and turned clips.
	geometry bool
	frames   paint.FrameNeeds
}

// shaders compiles the programs with frames only when they are first needed, since many games have none.
type shaders struct {
	compiled map[features]shader
	warn     func(error)
}

func newShaders(warn func(error)) (s shaders, err error) {
	s = shaders{compiled: map[features]shader{}, warn: warn}
	for _, needs := range []features{{}, {geometry: true}} {
		s.compiled[needs], err = newShader(needs)
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s shaders) get(needs features) shader {
	found, exists := s.compiled[needs]
	if !exists {
		var err error
		found, err = newShader(needs)
		if err != nil {
			s.warn(fmt.Errorf("sprite sheets and tiles are blurred, because %w", err))
			found = s.compiled[features{geometry: needs.geometry}]
		}
		s.compiled[needs] = found
	}
	return found
}

func newShader(needs features) (shader, error) {
	head, functions := "#version 330\n", ""
	if needs.geometry {
		head += "#define GEOMETRY\n"
		functions += geometryFunctions
	}
	if needs.frames != 0 {
		head += "#define FRAMES\n"
		functions += frameFunctions
	}
	if needs.frames&paint.HasShrunkArt != 0 {
		head += "#define SHRUNK\n"
	}
	if needs.frames&paint.IsCanvas != 0 {
		head += "#define TILES\n"
	}
	id := rl.LoadShaderProgram(head+vertexShader, head+functions+fragmentShader)
	if id == 0 || id == rl.GetShaderIdDefault() {
		return shader{}, errors.New("the graphics driver refused the shader; Windfall needs OpenGL 3.3")
	}
	if needs.geometry {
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
