package pack

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"windfall/host/internal/testkit"
)

func TestAZipIsListedOnceAndIsOpenOnlyWhileItIsRead(t *testing.T) {
	var files []string
	for i := range 50 {
		files = append(files, fmt.Sprintf("assets/%d.png", i), pngOf(t, 1+i, 1))
	}
	assets := sourcesIn(testkit.WriteAll(t, t.TempDir(), "m.zip", testkit.Zip(t, files...)), "m.zip").Read().Assets
	_, _, err := assets.Sprite("0")
	testkit.Must(t, err)
	zipped := assets.index["0.png"].folder.zip
	listing := zipped.listing

	var readers sync.WaitGroup
	for i := range 50 {
		readers.Go(func() {
			name := fmt.Sprint(i)
			pixels, _, err := assets.Sprite(name)
			if err != nil || pixels.Rect.Dx() != 1+i || assets.index[name+".png"].folder.zip != zipped {
				t.Errorf("sprite %d is wrong, or has a listing of its own: %v", i, err)
			}
		})
	}
	readers.Wait()
	if zipped.listing != listing {
		t.Error("the zip was listed again")
	}
	if _, err := zipped.file.Stat(); err == nil {
		t.Error("the zip is still open")
	}
}

func TestAReplacedZipIsListedAgain(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(),
		"m.zip", testkit.Zip(t, "assets/dot.png", pngOf(t, 1, 1)),
		"new", testkit.Zip(t, "assets/before.png", pngOf(t, 5, 5), "assets/dot.png", pngOf(t, 2, 2)))
	assets := sourcesIn(dir, "m.zip").Read().Assets
	_, _, err := assets.Sprite("dot")
	testkit.Must(t, err)
	testkit.Must(t, os.Rename(filepath.Join(dir, "new"), filepath.Join(dir, "m.zip")))
	if pixels, _, err := assets.Sprite("dot"); err != nil || pixels.Rect.Dx() != 2 {
		t.Errorf("the sprite is not the new one: %v", err)
	}
}
