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

const (
	// maxSpriteSide is the most pixels that a sprite may be wide or high.
	maxSpriteSide = 16384
	// maxSpritePixels leaves the scripts some of the process's memory while a sprite is decoded.
	maxSpritePixels = 8192 * 4096
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// pngHeaderBytes reach to the end of the width and the height, with which the first chunk begins.
const pngHeaderBytes = 24

// statedPixels returns how many pixels a header promises, within the limit.
func statedPixels(header []byte) int64 {
	width := uint64(binary.BigEndian.Uint32(header[16:]))
	height := uint64(binary.BigEndian.Uint32(header[20:]))
	return int64(min(width*height, maxSpritePixels))
}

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
	if err == nil && size.Width*size.Height > maxSpritePixels {
		return nil, fmt.Errorf("is %d×%d pixels, and the limit is as many as 8192×4096", size.Width, size.Height)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("is damaged or cut short")
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged or breaks the rules of PNG (%w); if an image editor opens it, save it again there", err)
	}
	return premultiplied(decoded), nil
}

// premultiplied reuses the memory of the usual kinds of picture, since one may take 128 MiB.
func premultiplied(decoded image.Image) *image.RGBA {
	var pixels *image.RGBA
	switch decoded := decoded.(type) {
	case *image.RGBA:
		return decoded
	case *image.NRGBA:
		pixels = &image.RGBA{Pix: decoded.Pix, Stride: decoded.Stride, Rect: decoded.Rect}
	default:
		pixels = image.NewRGBA(decoded.Bounds())
	}
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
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
