package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/sheet"
)

// An item may describe its sheet in a table, in place of naming a declared one. The table has the sprite's name and
// the options of game.sprite. The items of a level from Tiled do so, since declarations are made only while the scripts load.

func descriptionOf(name string, options sheet.Options) tableFields {
	fields := tableFields{"name": name, "margin": options.Margin, "spacing": options.Spacing, "pixels": options.Pixels}
	if options.FrameWidth > 0 {
		fields["frame_width"], fields["frame_height"] = options.FrameWidth, options.FrameHeight
	}
	return fields
}

// describedSheet returns nil, and keeps the error, for a description that is wrong.
func (f *itemFields) describedSheet(field string, description *lua.LTable) *sheet.Sheet {
	given := fieldReader{vm: f.vm, table: description, prefix: field + "."}
	name, options := given.textOr("name", ""), given.sheetOptions()
	if name == "" {
		f.reject(field, description, "a name")
	}
	if given.err != nil {
		f.fail("%w", given.err)
	}
	if f.err != nil {
		return nil
	}
	described, err := divideSprite(f.vm.Program(), name, options)
	if err != nil {
		f.fail("%s: %w", field, err)
	}
	return described
}
