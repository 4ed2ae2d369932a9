package paint

import "image"

// Offscreen draws the frames of one painter into pictures of one size. It shows nothing.
type Offscreen interface {
	// MaxTextureSide is what its painter must be made with.
	MaxTextureSide() int
	// Draw must be given every frame. It returns nil for one that is unfinished.
	Draw(Frame) *image.RGBA
	// Close frees its textures.
	Close()
}
