package pack

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// dataFile is a file that a script might read.
type dataFile struct {
	asset
	// path is from the top of the rules or of the mod.
	path string
	// twin is the path of a file that differs from it only in letter case, if there is one.
	twin string
}

// name is what the program calls the file.
func (f dataFile) name() string { return script.ModFile(f.mod, f.path) }

// dataFiles are keyed by their folded names.
type dataFiles map[string]dataFile

// listDataFiles lists every file of the rules, of their assets and of the mods that are on.
func listDataFiles(rules Folder, mods []Mod, requests []request) dataFiles {
	files := dataFiles{}
	if top, exists := rules.gameTop(); exists {
		files.add(top.assets(), "", assetsFolder)
	}
	files.add(rules, "", "")
	for _, mod := range mods {
		if mod.folder.Dir == "" {
			continue
		}
		// A mod that reads no data can only mean its files for the game, as a pack of levels does.
		owner := ""
		if slices.ContainsFunc(requests, func(r request) bool { return r.mod == mod.Name }) {
			owner = mod.Name
		}
		files.add(mod.folder, owner, "")
	}
	return files
}

func (d dataFiles) add(folder Folder, mod, under string) {
	// The folder has just been walked for its scripts or its assets, which gave any error and warning.
	_, _ = folder.walk(observeNothing, func(_ fs.FS, name string) error {
		file := dataFile{asset: asset{folder: folder, file: name, mod: mod}, path: path.Join(under, name)}
		key := text.Fold(file.name())
		if earlier, exists := d[key]; exists && earlier.folder.Dir == folder.Dir && earlier.folder.subdir == folder.subdir {
			file.twin = earlier.path
		}
		d[key] = file
		return nil
	})
}

// find returns the file that a script of a mod gets for a path.
func (d dataFiles) find(mod, given string) (file dataFile, exists bool) {
	for _, name := range script.DataPlaces(mod, given) {
		if file, exists = d[text.Fold(name)]; exists {
			break
		}
	}
	return file, exists
}

func (d dataFiles) sorted() (files []dataFile) {
	for _, key := range slices.Sorted(maps.Keys(d)) {
		files = append(files, d[key])
	}
	return files
}

func (a *attacher) attachData(requests []request, rules Folder, mods []Mod) {
	requests = slices.DeleteFunc(slices.Clone(requests), func(r request) bool { return !slices.Contains(script.DataFunctions(), r.Function) })
	if len(requests) == 0 {
		return
	}
	files := listDataFiles(rules, mods, requests)
	// Files that are named outright come first, so that no others can use up their room.
	for _, r := range requests {
		if r.Name.IsLiteral && r.Function != script.ListFiles {
			a.attachNamed(r, files)
		}
	}
	for _, file := range files.sorted() {
		a.attachIfAskedFor(file, requests, files)
	}
	// A name alone comes last, since a later map may turn out to need the whole file.
	for _, file := range files.sorted() {
		isListed := slices.ContainsFunc(requests, func(r request) bool { return r.Function == script.ListFiles && r.mayList(file) })
		if isListed && !a.has(script.DataFile, file.name()) && !a.isOwnOutput(file) {
			const problem = "%s is listed, but no script can be seen to read it; write out its folder or its extension in the call"
			a.addProblem(script.DataFile, file.name(), fmt.Sprintf(problem, file.name()))
		}
	}
}

func (a *attacher) attachNamed(r request, files dataFiles) {
	if file, exists := files.find(r.mod, r.Name.Prefix); exists {
		a.attachFor(r, file, files)
		return
	}
	var visible []string
	for _, file := range files {
		if file.mod == "" || file.mod == r.mod {
			visible = append(visible, file.path)
		}
	}
	path := script.MissingFile.Path(script.ModFile(r.mod, script.CleanPath(r.Name.Prefix)))
	a.scripts[path] = []byte(script.NoSuchFile(r.Name.Prefix, script.NearestPath(r.Name.Prefix, visible)))
	a.leaveUnscored(path)
}

// attachIfAskedFor is for computed names.
func (a *attacher) attachIfAskedFor(file dataFile, requests []request, files dataFiles) {
	for _, r := range requests {
		mayRead := r.Function != script.ListFiles && !r.Name.IsLiteral && r.mayRead(file) && !a.isOwnOutput(file)
		if mayRead && (r.Function != script.ReadTiled || a.mayBeMap(file)) {
			a.attachFor(r, file, files)
		}
	}
}

func (a *attacher) attachFor(r request, file dataFile, files dataFiles) {
	if r.Function == script.ReadTiled {
		a.attachMap(file, files)
	} else {
		a.attachFile(file)
	}
}

func (a *attacher) attachFile(file dataFile) {
	if !a.has(script.DataFile, file.name()) {
		a.put(script.DataFile, file.name(), a.readData(file))
	}
}

// readData gives a file's text in one form, however it was saved.
func (a *attacher) readData(file dataFile) *content {
	if file.twin != "" {
		return &content{err: fmt.Errorf("%s and %s differ only in letter case; rename one", file.twin, file.path)}
	}
	file.stamp = cmp.Or(file.folder.zipStamp, stampOf(file.info()))
	return a.cached(script.DataFile, file.name(), []asset{file.asset}, func() ([]byte, error) {
		if size := stampOf(file.info()).size; size > maxAttachmentBytes {
			return nil, fmt.Errorf("%s is larger than %d MiB", file.name(), maxAttachmentBytes>>20)
		}
		raw, err := file.read(maxAttachmentBytes)
		return []byte(text.Decode(raw)), err
	})
}

// info is nil if the file cannot be reached. Reading it then gives the error.
func (f dataFile) info() (info fs.FileInfo) {
	_ = f.folder.withFS(func(fsys fs.FS) (err error) {
		info, err = fs.Stat(fsys, f.file)
		return err
	})
	return info
}

// isOwnOutput reports whether this process writes to a file. Each reload could change it, and so cause another.
func (a *attacher) isOwnOutput(file dataFile) bool {
	info := file.info()
	return info != nil && slices.ContainsFunc(a.outputs, func(output fs.FileInfo) bool { return os.SameFile(info, output) })
}

// outputFiles returns standard output, standard error and those of the named files that exist.
func outputFiles(paths []string) (infos []fs.FileInfo) {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			infos = append(infos, info)
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			infos = append(infos, info)
		}
	}
	return infos
}

// dataWarnings are about the encoding of the data files that were attached.
func (a *attacher) dataWarnings() (warnings []Warning) {
	for _, path := range slices.Sorted(maps.Keys(a.scripts)) {
		if name, isData := strings.CutPrefix(path, script.DataFile.Path("")); isData {
			warnings = append(warnings, encodingWarnings(name, a.scripts[path])...)
		}
	}
	return warnings
}
