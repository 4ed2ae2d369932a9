package pack

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"time"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

const (
	maxAttachmentBytes = 16 << 20
	maxAttachmentTotal = 48 << 20
)

// attacher adds to the scripts all else that they may read: data files, and facts about assets. It goes by what their
// source may ask for, so scripts that use none of those functions get nothing. See script.Attachment.
type attacher struct {
	kinds []factKind
	// uses and contents are kept from one reading to the next.
	uses     map[string]scriptUses
	contents map[contentKey]content

	// The rest belongs to one reading.
	scripts      Scripts
	lastContents map[contentKey]content
	total        int
}

type scriptUses struct {
	source []byte
	script.Uses
}

// request is a use of a function, with what is known of its file.
type request struct {
	script.Use
	mod   string
	words map[string]bool
}

// contentKey tells apart the versions of the files that an attachment is made from.
type contentKey struct{ path, versions string }

type content struct {
	bytes []byte
	err   error
}

// attach adds to the scripts of a reading. The mods are those that are on.
func (a *attacher) attach(reading *Reading, rules Folder, mods []Mod) {
	a.scripts = reading.Scripts
	a.lastContents = a.contents
	a.contents = map[contentKey]content{}
	a.total = 0
	requests := a.findRequests()
	a.attachFacts(requests, reading.Assets, mods)
	a.lastContents = nil
}

func (a *attacher) findRequests() (requests []request) {
	functions := slices.Collect(maps.Keys(dataFunctions()))
	for _, kind := range a.kinds {
		functions = append(functions, kind.function)
	}
	lastUses := a.uses
	a.uses = map[string]scriptUses{}
	gameEscapes := false
	for path, source := range a.scripts {
		found, known := lastUses[path]
		if !known || !bytes.Equal(found.source, source) {
			found = scriptUses{source, script.FindUses(text.Decode(source), functions)}
		}
		a.uses[path] = found
		gameEscapes = gameEscapes || found.GameEscapes
	}
	for _, path := range slices.Sorted(maps.Keys(a.uses)) {
		found := a.uses[path]
		uses := found.Certain
		if gameEscapes {
			uses = slices.Concat(uses, found.Possible)
		}
		mod, _ := script.SplitModFile(path)
		for _, use := range uses {
			requests = append(requests, request{use, mod, found.Words})
		}
	}
	return requests
}

// add attaches what read returns, or its error. It does not call read again while the files that it reads are unchanged.
func (a *attacher) add(kind script.AttachmentKind, name string, files []asset, read func() ([]byte, error)) {
	key := contentKey{path: kind.Path(name)}
	isSettled := true
	for _, file := range files {
		key.versions += fmt.Sprintln(file.folder.Dir, file.folder.subdir, file.folder.zipStamp, file.file, file.stamp)
		isSettled = isSettled && file.stamp.isSettled()
	}
	found, known := a.lastContents[key]
	if !known {
		found.bytes, found.err = read()
	}
	// A change of permissions leaves the stamp as it was, so a failure is tried again.
	if isSettled && found.err == nil {
		a.contents[key] = found
	}
	switch {
	case found.err != nil:
		a.addProblem(kind, name, found.err.Error())
	case len(found.bytes) > maxAttachmentBytes:
		a.addProblem(kind, name, fmt.Sprintf("%s takes more than %d MiB", name, maxAttachmentBytes>>20))
	case a.total+len(found.bytes) > maxAttachmentTotal:
		a.addProblem(kind, name, tooMuchAttached(name))
	default:
		a.total += len(found.bytes)
		a.scripts[kind.Path(name)] = found.bytes
	}
}

func tooMuchAttached(name string) string {
	return fmt.Sprintf("with %s, the files that the scripts may read take more than %d MiB together", name, maxAttachmentTotal>>20)
}

func (a *attacher) addProblem(kind script.AttachmentKind, name, problem string) {
	a.scripts[kind.ProblemPath(name)] = []byte(problem)
}

// isSettled reports whether any further save would change the stamp. Some file systems keep times to 2 s.
func (s stamp) isSettled() bool { return time.Since(time.Unix(0, s.modified)).Abs() > 2*time.Second }

// dataFunctions maps each function of game that reads data files to the extensions that it reads.
func dataFunctions() map[string][]string { return nil }
