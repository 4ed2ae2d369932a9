package pack

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"strings"
	"testing"

	"windfall/host/internal/sheet"
	"windfall/host/internal/testkit"
)

// The files in testdata/jpeg are 32×24 pixels: red and green above blue and white. ImageMagick wrote them.
func jpegFixture(t *testing.T, name string) string {
	return testkit.Read(t, "host/internal/pack/testdata/jpeg/"+name+".jpg")
}

// cornersOf names the colours of the top two corners, and then of the bottom two.
func cornersOf(pixels *image.RGBA) (letters string) {
	right, bottom := pixels.Rect.Dx()-2, pixels.Rect.Dy()-2
	for _, corner := range []image.Point{{1, 1}, {right, 1}, {1, bottom}, {right, bottom}} {
		c := pixels.RGBAAt(corner.X, corner.Y)
		letters += string("kbgcrmyw"[c.R>>7<<2|c.G>>7<<1|c.B>>7])
	}
	return letters
}

func TestEachKindOfJPEGIsASprite(t *testing.T) {
	zipped := testkit.Zip(t, "assets/Progressive.JPEG", jpegFixture(t, "progressive"), "assets/cmyk@2x.jpg", jpegFixture(t, "cmyk"),
		"assets/grey.jpg", jpegFixture(t, "grey"), "assets/misnamed.png", jpegFixture(t, "subsampled"))
	assets := sourcesIn(testkit.WriteAll(t, t.TempDir(), "m.zip", zipped), "m.zip").Read().Assets
	for name, want := range map[string]string{"progressive": "rgbw 1", "cmyk": "rgbw 2", "grey": "kwkw 1", "misnamed": "rgbw 1"} {
		pixels, density, err := assets.Sprite(name)
		testkit.Must(t, err)
		if got := fmt.Sprint(cornersOf(pixels), " ", density); got != want || pixels.RGBAAt(9, 9).A != 255 {
			t.Errorf("%s is %s", name, got)
		}
		if size := assets.DecodedSize(Sprites, name); size != 4*32*24 {
			t.Errorf("%s is said to take %d bytes", name, size)
		}
	}
}

func TestAPNGIsUsedInPlaceOfAJPEGBesideIt(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "m/assets/sky.png", pngOf(t, 3, 3), "m/assets/sky@2x.jpg", jpegFixture(t, "grey"))
	if pixels, _, err := sourcesIn(dir, "m").Read().Assets.Sprite("sky"); err != nil || pixels.Rect.Dx() != 3 {
		t.Errorf("got the JPEG, or %v", err)
	}
}

// withOrientation puts EXIF data after an XMP segment, as some editors do.
func withOrientation(file string, order binary.AppendByteOrder, number uint16) string {
	segment := func(data string) string {
		return "\xFF\xE1" + string(binary.BigEndian.AppendUint16(nil, uint16(len(data)+2))) + data
	}
	exif := []byte("Exif\x00\x00" + map[string]string{"BigEndian": "MM", "LittleEndian": "II"}[order.String()])
	exif = order.AppendUint32(order.AppendUint16(exif, 42), 8)
	// The directory has one entry: the tag, the type for 16 bits, a count, and the value. No other directory follows.
	exif = order.AppendUint16(order.AppendUint16(order.AppendUint16(exif, 1), 0x0112), 3)
	exif = append(order.AppendUint16(order.AppendUint32(exif, 1), number), 0, 0, 0, 0, 0, 0)
	return file[:2] + segment("http://ns.adobe.com/xap/1.0/\x00<x/>") + segment(string(exif)) + file[2:]
}

func TestAPhotoIsSetUpright(t *testing.T) {
	// The EXIF standard has the numbers 1 to 8.
	for number, want := range []string{"rgbw", "rgbw", "grwb", "wbgr", "bwrg", "rbgw", "brwg", "wgbr", "gwrb", "rgbw"} {
		for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
			file := withOrientation(jpegFixture(t, "subsampled"), order, uint16(number))
			assets := sourcesIn(testkit.WriteAll(t, t.TempDir(), "m/assets/photo.jpg", file), "m").Read().Assets
			pixels, _, err := assets.Sprite("photo")
			testkit.Must(t, err)
			recorded, err := deriveSpriteFacts(assets, "photo")
			testkit.Must(t, err)
			var facts sheet.Facts
			testkit.Must(t, json.Unmarshal(recorded, &facts))
			size := image.Pt(32, 24)
			if number >= 5 && number <= 8 {
				size = image.Pt(24, 32)
			}
			if got := cornersOf(pixels); got != want || pixels.Rect.Max != size || image.Pt(facts.Width, facts.Height) != size {
				t.Errorf("orientation %d gives %s, of %v, with the facts %s", number, got, pixels.Rect, recorded)
			}
		}
	}
}

func TestAJPEGThatCannotBeReadSaysWhy(t *testing.T) {
	var file bytes.Buffer
	testkit.Must(t, jpeg.Encode(&file, testkit.Picture(8, 8, func(int, int) color.NRGBA { return color.NRGBA{A: 255} }), nil))
	clean := file.String()
	// The frame's header has the marker, a length, the precision, the height and the width.
	frame := strings.Index(clean, "\xFF\xC0")
	for _, c := range []struct{ file, want string }{
		{clean[:frame+5] + "\x00\x01\x40\x01" + clean[frame+9:], "is 16385×1 pixels, and the limit is 16384 a side"},
		{clean[:frame+5] + "\x10\x01\x20\x00" + clean[frame+9:], "is 8192×4097 pixels"},
		{clean[:frame+4] + "\x0C" + clean[frame+5:], "a rare kind of JPEG"},
		{clean[:frame], "cut short"},
	} {
		_, err := decodePicture([]byte(c.file))
		testkit.WantError(t, err, c.want)
	}
	photo := withOrientation(jpegFixture(t, "progressive"), binary.BigEndian, 6)
	for length := range len(photo) {
		if _, err := decodePicture([]byte(photo[:length])); err == nil {
			t.Errorf("it was accepted when cut to %d bytes", length)
		}
	}
}
