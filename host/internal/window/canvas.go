package window

import (
	"image"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/paint"
)

// updateTextures does all that a frame asks of the textures. It must be called for every frame, whether that is shown or not.
func (r *renderer) updateTextures(frame paint.Frame) {
	r.textures.upload(frame.Uploads)
	for _, redraw := range frame.Redraws {
		r.redraw(redraw)
	}
	r.textures.drop(frame.Dropped)
}

func (r *renderer) redraw(redraw paint.Redraw) {
	// Making a framebuffer unbinds the active one, so this comes first.
	screen := rl.GetActiveFramebuffer()
	if r.framebuffer == 0 {
		r.framebuffer = rl.LoadFramebuffer()
	}
	target := r.textures.get(redraw.Target)
	rl.FramebufferAttach(r.framebuffer, target.ID, rl.AttachmentColorChannel0, rl.AttachmentTexture2d, 0)
	rl.EnableFramebuffer(r.framebuffer)
	defer rl.EnableFramebuffer(screen)
	viewport := image.Rectangle{Max: redraw.Target.Size}
	// The batches' y goes down from the texture's last row.
	area := image.Rect(redraw.Area.Min.X, viewport.Max.Y-redraw.Area.Max.Y, redraw.Area.Max.X, viewport.Max.Y-redraw.Area.Min.Y)
	if area.Empty() {
		rl.ClearBackground(rl.Blank)
	} else {
		r.erase(area, viewport)
	}
	if len(redraw.Quads) > 0 {
		batch := paint.Batch{End: len(redraw.Quads), Texture: redraw.Source, Clip: paint.Clip{Area: area}, Frames: paint.HasFrames}
		r.drawBatches(redraw.Quads, []paint.Batch{batch}, viewport)
	}
}

// erase draws a clear shape over an area, with blending off. Clearing within a
// scissor would do the same, but it crashes Mesa 22's no-op driver, which the benchmarks use.
func (r *renderer) erase(area, viewport image.Rectangle) {
	rl.DisableColorBlend()
	defer rl.EnableColorBlend()
	everywhere := paint.Quad{ScaleX: 1, ScaleY: 1, HalfW: float32(viewport.Max.X), HalfH: float32(viewport.Max.Y)}
	r.drawBatches([]paint.Quad{everywhere}, []paint.Batch{{End: 1, Clip: paint.Clip{Area: area}}}, viewport)
}
