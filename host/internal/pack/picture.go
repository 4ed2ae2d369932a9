package pack

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"io"
	"io/fs"

	"windfall/host/internal/sheet"
)

// The errors in this file read as the rest of a sentence about a picture's file.

// decodePicture goes by what the file holds, since browsers often save a picture with the wrong extension.
func decodePicture(file []byte) (pixels *image.RGBA, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			pixels, err = nil, fmt.Errorf("is damaged (%v)", problem)
		}
	}()
	if bytes.HasPrefix(file, []byte(jpegSignature)) {
		return decodeJPEG(file)
	}
	return decodePNG(file)
}

func checkPictureSize(size image.Point) error {
	switch {
	case min(size.X, size.Y) < 1:
		return fmt.Errorf("is damaged, since it says that it is %d×%d pixels", size.X, size.Y)
	case max(size.X, size.Y) > sheet.MaxSide:
		return fmt.Errorf("is %d×%d pixels, and the limit is %d a side", size.X, size.Y, sheet.MaxSide)
	case size.X*size.Y > sheet.MaxPixels:
		return fmt.Errorf("is %d×%d pixels, and the limit is as many as 8192×4096", size.X, size.Y)
	}
	return nil
}

// pictureSize returns the size that a picture has when it is upright. It reads only the header.
func (a asset) pictureSize() (size image.Point, err error) {
	err = a.folder.withFS(func(fsys fs.FS) error {
		file, err := openPlainFile(fsys, a.file)
		if err != nil {
			return err
		}
		defer file.Close()
		header := make([]byte, pngHeaderBytes)
		if _, err := io.ReadFull(file, header); err != nil {
			return errCutShort
		}
		if bytes.HasPrefix(header, []byte(jpegSignature)) {
			size, err = jpegSize(io.LimitReader(io.MultiReader(bytes.NewReader(header), file), MaxAssetBytes))
		} else {
			size, err = pngSize(header)
		}
		return err
	})
	if err != nil {
		return image.Point{}, err
	}
	return size, checkPictureSize(size)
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
