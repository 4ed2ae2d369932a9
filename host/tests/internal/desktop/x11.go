package desktop

import (
	"net/url"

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

// Windows returns those that are on screen, by their titles.
func (d *Desktop) Windows() map[string]xproto.Window {
	tree, err := xproto.QueryTree(d.X, d.Root()).Reply()
	testkit.Must(d.T, err)
	shown := map[string]xproto.Window{}
	for _, window := range tree.Children {
		// An error means that the window has just gone.
		attributes, err := xproto.GetWindowAttributes(d.X, window).Reply()
		if err != nil || attributes.MapState != xproto.MapStateViewable {
			continue
		}
		title, err := xproto.GetProperty(d.X, false, window, xproto.AtomWmName, xproto.GetPropertyTypeAny, 0, 100).Reply()
		if err == nil && len(title.Value) > 0 {
			shown[string(title.Value)] = window
		}
	}
	return shown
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

// Drop drops a file on the window as a file manager does, in the XDND protocol.
func (d *Desktop) Drop(path string) {
	source, err := xproto.NewWindowId(d.X)
	testkit.Must(d.T, err)
	testkit.Must(d.T, xproto.CreateWindowChecked(d.X, 0, source, d.Root(), 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	testkit.Must(d.T, xproto.SetSelectionOwnerChecked(d.X, source, d.Atom("XdndSelection"), 0).Check())
	const protocolVersion = 5
	d.sendMessage("XdndEnter", [5]uint32{uint32(source), protocolVersion << 24, uint32(d.Atom("text/uri-list"))})
	d.sendMessage("XdndDrop", [5]uint32{uint32(source)})

	var request xproto.SelectionRequestEvent
	d.Await("the window to ask what was dropped", func() (asked bool) {
		event, _ := d.X.PollForEvent()
		request, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	list := (&url.URL{Scheme: "file", Path: path}).String() + "\r\n"
	xproto.ChangeProperty(d.X, xproto.PropModeReplace, request.Requestor, request.Property, request.Target, 8, uint32(len(list)), []byte(list))
	answer := xproto.SelectionNotifyEvent{Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: request.Property}
	testkit.Must(d.T, xproto.SendEventChecked(d.X, false, request.Requestor, 0, string(answer.Bytes())).Check())
}
