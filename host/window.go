package host

import (
	"fmt"
	"os"
	"runtime"

	"windfall/host/internal/app"
	"windfall/host/internal/input"
	"windfall/host/internal/profile"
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

// openWindow adds the advice to its error, for a machine that has no display.
func (f *windowFlags) openWindow(env *environment, advice string) (*window.Window, error) {
	win, err := window.OpenTitled(env.title(), f.FPS)
	if err != nil {
		return nil, fmt.Errorf("%w\n%s needs a display, and OpenGL 3.3. %s", err, env.title(), advice)
	}
	win.UseMappings(readMappings())
	return win, nil
}

// readMappings reads the gamepads' mappings. They are about the machine, so all games share the player's file.
func readMappings() input.Mappings {
	playerDir, _ := profile.Dir() // Without one, only the program's folder is searched.
	return input.ReadMappings(runtime.GOOS, os.Getenv, executableDir(), playerDir)
}

// runFrames returns once the game has ended or the user has interrupted.
func (env *environment) runFrames(game *app.App) {
	for !game.Session().Ended() && env.ctx.Err() == nil {
		game.Frame()
	}
}
