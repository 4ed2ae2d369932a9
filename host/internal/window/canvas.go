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
	if r.framebuffer == 0 {
		r.framebuffer = rl.LoadFramebuffer()
	}
	screen := rl.GetActiveFramebuffer()
	target := r.textures.get(redraw.Target)
	rl.FramebufferAttach(r.framebuffer, target.ID, rl.AttachmentColorChannel0, rl.AttachmentTexture2d, 0)
	rl.EnableFramebuffer(r.framebuffer)
	defer rl.EnableFramebuffer(screen)
	rl.EnableScissorTest()
	defer rl.DisableScissorTest()
	rl.Scissor(int32(redraw.Area.Min.X), int32(redraw.Area.Min.Y), int32(redraw.Area.Dx()), int32(redraw.Area.Dy()))
	rl.ClearBackground(rl.Blank)
	if len(redraw.Quads) > 0 {
		batch := paint.Batch{End: len(redraw.Quads), Texture: redraw.Source, Frames: paint.HasFrames}
		r.drawBatches(redraw.Quads, []paint.Batch{batch}, image.Rectangle{Max: redraw.Target.Size})
	}
}
