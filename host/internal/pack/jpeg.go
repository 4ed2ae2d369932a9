package pack

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"

	"github.com/bep/imagemeta"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

const jpegSignature = "\xFF\xD8\xFF"

func jpegSize(file io.Reader) (image.Point, error) {
	var header bytes.Buffer
	config, err := jpeg.DecodeConfig(io.TeeReader(file, &header))
	if err != nil {
		return image.Point{}, explainJPEG(err)
	}
	return orientationOf(header.Bytes()).turn(image.Pt(config.Width, config.Height)), nil
}

func decodeJPEG(file []byte) (*image.RGBA, error) {
	var header bytes.Buffer
	config, err := jpeg.DecodeConfig(io.TeeReader(bytes.NewReader(file), &header))
	if err != nil {
		return nil, explainJPEG(err)
	}
	if err := checkPictureSize(image.Pt(config.Width, config.Height)); err != nil {
		return nil, err
	}
	decoded, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, explainJPEG(err)
	}
	return orientationOf(header.Bytes()).apply(premultiplied(decoded)), nil
}

func explainJPEG(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return fmt.Errorf("is damaged or a rare kind of JPEG (%w); if an image editor opens it, save it again there", err)
}

// orientation says how to set a picture upright. A camera saves its pixels as they lay on the sensor.
type orientation struct {
	// swapsAxes comes first.
	swapsAxes, mirrorsX, mirrorsY bool
}

// orientationOf takes a picture whose EXIF data is absent or damaged to be upright, as viewers do.
func orientationOf(header []byte) orientation {
	var number uint16
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(header), ImageFormat: imagemeta.JPEG, Sources: imagemeta.EXIF,
		// IFD1 describes the thumbnail.
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			number, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return map[uint16]orientation{
		2: {mirrorsX: true},
		3: {mirrorsX: true, mirrorsY: true},
		4: {mirrorsY: true},
		5: {swapsAxes: true},
		6: {swapsAxes: true, mirrorsX: true},
		7: {swapsAxes: true, mirrorsX: true, mirrorsY: true},
		8: {swapsAxes: true, mirrorsY: true},
	}[number]
}

func (o orientation) turn(size image.Point) image.Point {
	if o.swapsAxes {
		return image.Pt(size.Y, size.X)
	}
	return size
}

func (o orientation) apply(pixels *image.RGBA) *image.RGBA {
	if o == (orientation{}) {
		return pixels
	}
	size := o.turn(pixels.Rect.Size())
	// The first three numbers give the new x from the old x, y and 1, and the others the new y.
	m := f64.Aff3{1, 0, 0, 0, 1, 0}
	if o.swapsAxes {
		m = f64.Aff3{0, 1, 0, 1, 0, 0}
	}
	if o.mirrorsX {
		m[0], m[1], m[2] = -m[0], -m[1], float64(size.X)
	}
	if o.mirrorsY {
		m[3], m[4], m[5] = -m[3], -m[4], float64(size.Y)
	}
	upright := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(upright, m, pixels, pixels.Rect, draw.Src, nil)
	return upright
}
