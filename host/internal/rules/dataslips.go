package rules

import (
	"errors"
	"fmt"
	"slices"

	"windfall/host/internal/datafile"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

func dataOptions() []proofread.Options {
	return []proofread.Options{
		{Function: "game.read_csv", Argument: 1, What: "option of game.read_csv", Fields: csvOptionNames()},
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
		slip := proofread.Slip{Place: script.Place{File: from.Path, Line: use.Line}, Name: path}
		file, err := readableData(program, from.Mod, path)
		if err == nil {
			file, err = checkData(program, use.Function, file)
		}
		if mistake, ok := errors.AsType[*datafile.Error](err); ok {
			slip.Place = script.Place{File: file.Name, Line: mistake.Line}
			slip.Message = mistake.Message
		} else if err != nil && file != nil {
			slip.Message = fmt.Sprintf("game.%s: %s: %v", use.Function, file.Name, err)
		} else if err != nil {
			slip.Message = fmt.Sprintf("game.%s: %v", use.Function, err)
		}
		if err != nil {
			slips = append(slips, slip)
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
		if (owner == "" || owner == mod) && slices.ContainsFunc(script.PathsTo(path), pattern.Matches) {
			paths = append(paths, path)
		}
	}
	return paths
}

// checkData parses a file as a function would, and returns the file that has the mistake. What a CSV file means depends on the options.
func checkData(program *script.Program, function string, file *script.Attachment) (*script.Attachment, error) {
	if function == script.ReadJSON {
		_, err := parsedJSON(file)
		return file, err
	}
	return file, nil
}
