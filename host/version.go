package host

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// version names the build as Go has stamped it: by the commit's tag, or else by its time and hash.
func version() string {
	name := "devel"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		name = strings.Trim(info.Main.Version, "()")
	}
	return fmt.Sprintf("windfall %s %s/%s %s", name, runtime.GOOS, runtime.GOARCH, runtime.Version())
}
