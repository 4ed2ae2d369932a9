// Generate draws every sprite and synthesises every sound, of the game and of its examples.
// Run it with `make assets`.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"maps"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: generate GAME_DIR EXAMPLE_DIR")
	}
	sprites := objects()
	maps.Copy(sprites, scenery())
	maps.Copy(sprites, emblems())
	writeAll(os.Args[1], sprites, sounds())
	writeAll(os.Args[2], exampleSprites(), exampleSounds())
}

func writeAll(dir string, sprites map[string]*canvas, sounds map[string]sound) {
	write := func(name string, content []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for name, c := range sprites {
		var file bytes.Buffer
		if err := encoder.Encode(&file, c.pixels); err != nil {
			log.Fatal(err)
		}
		if c.density > 1 {
			name += fmt.Sprintf("@%gx", c.density)
		}
		write(name+".png", file.Bytes())
	}
	for name, s := range sounds {
		write(name+".wav", s.wav())
	}
}
