//go:build !cgo && !windows

package window

import (
	"errors"
	"runtime"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// findGLFW returns the addresses of the functions in the library that raylib-go has loaded.
// That exports none of GLFW's, but its file lists them. Each is as far from an
// exported function in memory as it is in the file.
func findGLFW() (map[string]uintptr, error) {
	const exported = "InitWindow"
	loadedAt, err := findInRaylib(exported)
	if err != nil {
		return nil, err
	}
	path, err := libraryAt(loadedAt)
	if err != nil {
		return nil, err
	}
	addresses, err := readSymbols(path, runtime.GOOS, runtime.GOARCH)
	if err != nil {
		return nil, err
	}
	shift := loadedAt - addresses[exported]
	for name := range addresses {
		addresses[name] += shift
	}
	return addresses, nil
}

func findInRaylib(name string) (uintptr, error) {
	if runtime.GOOS == "darwin" {
		return purego.Dlsym(purego.RTLD_DEFAULT, name)
	}
	// Here a loaded library's names are not global. Opening it by its soname gives the same one again.
	library, err := purego.Dlopen("libraylib.so.600", purego.RTLD_LAZY)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(library, name)
}

// libraryAt returns the path of the library that is loaded at an address.
func libraryAt(address uintptr) (string, error) {
	dladdr, err := purego.Dlsym(purego.RTLD_DEFAULT, "dladdr")
	if err != nil {
		return "", err
	}
	type dlInfo struct {
		path *byte
		_    [3]uintptr
	}
	var describe func(address uintptr, info *dlInfo) int32
	purego.RegisterFunc(&describe, dladdr)
	var info dlInfo
	if describe(address, &info) == 0 {
		return "", errors.New("cannot find the file of raylib's library")
	}
	return unix.BytePtrToString(info.path), nil
}
