package pack

import (
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"testing"

	"windfall/host/internal/testkit"
)

func TestAFileWhoseNameIsDecomposedIsFoundByItsComposedName(t *testing.T) {
	const onAMac = "assets/Cafe\u0301/e\u0301te\u0301@2x.png"
	dir := testkit.WriteAll(t, t.TempDir(), "m/"+onAMac, pngOf(t, 3, 5), "m.zip", testkit.Zip(t, onAMac, pngOf(t, 3, 5)))
	for _, mod := range []string{"m", "m.zip"} {
		assets := sourcesIn(dir, mod).Read().Assets
		const name = "caf\u00e9/\u00e9t\u00e9"
		if _, _, err := assets.Sprite(name); err != nil || !assets.Has(Sprites, name) {
			t.Errorf("%s: %v", mod, err)
		}
	}
}

func TestTheDecodedSizeComesFromTheHeader(t *testing.T) {
	assets := sourcesIn(testkit.WriteAll(t, t.TempDir(), "m/assets/sky.png", pngOf(t, 300, 200)[:40]), "m").Read().Assets
	if size := assets.DecodedSize(Sprites, "sky"); size != 4*300*200 {
		t.Errorf("got %d", size)
	}
}

func TestTooManyPixelsAreRefusedUnread(t *testing.T) {
	file := []byte(pngOf(t, 1, 1))
	binary.BigEndian.PutUint32(file[16:], 8192)
	binary.BigEndian.PutUint32(file[20:], 4097)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	_, err := decodePNG(file)
	testkit.WantError(t, err, "is 8192×4097 pixels, and the limit is")
}

func TestPixelsArePremultiplied(t *testing.T) {
	pixels, err := decodePNG([]byte(testkit.PNG(t, 3, 2, color.NRGBA{R: 255, A: 128})))
	testkit.Must(t, err)
	if got := pixels.RGBAAt(2, 1); got != (color.RGBA{R: 128, A: 128}) {
		t.Errorf("got %v", got)
	}
}
