package pack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"io"
	"unicode"
)

// maxSpriteSide is the most pixels that a sprite may be wide or high.
const maxSpriteSide = 4000

const pngSignature = "\x89PNG\r\n\x1a\n"

// decodePNG's errors read as the rest of a sentence about the file.
func decodePNG(file []byte) (*image.RGBA, error) {
	if !bytes.HasPrefix(file, []byte(pngSignature)) {
		return nil, wrongFormat(file, "PNG")
	}
	file = withoutDamagedExtras(file)
	size, err := png.DecodeConfig(bytes.NewReader(file))
	if err == nil && max(size.Width, size.Height) > maxSpriteSide {
		return nil, fmt.Errorf("is %d×%d pixels, and the limit is %d a side", size.Width, size.Height, maxSpriteSide)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("is damaged or cut short")
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged or breaks the rules of PNG (%w); if an image editor opens it, save it again there", err)
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels, nil
}

// withoutDamagedExtras leaves out each optional chunk whose checksum is wrong, such as a colour profile.
// Browsers and image editors skip such a chunk, but image/png refuses the whole picture.
func withoutDamagedExtras(file []byte) []byte {
	// A chunk is the length of its data, its type, the data, and a checksum of the type and the data.
	const overhead = 4 + 4 + 4
	kept := []byte(pngSignature)
	rest := file[len(pngSignature):]
	for len(rest) >= overhead {
		length := overhead + int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)) {
			break
		}
		typeAndData := rest[4 : length-4]
		checksum := binary.BigEndian.Uint32(rest[length-4:])
		isOptional := unicode.IsLower(rune(typeAndData[0]))
		if !isOptional || crc32.ChecksumIEEE(typeAndData) == checksum {
			kept = append(kept, rest[:length]...)
		}
		rest = rest[length:]
	}
	return append(kept, rest...)
}
