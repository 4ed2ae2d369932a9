package vm

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestCallFrameHasTheLayoutOfGopherLuas(t *testing.T) {
	layout := func(of reflect.Type) (fields string) {
		for field := range of.Fields() {
			fields += fmt.Sprintln(field.Name, field.Offset, strings.Replace(field.Type.String(), "vm.", "lua.", 1))
		}
		return fields
	}
	current, _ := reflect.TypeFor[lua.LState]().FieldByName("currentFrame")
	if ours, theirs := layout(reflect.TypeFor[callFrame]()), layout(current.Type.Elem()); ours != theirs {
		t.Errorf("we have\n%sand gopher-lua has\n%s", ours, theirs)
	}
}
