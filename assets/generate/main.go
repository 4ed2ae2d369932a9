// Generate draws every sprite and synthesises every sound in assets/.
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
	if len(os.Args) != 2 {
		log.Fatal("usage: generate DIR")
	}
	write := func(name string, content []byte) {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), content, 0o644); err != nil {
			log.Fatal(err)
		}
	}

	sprites := objects()
	maps.Copy(sprites, scenery())
	maps.Copy(sprites, emblems())
	for name, c := range sprites {
		var file bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, c.pixels); err != nil {
			log.Fatal(err)
		}
		if c.density > 1 {
			name += fmt.Sprintf("@%gx", c.density)
		}
		write(name+".png", file.Bytes())
	}
	for name, s := range sounds() {
		write(name+".wav", s.wav())
	}
}
