// Dist builds the downloads, and their checksums, into the folder that it is
// given. With -notices, it writes the licence notices that the program embeds.
// Run it from the top of the project, as make dist and make notices do.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	onlyNotices := flag.Bool("notices", false, "write "+noticesFile+", and build nothing")
	flag.Parse()
	var err error
	switch {
	case *onlyNotices:
		err = writeNotices()
	case flag.NArg() == 1:
		err = distribute(flag.Arg(0))
	default:
		err = errors.New("name the folder to write into")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func distribute(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, t := range targets() {
		if t.needsCgo() && t.OS != runtime.GOOS {
			log.Printf("left out %s, which needs that system's C compiler", t)
			continue
		}
		name, content, err := download(t)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		fmt.Printf("%s, %.1f MB\n", filepath.Join(dir, name), float64(len(content))/1e6)
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}
