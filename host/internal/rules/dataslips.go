package rules

import (
	"fmt"
	"slices"

	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

func dataOptions() []proofread.Options {
	return []proofread.Options{
		optionsOf("game.read_csv", 1, "separator", "header", "text", "decimal"),
		optionsOf("game.read_tiled", 1, "pixels", "hide"),
	}
}

// dataSlips finds the data files that are missing or broken, even if they are read only late in a run.
func dataSlips(program *script.Program) (slips []proofread.Slip) {
	if len(program.AttachmentNames(script.DataFile))+len(program.AttachmentNames(script.MissingFile)) == 0 {
		return nil
	}
	reachable := program.ReachableFiles()
	for _, file := range program.FilesNewestFirst() {
		if !reachable[file] {
			continue
		}
		for _, use := range script.FindUses(file.Source, script.DataFunctions()).Certain {
			for _, slip := range slipsOfUse(program, file, use) {
				if !slices.Contains(slips, slip) {
					slips = append(slips, slip)
				}
			}
		}
	}
	return slips
}

func slipsOfUse(program *script.Program, from *script.File, use script.Use) (slips []proofread.Slip) {
	// A script that uses pcall is ready for a file that is not there.
	if use.IsProtected || use.Function == script.ListFiles {
		return nil
	}
	for _, path := range pathsOfUse(program, from.Mod, use.Name) {
		err := checkData(program, from.Mod, use, path)
		if place, message, found := lineOfData(err); found {
			slips = append(slips, proofread.Slip{Place: place, Name: path, Message: message})
		} else if err != nil {
			place := script.Place{File: from.Path, Line: use.Line}
			slips = append(slips, proofread.Slip{Place: place, Name: path, Message: fmt.Sprintf("game.%s: %v", use.Function, err)})
		}
	}
	return slips
}

// pathsOfUse lists the files that are surely meant: by a whole path, or by both its ends.
func pathsOfUse(program *script.Program, mod string, pattern script.NamePattern) (paths []string) {
	if pattern.IsLiteral {
		return []string{pattern.Prefix}
	}
	if pattern.Prefix == "" || pattern.Suffix == "" {
		return nil
	}
	for _, name := range program.AttachmentNames(script.DataFile) {
		owner, path := script.SplitModFile(name)
		isReadable := program.Attachment(script.DataFile, name).Problem == ""
		if isReadable && (owner == "" || owner == mod) && slices.ContainsFunc(script.PathsTo(path), pattern.Matches) {
			paths = append(paths, path)
		}
	}
	return paths
}

// checkData reads a file as a function would. It does not parse CSV, since what that means depends on the options.
func checkData(program *script.Program, mod string, use script.Use, path string) error {
	if err := refuseTMX(use.Function, path); err != nil {
		return err
	}
	file, err := readableData(program, mod, path)
	switch {
	case err != nil:
	case use.Function == script.ReadJSON:
		_, err = parsedJSON(file)
	case use.Function == script.ReadTiled:
		err = checkLevel(program, file, use.Name.IsLiteral)
	}
	return err
}
