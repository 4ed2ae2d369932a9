package host

import (
	"fmt"

	"windfall/host/internal/app"
	"windfall/host/internal/pack"
	"windfall/host/internal/window"
)

const maxFPS = 10_000

// windowFlags are shared by play and replay.
type windowFlags struct {
	FPS *int `name:"fps" placeholder:"N" help:"Cap the frames a second; 0 for no cap and no vsync. Default: follow the display."`
}

func (f *windowFlags) validateFPS() error {
	if f.FPS != nil && (*f.FPS < 0 || *f.FPS > maxFPS) {
		return fmt.Errorf("--fps must be between 0 and %d, but it is %d", maxFPS, *f.FPS)
	}
	return nil
}

// openWindow takes its assets from a rules folder. If it fails, it gives advice.
func (f *windowFlags) openWindow(env *environment, rules pack.Folder, advice string) (*window.Window, error) {
	assets, err := pack.FindAssets(env.builtin, rules)
	if err != nil {
		env.report(err)
	}
	win, err := window.Open(window.Options{FPS: f.FPS, Assets: assets, Warn: env.report})
	if err != nil {
		return nil, fmt.Errorf("%w\nThere may be no display. %s", err, advice)
	}
	return win, nil
}

func (env *environment) runFrames(game *app.App) {
	for !game.Session().Ended() && env.ctx.Err() == nil {
		game.Frame()
	}
}
