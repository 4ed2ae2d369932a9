// Generate draws every sprite and synthesises every sound, of the game and of its examples.
// Run it with `make assets`.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	sprites := objects()
	maps.Copy(sprites, scenery())
	maps.Copy(sprites, emblems())
	maps.Copy(sprites, seasonIcons())
	maps.Copy(sprites, heapSigns())
	maps.Copy(sprites, placeSprites())
	maps.Copy(sprites, bossSprites())
	game := folder("assets")
	game.writeSprites(sprites)
	game.writeSounds(sounds())
	game.writeSounds(heapSounds())
	game.writeSounds(seasonSounds())
	game.writeSounds(bossSounds())
	for name, music := range seasonMusic() {
		game.writeMusic(name, music)
	}

	plums := folder("examples/mods/plums/assets")
	plums.writeSprites(plumSprites())
	plums.writeSounds(plumSounds())

	platformer := folder("examples/games/platformer/assets")
	for name, picture := range platformerPictures() {
		platformer.writePicture(name, picture)
	}
	platformer.write("hero.json", heroSheet().asepriteJSON())
	platformer.writeSounds(platformerSounds())
	platformer.writeMusic("stroll", strollMusic())

	arena := folder("examples/games/arena/assets")
	arena.writeSounds(arenaSounds())
	arena.writeMusic("calm", calmMusic())
	arena.writeMusic("battle", battleMusic())
}

// folder is a path from the top of the repository.
type folder string

func (f folder) write(name string, content []byte) {
	must(os.WriteFile(filepath.Join(string(f), name), content, 0o644))
}

func (f folder) writePicture(name string, picture image.Image) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	must(encoder.Encode(&file, picture))
	f.write(name+".png", file.Bytes())
}

func (f folder) writeSprites(sprites map[string]*canvas) {
	for name, c := range sprites {
		if c.density > 1 {
			name += fmt.Sprintf("@%gx", c.density)
		}
		f.writePicture(name, c.pixels)
	}
}

func (f folder) writeSounds(sounds map[string]sound) {
	for name, s := range sounds {
		f.write(name+".wav", s.wav())
	}
}

// writeMusic writes Ogg Vorbis. The serial number is fixed, so the same music gives the same file.
func (f folder) writeMusic(name string, music sound) {
	encoder := exec.Command("oggenc", "--quiet", "--quality", "2", "--serial", "1", "-")
	encoder.Stdin = bytes.NewReader(music.wav())
	encoder.Stderr = os.Stderr
	file, err := encoder.Output()
	must(err)
	f.write(name+".ogg", file)
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
