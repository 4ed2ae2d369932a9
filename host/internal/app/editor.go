package app

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"windfall/host/internal/editor"
	"windfall/host/internal/notice"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// editorStartTime is how long after its start an editor's failure is taken to mean that it did not open.
const editorStartTime = 5 * time.Second

// lineNumber is what follows a file's name in a message.
var lineNumber = regexp.MustCompile(`\.\w+(:(\d{1,9}))`)

// usersEditor opens a file and line in the user's own editor. It is the panels' Editor.
type usersEditor struct {
	app    *App
	system editor.System

	// These are about the editor that was started last.
	name      string
	opened    script.Place
	startedAt time.Time
	ended     <-chan error
}

// CanOpen implements panel.Editor.
func (e *usersEditor) CanOpen(place script.Place) bool {
	_, isOnDisk := e.app.edits.last.Locations.Path(place.File)
	return isOnDisk && !e.app.options.Packaging.NoTools
}

// Open implements panel.Editor.
func (e *usersEditor) Open(place script.Place) {
	a := e.app
	now := a.platform.Now()
	if place == e.opened && now.Sub(e.startedAt) < doubleClickTime {
		return
	}
	path, err := e.pathOf(place.File)
	if err != nil {
		a.notices.Add(notice.Warning, err.Error())
		return
	}
	command, err := e.system.Command(a.profile.Settings().Editor, path, place.Line)
	if err == nil {
		e.ended, err = e.system.Start(command)
	}
	if err != nil {
		e.warn(fmt.Sprintf("Cannot open %s at line %d: %v.", path, place.Line, err))
		return
	}
	e.name = command.Editor
	e.opened = place
	e.startedAt = now
	a.notices.Add(notice.News, fmt.Sprintf("Opening %v in %s", place, e.name))
}

func (e *usersEditor) pathOf(file string) (string, error) {
	path, isOnDisk := e.app.edits.last.Locations.Path(file)
	if !isOnDisk {
		return "", fmt.Errorf("%s is not a file on disk: it is built in, zipped, or only in a replay", file)
	}
	// A stranger's replay has a main.lua too, whose lines have nothing to do with the user's main.lua.
	if watched := findReplay(e.app); watched != nil {
		recorded := watched.session.Run().Program().File(file)
		content, err := os.ReadFile(path)
		if recorded != nil && err == nil && !haveSameLines(recorded.Source, text.Decode(content)) {
			return "", fmt.Errorf("the %s of this replay is not the one at %s", file, path)
		}
	}
	return path, nil
}

// haveSameLines reports whether two texts are versions of one file, in which most lines have kept their numbers.
func haveSameLines(a, b string) bool {
	linesOfA, linesOfB := strings.Split(a, "\n"), strings.Split(b, "\n")
	same := 0
	for i := range min(len(linesOfA), len(linesOfB)) {
		if linesOfA[i] == linesOfB[i] {
			same++
		}
	}
	return 2*same > len(linesOfA)
}

func (e *usersEditor) warn(words string) {
	advice := fmt.Sprintf("%s finds %q.", e.app.keys.ofCommand(paletteCommand), chooseEditorCommand)
	e.app.notices.Add(notice.Warning, words+"\n"+advice)
}

// reportFailure tells of an editor that has started, and failed at once.
func (e *usersEditor) reportFailure() {
	select {
	case err := <-e.ended:
		if err != nil && e.app.platform.Now().Sub(e.startedAt) < editorStartTime {
			e.warn(fmt.Sprintf("%s could not open %v: %v.", e.name, e.opened, err))
		}
	default:
	}
}

// FindLink implements panel.Editor.
func (e *usersEditor) FindLink(line string) (ui.Link, bool) {
	// Each try looks at the disk, and a script can print any number of likely places.
	const mostPlaces, longestName = 3, 300
	for _, match := range lineNumber.FindAllStringSubmatchIndex(line, mostPlaces) {
		nameEnd, numberStart, end := match[2], match[4], match[5]
		number, _ := strconv.Atoi(line[numberStart:end])
		// A file's name may have spaces, so it may begin at any word. The longest is tried first.
		for start := max(nameEnd-longestName, 0); start < nameEnd; start++ {
			place := script.Place{File: line[start:nameEnd], Line: number}
			if beginsName(line, start) && e.CanOpen(place) {
				return ui.Link{From: start, To: end, Follow: func() { e.Open(place) }}, true
			}
		}
	}
	return ui.Link{}, false
}

// beginsName is false within a word, and after a mod's name, since that mod's main.lua is not the rules'.
func beginsName(line string, at int) bool {
	before := line[:at]
	beginsWord := before == "" || strings.HasSuffix(before, " ") || strings.HasSuffix(before, "(")
	return beginsWord && line[at] != ' ' && !strings.HasSuffix(before, "] ")
}

// firstLink returns the first link in a message of any number of lines.
func (e *usersEditor) firstLink(message string) (ui.Link, bool) {
	for line := range strings.Lines(message) {
		if link, found := e.FindLink(line); found {
			return link, true
		}
	}
	return ui.Link{}, false
}

func (e *usersEditor) withLinks(banner notice.Banner) notice.Banner {
	if _, found := e.firstLink(banner.Details); found {
		banner.FindLink = e.FindLink
		banner.LinkHint = "Click an underlined place, or press " + e.app.keys.ofCommand(openInEditorCommand) + ", to open it in your editor"
	}
	return banner
}

// openCurrent opens what is marked in the panel that has the keyboard, or else the banner's problem, or else the newest warning.
func (e *usersEditor) openCurrent() {
	a := e.app
	if place, isMarked := a.keyboard.markedPlace(); isMarked {
		e.Open(place)
		return
	}
	messages := a.notices.Warnings()
	if problem := a.problems.current(); problem != nil {
		messages = []string{problem.err.Error()}
	}
	if link, found := e.firstLink(strings.Join(messages, "\n")); found {
		link.Follow()
	} else {
		a.notices.Add(notice.News, "No fault or warning names a file on disk")
	}
}
