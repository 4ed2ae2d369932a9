// Windfall is an arcade game whose rules are Lua files that you edit while you play.
package main

import (
	"embed"
	"os"

	"windfall/host"
)

//go:embed scripts assets/*.png assets/*.wav assets/*.ogg
var builtin embed.FS

func main() {
	os.Exit(host.Main(os.Args[1:], builtin))
}
