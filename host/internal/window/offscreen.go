package window

import (
	"fmt"
	"image"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/paint"
	"windfall/host/internal/scene"
)

// Hidden is a window that never shows, and that has no sound and no devices. OpenGL cannot draw without one.
type Hidden struct{ renderer *renderer }

// OpenHidden has warn called if the graphics driver cannot draw something.
func OpenHidden(warn func(error)) (*Hidden, error) {
	if err := initWindow("Windfall", rl.FlagWindowHidden); err != nil {
		return nil, err
	}
	renderer, err := newRenderer(warn)
	if err != nil {
		rl.CloseWindow()
		return nil, err
	}
	return &Hidden{renderer}, nil
}

// Close releases the window.
func (h *Hidden) Close() { rl.CloseWindow() }

// OpenOffscreen returns a way to draw pictures of a size.
func (h *Hidden) OpenOffscreen(size image.Point) (paint.Offscreen, error) {
	return openOffscreen(h.renderer, size)
}

// OpenOffscreen returns a way to draw pictures of a size, between the window's own frames.
func (w *Window) OpenOffscreen(size image.Point) (paint.Offscreen, error) {
	return openOffscreen(w.renderer, size)
}

// offscreen borrows the window's renderer, and has textures of its own.
type offscreen struct {
	renderer    *renderer
	textures    textures
	target      rl.Texture2D
	framebuffer uint32
	maxSide     int
}

func openOffscreen(r *renderer, size image.Point) (paint.Offscreen, error) {
	o := &offscreen{renderer: r, textures: textures{}, maxSide: maxTextureSide()}
	o.target = newTexture(size.X, size.Y)
	o.framebuffer = rl.LoadFramebuffer()
	rl.FramebufferAttach(o.framebuffer, o.target.ID, rl.AttachmentColorChannel0, rl.AttachmentTexture2d, 0)
	if !rl.FramebufferComplete(o.framebuffer) {
		o.Close()
		return nil, fmt.Errorf("the graphics driver cannot draw a picture of %d×%d pixels", size.X, size.Y)
	}
	return o, nil
}

func (o *offscreen) MaxTextureSide() int { return o.maxSide }

func (o *offscreen) Draw(frame paint.Frame) *image.RGBA {
	r := o.renderer
	ofWindow := r.textures
	r.textures = o.textures
	defer func() { r.textures = ofWindow }()
	if frame.Unfinished {
		r.updateTextures(frame)
		return nil
	}
	screen := rl.GetActiveFramebuffer()
	rl.EnableFramebuffer(o.framebuffer)
	rl.ClearBackground(rl.Black)
	view := scene.Viewport{W: int(o.target.Width), H: int(o.target.Height)}
	r.draw(frame, view, view.H)
	rl.EnableFramebuffer(screen)
	return o.read()
}

// read turns the picture over, since OpenGL's first row is the lowest.
func (o *offscreen) read() *image.RGBA {
	drawn := rl.LoadImageFromTexture(o.target)
	defer rl.UnloadImage(drawn)
	picture := image.NewRGBA(image.Rect(0, 0, int(drawn.Width), int(drawn.Height)))
	pixels := unsafe.Slice((*byte)(drawn.Data), len(picture.Pix))
	for start := 0; start < len(pixels); start += picture.Stride {
		copy(picture.Pix[start:][:picture.Stride], pixels[len(pixels)-start-picture.Stride:])
	}
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}

func (o *offscreen) Close() {
	rl.UnloadFramebuffer(o.framebuffer)
	rl.UnloadTexture(o.target)
	for _, texture := range o.textures {
		rl.UnloadTexture(texture)
	}
}
