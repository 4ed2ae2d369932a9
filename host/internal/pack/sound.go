package pack

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"windfall/host/internal/audio"
)

// maxSoundBytes is above the limit of other assets, because a sound's file is never held in memory.
const maxSoundBytes = 512 << 20

// blockBytes is how much of a sound's file is read at a time.
const blockBytes = 256 << 10

// Sound looks through name.wav, name.ogg or name.mp3, and returns it ready to be decoded.
func (a Assets) Sound(name string) (*audio.Track, error) {
	found, ok := a.index[Sounds.key(name)]
	if !ok {
		return nil, a.explainMissing(Sounds, name)
	}
	file := &soundFile{asset: found}
	if err := file.readBlock(0); err != nil {
		return nil, err
	}
	track, err := audio.Open(found.String(), file, file.size)
	if errors.Is(err, audio.ErrUnknownFormat) && file.readBlock(0) == nil {
		promised := strings.ToUpper(strings.TrimPrefix(path.Ext(found.file), "."))
		err = fmt.Errorf("%s %w", found, wrongFormat(file.block, promised))
	}
	return track, err
}

// soundFile reads an asset a block at a time. It keeps nothing open in between,
// since an editor on Windows could not replace a track that is playing.
type soundFile struct {
	asset asset
	// version and size are those of the first reading. The version is the zip's own, for a file in one.
	version stamp
	size    int64

	block      []byte
	blockStart int64
	// entry is a file in a zip, which can only be read onwards. It stands at entryOffset.
	entry       fs.File
	entryOffset int64
}

// ReadAt fails with audio.ErrChanged once the file is not the one that was opened.
func (f *soundFile) ReadAt(into []byte, offset int64) (total int, err error) {
	for total < len(into) {
		at := offset + int64(total)
		if at >= f.size {
			return total, io.EOF
		}
		if at < f.blockStart || at >= f.blockStart+int64(len(f.block)) {
			if err := f.readBlock(at); err != nil {
				return total, err
			}
		}
		total += copy(into[total:], f.block[at-f.blockStart:])
	}
	return total, nil
}

// readBlock reads from a little before an offset, because decoders often step back and that is slow in a zip.
func (f *soundFile) readBlock(offset int64) error {
	start := max(offset-blockBytes/4, 0)
	err := f.asset.folder.withFS(func(fsys fs.FS) error {
		if err := f.checkVersion(fsys); err != nil {
			return err
		}
		block := make([]byte, min(blockBytes, f.size-start))
		var kept int
		if skipped := start - f.blockStart; 0 <= skipped && skipped < int64(len(f.block)) {
			kept = copy(block, f.block[skipped:])
		}
		if err := f.read(fsys, block[kept:], start+int64(kept)); err != nil {
			return err
		}
		f.block = block
		f.blockStart = start
		return nil
	})
	if f.block != nil && errors.Is(err, fs.ErrNotExist) {
		return audio.ErrChanged
	}
	if err != nil && f.asset.mod != "" {
		return fmt.Errorf("in the mod %s, %w", f.asset.mod, err)
	}
	return err
}

func (f *soundFile) checkVersion(fsys fs.FS) error {
	info, err := fs.Stat(fsys, f.asset.file)
	if err != nil {
		return f.cannotRead(err)
	}
	version := stampOf(info)
	if f.asset.folder.zip != nil {
		zipInfo, _ := os.Stat(f.asset.folder.Dir) // A zip that is gone has another version.
		version = stampOf(zipInfo)
	}
	switch {
	case f.block != nil && version != f.version:
		return audio.ErrChanged
	case info.Size() < 0 || info.Size() > maxSoundBytes:
		return fmt.Errorf("%s is larger than %d MiB", f.asset.file, maxSoundBytes>>20)
	}
	f.version = version
	f.size = info.Size()
	return nil
}

func (f *soundFile) read(fsys fs.FS, into []byte, offset int64) error {
	if f.entry != nil && f.entryOffset <= offset {
		return f.readEntry(into, offset)
	}
	file, err := openPlainFile(fsys, f.asset.file)
	if err != nil {
		return err
	}
	plain, isPlain := file.(io.ReaderAt)
	if !isPlain {
		// An entry holds nothing open itself. It reads through the zip, which is open only within withFS.
		f.entry = file
		f.entryOffset = 0
		return f.readEntry(into, offset)
	}
	defer file.Close()
	_, err = io.ReadFull(io.NewSectionReader(plain, offset, int64(len(into))), into)
	return f.cannotRead(err)
}

func (f *soundFile) readEntry(into []byte, offset int64) error {
	_, err := io.CopyN(io.Discard, f.entry, offset-f.entryOffset)
	if err == nil {
		_, err = io.ReadFull(f.entry, into)
	}
	f.entryOffset = offset + int64(len(into))
	if err == nil && f.entryOffset == f.size {
		// Only a read past the end has the entry's checksum compared.
		_, err = io.Copy(io.Discard, f.entry)
	}
	return f.cannotRead(err)
}

// cannotRead names the file in an error, unless that is nil.
func (f *soundFile) cannotRead(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read %s: %w", f.asset.file, withoutPath(err))
}
