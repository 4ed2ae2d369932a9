package window

import (
	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/paint"
)

// textures are the painter's, as the graphics driver has them.
type textures map[*paint.Texture]rl.Texture2D

// get makes a texture when it is first needed.
func (t textures) get(wanted *paint.Texture) rl.Texture2D {
	texture, exists := t[wanted]
	if !exists {
		texture = newTexture(wanted.Size.X, wanted.Size.Y)
		t[wanted] = texture
	}
	return texture
}

func (t textures) upload(uploads []paint.Upload) {
	for _, upload := range uploads {
		at, size := upload.At, upload.Pixels.Rect.Size()
		area := rl.NewRectangle(float32(at.X), float32(at.Y), float32(size.X), float32(size.Y))
		rl.UpdateTextureRec(t.get(upload.Texture), area, upload.Pixels.Pix)
	}
}

func (t textures) drop(dropped []*paint.Texture) {
	for _, texture := range dropped {
		rl.UnloadTexture(t[texture])
		delete(t, texture)
	}
}

func newTexture(width, height int) rl.Texture2D {
	texture := rl.LoadTextureFromImage(&rl.Image{Width: int32(width), Height: int32(height), Mipmaps: 1, Format: rl.UncompressedR8g8b8a8})
	rl.SetTextureFilter(texture, rl.FilterBilinear)
	rl.SetTextureWrap(texture, rl.WrapClamp)
	return texture
}

// maxTextureSide asks the driver how large a texture may be. raylib cannot read GL_MAX_TEXTURE_SIZE,
// but a texture that is too wide gets no storage, and a framebuffer with that is incomplete.
func maxTextureSide() int {
	const guaranteed, largestUseful = 1024, 16384
	framebuffer := rl.LoadFramebuffer()
	defer rl.UnloadFramebuffer(framebuffer)
	for side := largestUseful; side > guaranteed; side /= 2 {
		texture := newTexture(side, 1)
		rl.FramebufferAttach(framebuffer, texture.ID, rl.AttachmentColorChannel0, rl.AttachmentTexture2d, 0)
		isAllowed := rl.FramebufferComplete(framebuffer)
		rl.UnloadTexture(texture)
		if isAllowed {
			return side
		}
	}
	return guaranteed
}
