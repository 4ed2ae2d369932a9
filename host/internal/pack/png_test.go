package pack

import (
	"image/color"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

func TestAnOptionalChunkWithAWrongChecksumIsSkipped(t *testing.T) {
	red := color.RGBA{R: 255, A: 255}
	clean := testkit.PNG(t, 8, 8, red)
	for _, next := range []string{"IDAT", "IEND"} {
		for _, optional := range []string{"iCCP", "tEXt", "pHYs", "tRNS"} {
			at := strings.Index(clean, next) - 4
			file := clean[:at] + "\x00\x00\x00\x02" + optional + "abBAD!" + clean[at:]
			pixels, err := decodePNG([]byte(file))
			if err != nil || pixels.Rect.Dx() != 8 || pixels.RGBAAt(7, 7) != red {
				t.Errorf("a bad %s before %s gave %v", optional, next, err)
			}
		}
	}
}

func TestAPNGThatCannotBeReadSaysWhy(t *testing.T) {
	clean := pngOf(t, 8, 8)
	headerEnd := strings.Index(clean, "IDAT") - 4
	pixelsEnd := strings.Index(clean, "IEND") - 4
	for _, c := range []struct{ file, want string }{
		{"GIF89a", "is not a PNG or JPEG file"},
		{clean[:pixelsEnd], "cut short"},
		{clean[:pixelsEnd-4] + "BAD!" + clean[pixelsEnd:], "invalid checksum"},
		{pngOf(t, 8, 7)[:headerEnd] + clean[headerEnd:], "save it again"},
	} {
		_, err := decodePNG([]byte(c.file))
		testkit.WantError(t, err, c.want)
	}
	for length := range clean {
		if _, err := decodePNG([]byte(clean[:length])); err == nil {
			t.Errorf("it was accepted when cut to %d bytes", length)
		}
	}
}
