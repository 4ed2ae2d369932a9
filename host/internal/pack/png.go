package pack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"unicode"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// pngHeaderBytes reach to the end of the width and the height, with which the first chunk begins.
const pngHeaderBytes = 24

var errCutShort = errors.New("is damaged or cut short")

func pngSize(header []byte) (image.Point, error) {
	if !bytes.HasPrefix(header, []byte(pngSignature)) {
		return image.Point{}, wrongFormat(header, "PNG or JPEG")
	}
	return image.Pt(int(binary.BigEndian.Uint32(header[16:])), int(binary.BigEndian.Uint32(header[20:]))), nil
}

// decodePNG returns errors that read as the rest of a sentence about the file.
func decodePNG(file []byte) (*image.RGBA, error) {
	if !bytes.HasPrefix(file, []byte(pngSignature)) {
		return nil, wrongFormat(file, "PNG or JPEG")
	}
	file = withoutDamagedExtras(file)
	if config, err := png.DecodeConfig(bytes.NewReader(file)); err == nil {
		if err := checkPictureSize(image.Pt(config.Width, config.Height)); err != nil {
			return nil, err
		}
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errCutShort
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged or breaks the rules of PNG (%w); if an image editor opens it, save it again there", err)
	}
	return premultiplied(decoded), nil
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
