//go:build !windows

package window

import (
	"debug/elf"
	"debug/macho"
	"strings"
)

// readSymbols returns the address of each name in a library's file, whether it is exported or not.
func readSymbols(path, goos, goarch string) (map[string]uintptr, error) {
	if goos == "darwin" {
		return readMachOSymbols(path, goarch)
	}
	file, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	symbols, err := file.Symbols()
	addresses := map[string]uintptr{}
	for _, symbol := range symbols {
		addresses[symbol.Name] = uintptr(symbol.Value)
	}
	return addresses, err
}

// readMachOSymbols reads a universal library, which has a part for each CPU.
func readMachOSymbols(path, goarch string) (map[string]uintptr, error) {
	file, err := macho.OpenFat(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	cpus := map[string]macho.Cpu{"amd64": macho.CpuAmd64, "arm64": macho.CpuArm64}
	addresses := map[string]uintptr{}
	for _, part := range file.Arches {
		if part.Cpu != cpus[goarch] || part.Symtab == nil {
			continue
		}
		for _, symbol := range part.Symtab.Syms {
			// An entry in no section is an import, or a note for a debugger.
			if symbol.Sect != 0 {
				addresses[strings.TrimPrefix(symbol.Name, "_")] = uintptr(symbol.Value)
			}
		}
	}
	return addresses, nil
}
