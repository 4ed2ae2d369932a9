package desktop

import (
	"image"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/testkit"
)

// Root returns the window that is the whole screen.
func (d *Desktop) Root() xproto.Window { return xproto.Setup(d.X).DefaultScreen(d.X).Root }

// Atom returns the X server's number for a name.
func (d *Desktop) Atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(d.X, false, uint16(len(name)), name).Reply()
	testkit.Must(d.T, err)
	return reply.Atom
}

// StartWindowManager is for a test of which window comes before which.
func (d *Desktop) StartWindowManager() {
	ready := filepath.Join(d.T.TempDir(), "ready")
	d.ForSubtest(d.T).Start(testkit.Tool(d.T, "openbox"), "--startup", "touch '"+ready+"'")
	d.Await("the window manager", func() bool {
		_, err := os.Stat(ready)
		return err == nil
	})
}

// stack returns the programs' windows, from the bottom to the top. A window manager has them inside its frames, and lists them.
func (d *Desktop) stack() (windows []xproto.Window) {
	list, err := xproto.GetProperty(d.X, false, d.Root(), d.Atom("_NET_CLIENT_LIST_STACKING"), xproto.AtomWindow, 0, 100).Reply()
	testkit.Must(d.T, err)
	for id := range slices.Chunk(list.Value, 4) {
		windows = append(windows, xproto.Window(xgb.Get32(id)))
	}
	if len(windows) > 0 {
		return windows
	}
	tree, err := xproto.QueryTree(d.X, d.Root()).Reply()
	testkit.Must(d.T, err)
	return tree.Children
}

// ShownWindows returns those that are on screen, from the bottom to the top.
func (d *Desktop) ShownWindows() []xproto.Window {
	return slices.DeleteFunc(d.stack(), func(window xproto.Window) bool {
		// An error means that the window has just gone.
		attributes, err := xproto.GetWindowAttributes(d.X, window).Reply()
		return err != nil || attributes.MapState != xproto.MapStateViewable
	})
}

// Windows returns those that are on screen, by their titles.
func (d *Desktop) Windows() map[string]xproto.Window {
	shown := map[string]xproto.Window{}
	for _, window := range d.ShownWindows() {
		title, err := xproto.GetProperty(d.X, false, window, xproto.AtomWmName, xproto.GetPropertyTypeAny, 0, 100).Reply()
		if err == nil && len(title.Value) > 0 {
			shown[string(title.Value)] = window
		}
	}
	return shown
}

// Bounds returns where the program's window is on the screen.
func (d *Desktop) Bounds() image.Rectangle {
	g, err := xproto.GetGeometry(d.X, xproto.Drawable(d.Window)).Reply()
	testkit.Must(d.T, err)
	corner, err := xproto.TranslateCoordinates(d.X, d.Window, d.Root(), 0, 0).Reply()
	testkit.Must(d.T, err)
	return image.Rect(0, 0, int(g.Width), int(g.Height)).Add(image.Pt(int(corner.DstX), int(corner.DstY)))
}

// Xdotool presses keys, moves the mouse or resizes a window.
func (d *Desktop) Xdotool(args ...string) {
	d.T.Helper()
	if out, err := d.command("xdotool", args...).CombinedOutput(); err != nil {
		d.T.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
}

// Close does what a window manager's close button does, and returns the program's exit code.
func (d *Desktop) Close() int {
	d.T.Helper()
	d.sendMessage("WM_PROTOCOLS", [5]uint32{uint32(d.Atom("WM_DELETE_WINDOW"))})
	d.Await("the program to exit", func() bool { return len(d.Exited) > 0 })
	return <-d.Exited
}

func (d *Desktop) sendMessage(name string, data [5]uint32) {
	event := xproto.ClientMessageEvent{
		Format: 32, Window: d.Window, Type: d.Atom(name), Data: xproto.ClientMessageDataUnionData32New(data[:]),
	}
	testkit.Must(d.T, xproto.SendEventChecked(d.X, false, d.Window, 0, string(event.Bytes())).Check())
}

// LoseFocus takes the keyboard from the program, as going to another window does.
func (d *Desktop) LoseFocus() { d.focus(xproto.WindowNone) }

// RegainFocus gives the keyboard back to the program.
func (d *Desktop) RegainFocus() { d.focus(d.Window) }

func (d *Desktop) focus(window xproto.Window) {
	testkit.Must(d.T, xproto.SetInputFocusChecked(d.X, xproto.InputFocusNone, window, 0).Check())
}

// Drop drops a file on the window as a file manager does, in the XDND protocol.
func (d *Desktop) Drop(path string) {
	source := d.ownSelection("XdndSelection")
	const protocolVersion = 5
	d.sendMessage("XdndEnter", [5]uint32{uint32(source), protocolVersion << 24, uint32(d.Atom("text/uri-list"))})
	d.sendMessage("XdndDrop", [5]uint32{uint32(source)})
	d.serveSelection((&url.URL{Scheme: "file", Path: path}).String() + "\r\n")
}

// Paste copies some text as another program would, and presses Ctrl+V.
func (d *Desktop) Paste(text string) {
	d.ownSelection("CLIPBOARD")
	d.Xdotool("key", "ctrl+v")
	d.serveSelection(text)
}

// ownSelection returns a hidden window, which the program will ask for the selection's content.
func (d *Desktop) ownSelection(name string) xproto.Window {
	owner, err := xproto.NewWindowId(d.X)
	testkit.Must(d.T, err)
	testkit.Must(d.T, xproto.CreateWindowChecked(d.X, 0, owner, d.Root(), 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	testkit.Must(d.T, xproto.SetSelectionOwnerChecked(d.X, owner, d.Atom(name), 0).Check())
	return owner
}

// serveSelection waits for the program to ask for a selection, and answers.
func (d *Desktop) serveSelection(content string) {
	var request xproto.SelectionRequestEvent
	d.Await("the window to ask for the selection", func() (asked bool) {
		event, _ := d.X.PollForEvent()
		request, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	xproto.ChangeProperty(d.X, xproto.PropModeReplace, request.Requestor, request.Property, request.Target, 8, uint32(len(content)), []byte(content))
	answer := xproto.SelectionNotifyEvent{Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: request.Property}
	testkit.Must(d.T, xproto.SendEventChecked(d.X, false, request.Requestor, 0, string(answer.Bytes())).Check())
}
