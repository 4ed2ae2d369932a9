package host

import (
	"fmt"
	"io"
	"os"
)

// These checks keep a mistyped command from replacing a file that the user still needs.

// checkNotInput fails if the file that --out names is the one that the command reads.
func checkNotInput(path, input string) error {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return nil
	}
	if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
		return fmt.Errorf("%s is read by this command, and is left as it is; give another --out", path)
	}
	return nil
}

// checkSameKind fails if a path has a file that is not empty, and whose first bytes isKind does not accept.
func checkSameKind(path, kind string, isKind func(start []byte) bool) error {
	const startLength = 4096
	if !hasContent(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, startLength))
	if err == nil && !isKind(start) {
		return fmt.Errorf("%s is no %s, and is left as it is", path, kind)
	}
	return err
}

// hasContent is false for a device or a pipe, which writing does not replace.
func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}
