package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/sheet"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// sheetMethods are those of the table that game.sprite returns. docs/reference/sprites.md describes them.
type sheetMethods struct {
	*vm.VM
	sheet *sheet.Sheet
}

// describeSheet returns a table for scripts to read. The host never reads it back.
func (g *Game) describeSheet(s *sheet.Sheet) *lua.LTable {
	m := sheetMethods{g.vm, s}
	description := m.NewTable()
	m.set(description, "name", lua.LString(s.Name))
	m.set(description, "frames", lua.LNumber(len(s.Frames)))
	m.set(description, "frame_width", lua.LNumber(s.Width))
	m.set(description, "frame_height", lua.LNumber(s.Height))
	m.set(description, "tags", m.describeTags())
	m.DefinePure(description, vm.Functions{"frame": m.frame, "slice": m.slice})
	return description
}

func (m sheetMethods) set(t *lua.LTable, name string, value lua.LValue) {
	m.Tables.Set(table.Of(t), lua.LString(name), value)
}

func (m sheetMethods) describeTags() *lua.LTable {
	const instructionsPerTag = 20
	atlas := m.sheet.Atlas
	m.Spend(instructionsPerTag * len(atlas.Tags))
	tags := m.NewTable()
	for i, tag := range atlas.Tags {
		if atlas.Has(tag) && atlas.TagNamed(tag.Name) == &atlas.Tags[i] {
			m.set(tags, tag.Name, m.describeTag(tag, atlas.Duration(tag)))
		}
	}
	if m.sheet.IsMissing {
		// A missing picture must not make a fault of sheet.tags.run.duration.
		const seconds = 0.1
		anyTag := m.NewTable()
		m.Define(anyTag, vm.Functions{"__index": func() int { return m.Push(m.describeTag(sheet.Tag{Direction: sheet.Forward}, seconds)) }})
		m.Tables.SetMetatable(table.Of(tags), anyTag)
	}
	return tags
}

func (m sheetMethods) describeTag(tag sheet.Tag, seconds float64) *lua.LTable {
	described := m.NewTable()
	m.set(described, "from", lua.LNumber(tag.From+1))
	m.set(described, "to", lua.LNumber(tag.To+1))
	m.set(described, "direction", lua.LString(tag.Direction))
	m.set(described, "duration", lua.LNumber(seconds))
	if tag.Repeats > 0 {
		m.set(described, "repeats", lua.LNumber(tag.Repeats))
	}
	return described
}

func (m sheetMethods) frame() int {
	m.checkColon("frame")
	var arguments fieldReader
	name, isName := m.L.Get(2).(lua.LString)
	if !isName && m.L.Get(2) != lua.LNil {
		arguments.reject("the tag", m.L.Get(2), `a name, as in sheet:frame("run", seconds)`)
	}
	seconds := arguments.finite("the time", m.L.Get(3))
	if arguments.err != nil {
		m.Fail("frame: %v", arguments.err)
	}
	if m.sheet.IsMissing {
		return m.Push(lua.LNumber(1))
	}
	atlas := m.atlas("frame")
	tag := atlas.Whole()
	if isName {
		tag = m.tagNamed(string(name))
	}
	return m.Push(lua.LNumber(atlas.FrameAt(tag, seconds) + 1))
}

func (m sheetMethods) tagNamed(name string) sheet.Tag {
	atlas := m.sheet.Atlas
	tag := atlas.TagNamed(name)
	if tag == nil {
		m.Fail("frame: the sprite %.60q has no tag called %.60q%s", m.sheet.Name, name, suggestExported(name, atlas.TagNames(), "Tags"))
	}
	if !atlas.Has(*tag) {
		m.Fail("frame: the tag %.60q of the sprite %.60q has the frames %d to %d, but only %d were exported",
			name, m.sheet.Name, tag.From+1, tag.To+1, len(atlas.Frames))
	}
	return *tag
}

func (m sheetMethods) slice() int {
	m.checkColon("slice")
	name := m.StringArg(2)
	frame, err := findFrame(m.sheet, m.L.Get(3))
	if err != nil {
		m.Fail("slice: %v", err)
	}
	if m.sheet.IsMissing {
		return m.Push(m.describeSlice(&sheet.SliceKey{Bounds: sheet.Box{0, 0, frame.Size.X, frame.Size.Y}}, frame))
	}
	atlas := m.atlas("slice")
	slice := atlas.SliceNamed(name)
	if slice == nil {
		m.Fail("slice: the sprite %.60q has no slice called %.60q%s", m.sheet.Name, name, suggestExported(name, atlas.SliceNames(), "Slices"))
	}
	key := slice.At(frame.Index)
	if key == nil {
		return m.Push(lua.LNil)
	}
	return m.Push(m.describeSlice(key, frame))
}

// describeSlice measures from centre to centre, as items do.
func (m sheetMethods) describeSlice(key *sheet.SliceKey, frame *sheet.Frame) *lua.LTable {
	described := m.NewTable()
	setLength := func(name string, halfPixels int) {
		m.set(described, name, lua.LNumber(float64(halfPixels)/float64(2*m.sheet.Density)))
	}
	left, top := 2*key.Bounds[0]-frame.Size.X, 2*key.Bounds[1]-frame.Size.Y
	width, height := key.Bounds[2], key.Bounds[3]
	setLength("x", left+width)
	setLength("y", top+height)
	setLength("w", 2*width)
	setLength("h", 2*height)
	if key.Pivot != nil {
		setLength("pivot_x", left+2*key.Pivot[0])
		setLength("pivot_y", top+2*key.Pivot[1])
	}
	return described
}

func (m sheetMethods) checkColon(method string) {
	if m.L.Get(1).Type() != lua.LTTable {
		m.Fail("call %s with a colon, as in sheet:%[1]s(...)", method)
	}
}

func (m sheetMethods) atlas(method string) *sheet.Atlas {
	if len(m.sheet.Atlas.Frames) == 0 {
		m.Fail("%s: the sprite %.60q has no data from Aseprite; export a .json file of that name beside the picture, "+
			"and give game.sprite no frame size, margin or spacing", method, m.sheet.Name)
	}
	return m.sheet.Atlas
}

// suggestExported takes the name of the box in Aseprite's export dialog that writes such names.
func suggestExported(name string, known []string, box string) string {
	if len(known) == 0 {
		return "; it has none, so tick " + box + " when you export it"
	}
	return text.Suggest(name, known)
}
