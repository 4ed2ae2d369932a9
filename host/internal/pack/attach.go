package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"
	"time"

	"windfall/host/internal/vm/script"
)

// docs/reference/data.md states these limits.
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
	contents map[contentKey]*content

	// The rest belongs to one reading.
	scripts      Scripts
	lastContents map[contentKey]*content
	outputs      []fs.FileInfo
	total        int
	// maps has the names of the files that are attached for game.read_tiled, and pictureRequests asks for their sprites.
	maps            map[string]bool
	pictureRequests []request
}

// contentKey tells apart the versions of the files that an attachment is made from.
type contentKey struct{ path, versions string }

type content struct {
	bytes []byte
	err   error
	// mayBeKept is set if later readings can trust the key.
	mayBeKept bool
	// references is nil until the file is taken for a map.
	references *references
}

// attach adds to the scripts of a reading. The mods are those that are on.
func (a *attacher) attach(reading *Reading, sources Sources, mods []Mod) {
	a.scripts = reading.Scripts
	a.lastContents = a.contents
	a.contents = map[contentKey]*content{}
	a.outputs = outputFiles(sources.Outputs)
	a.total = 0
	a.maps = map[string]bool{}
	a.pictureRequests = nil
	requests := a.findRequests()
	a.attachData(requests, sources.Rules, mods)
	a.attachFacts(append(requests, a.pictureRequests...), reading.Assets, mods)
	reading.addWarnings("", a.dataWarnings())
	a.lastContents = nil
}

// cached returns the result of read. It does not call read again while the files are unchanged.
func (a *attacher) cached(kind script.AttachmentKind, name string, files []asset, read func() ([]byte, error)) *content {
	key := contentKey{path: kind.Path(name)}
	isSettled := true
	for _, file := range files {
		key.versions += fmt.Sprintln(file.folder.Dir, file.folder.subdir, file.folder.zipStamp, file.file, file.stamp)
		isSettled = isSettled && file.stamp.isSettled()
	}
	found := a.contents[key]
	if last := a.lastContents[key]; found == nil && last != nil && last.mayBeKept {
		found = last
	}
	if found == nil {
		found = &content{}
		found.bytes, found.err = read()
		// A change of permissions leaves the stamp as it was, so what the system refused is tried again.
		_, wasRefused := errors.AsType[syscall.Errno](found.err)
		found.mayBeKept = isSettled && !wasRefused
	}
	a.contents[key] = found
	return found
}

// put attaches some content, or the reason why that cannot be done.
func (a *attacher) put(kind script.AttachmentKind, name string, found *content) {
	switch {
	case found.err != nil:
		a.addProblem(kind, name, found.err.Error())
	case len(found.bytes) > maxAttachmentBytes:
		a.addProblem(kind, name, fmt.Sprintf("%s is larger than %d MiB", name, maxAttachmentBytes>>20))
	case a.total+len(found.bytes) > maxAttachmentTotal:
		a.addProblem(kind, name, fmt.Sprintf("with %s, the files that the scripts may read take more than %d MiB together", name, maxAttachmentTotal>>20))
	default:
		a.total += len(found.bytes)
		a.scripts[kind.Path(name)] = found.bytes
	}
}

func (a *attacher) addProblem(kind script.AttachmentKind, name, problem string) {
	a.scripts[kind.ProblemPath(name)] = []byte(problem)
}

func (a *attacher) has(kind script.AttachmentKind, name string) bool {
	_, hasContent := a.scripts[kind.Path(name)]
	_, hasProblem := a.scripts[kind.ProblemPath(name)]
	return hasContent || hasProblem
}

func (a *attacher) leaveUnscored(path string) {
	a.scripts[script.UnscoredList] = fmt.Appendln(a.scripts[script.UnscoredList], path)
}

// isSettled reports whether any further save would change the stamp. Some file systems keep times to 2 s.
func (s stamp) isSettled() bool { return time.Since(time.Unix(0, s.modified)).Abs() > 2*time.Second }
