package script

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"windfall/host/internal/text"
)

// AttachmentKind says what an attachment holds.
type AttachmentKind string

const (
	// DataFile is the text of a file. Its name is the file's path, as ModFile gives it.
	DataFile AttachmentKind = "data"
	// MissingFile is the error for a path that a script spells, and that finds no file. Its name is like that of a DataFile.
	MissingFile AttachmentKind = "missing"
	// SpriteFacts are what scripts can learn of a sprite. Their name is the sprite's.
	SpriteFacts AttachmentKind = "sprite"
	// FontFacts are what scripts can learn of a font. Their name is the font's.
	FontFacts AttachmentKind = "font"
)

// UnscoredList is the file that lists, one a line, the paths of the attachments that CodeFingerprint leaves out.
// Most are there only because a computed name might stand for them.
const UnscoredList = "/unscored"

// Attachment is a file of the program that is not Lua: a data file, or facts that were derived from an asset.
// Like any other file, it is recorded in replays and changes only by a reload. Package pack attaches
// those that the scripts may ask for. A function of game finds one with Program.Attachment, and reads it with Parsed.
type Attachment struct {
	Kind AttachmentKind
	Name string
	// Content must not be changed. It is nil if there is a Problem.
	Content []byte
	// Problem says why the file could not be read. It is a fault only for a script that asks for it.
	Problem string

	hash [sha256.Size]byte
	// parsed maps each key that Parsed was given to a function that returns its result.
	parsed     map[any]any
	parsedLock sync.Mutex
}

// maxParsed bounds what an attachment keeps. A script may ask with ever new options, and not even a reload would free that.
const maxParsed = 32

// Path returns the path under which a program holds an attachment. No script's path begins with a slash.
func (k AttachmentKind) Path(name string) string { return "/" + string(k) + "/" + name }

// ProblemPath is Path for an attachment that could not be read. That file holds the reason.
func (k AttachmentKind) ProblemPath(name string) string { return "/" + string(k) + "!/" + name }

// IsAttached reports whether a file of a program is an attachment, or the list that goes with them.
func IsAttached(path string) bool { return strings.HasPrefix(path, "/") }

// Attachment returns the one with a name in any letter case, or nil.
func (p *Program) Attachment(kind AttachmentKind, name string) *Attachment {
	return p.attachments[text.Fold(kind.Path(name))]
}

// AttachmentNames lists those of a kind, in order.
func (p *Program) AttachmentNames(kind AttachmentKind) (names []string) {
	for _, attachment := range p.attachments {
		if attachment.Kind == kind {
			names = append(names, attachment.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Parsed returns what parse makes of an attachment's content. As a rule only the first call with a key does the work. All
// VMs share the result, as do later programs while the attachment is unchanged, so it must never be changed.
// The key is any comparable value that stands for parse and its options.
func Parsed[T any](a *Attachment, key any, parse func(content []byte) (T, error)) (T, error) {
	a.parsedLock.Lock()
	once := a.parsed[key]
	if once == nil {
		if a.parsed == nil || len(a.parsed) == maxParsed {
			a.parsed = map[any]any{}
		}
		once = sync.OnceValues(func() (T, error) { return parse(a.Content) })
		a.parsed[key] = once
	}
	a.parsedLock.Unlock()
	return once.(func() (T, error))()
}

func splitAttachedPath(path string) (kind AttachmentKind, name string, isProblem bool) {
	head, name, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	head, isProblem = strings.CutSuffix(head, "!")
	return AttachmentKind(head), name, isProblem
}

// attach keeps an earlier program's attachment if it is the same, with all that was parsed from it.
func (p *Program) attach(path string, earlier *Program) {
	if path == UnscoredList {
		return
	}
	kind, name, isProblem := splitAttachedPath(path)
	content := p.contents[path]
	attachment := earlier.Attachment(kind, name)
	oldContent, hadPath := earlier.contents[path]
	if !hadPath || attachment.Name != name || !bytes.Equal(oldContent, content) {
		attachment = &Attachment{Kind: kind, Name: name, Content: content, hash: sha256.Sum256(content)}
		if isProblem {
			attachment.Content = nil
			attachment.Problem = string(content)
		}
	}
	p.attachments[text.Fold(kind.Path(name))] = attachment
}

// hashAttachments writes nothing for a program that has none, so its fingerprints are those of its scripts.
func (p *Program) hashAttachments(hash io.Writer, leftOut map[string]bool) {
	for _, key := range slices.Sorted(maps.Keys(p.attachments)) {
		if !leftOut[key] {
			fmt.Fprintf(hash, "attachment %q %x\n", key, p.attachments[key].hash)
		}
	}
}

func (p *Program) unscored() map[string]bool {
	keys := map[string]bool{}
	for line := range strings.Lines(string(p.contents[UnscoredList])) {
		keys[text.Fold(strings.TrimSuffix(line, "\n"))] = true
	}
	return keys
}

// changedAttachments lists those that differ between two programs, as ShownPath names them.
func (p *Program) changedAttachments(other *Program) (paths []string) {
	for key, ours := range p.attachments {
		theirs := other.attachments[key]
		if theirs == nil || theirs.hash != ours.hash || theirs.Name != ours.Name {
			paths = append(paths, ShownPath(ours.Kind.Path(ours.Name)))
		}
	}
	for key, theirs := range other.attachments {
		if p.attachments[key] == nil {
			paths = append(paths, ShownPath(theirs.Kind.Path(theirs.Name)))
		}
	}
	return paths
}

// ShownPath returns what a message calls a file of a program. It is empty for one that only the host knows of.
func ShownPath(path string) string {
	if path == EditionFile || path == UnscoredList {
		return ""
	}
	if !IsAttached(path) {
		return path
	}
	kind, name, _ := splitAttachedPath(path)
	if kind == DataFile || kind == MissingFile {
		return name
	}
	return fmt.Sprintf("the %s %s", kind, name)
}
