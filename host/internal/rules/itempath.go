package rules

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/swarm"
	"windfall/host/internal/vm/table"
)

const (
	defaultLineStroke = 2
	// maxPathPoints is for one line or polygon. docs/reference/drawing.md states it.
	maxPathPoints = 10_000
)

func readLine(f *itemFields, item *scene.Item) {
	item.Kind = scene.Line
	item.Stroke = length(f.optional("stroke", f.stroke, defaultLineStroke))
	if f.get("stroke") == lua.LNil && f.get("width") != lua.LNil {
		f.fail("a line's width is called stroke")
	}
	item.Detail = &scene.Detail{Path: readPath(f, f.flag("closed"))}
}

func readPolygon(f *itemFields, item *scene.Item) {
	item.Kind = scene.Polygon
	item.Stroke = length(f.optional("stroke", f.stroke, 0))
	item.Detail = &scene.Detail{Path: readPath(f, true)}
}

func readPath(f *itemFields, isClosed bool) scene.Path {
	path := scene.Path{Points: f.points("points", f.get("points")), IsClosed: isClosed}
	if given := f.get("prev_points"); given != lua.LNil {
		// A line that has gained or lost a point is not blended, since nothing tells which point became which.
		if previous := f.points("prev_points", given); len(previous) == len(path.Points) {
			path.Previous = previous
		}
	}
	return path
}

// points reads a flat list of coordinates.
func (f *fieldReader) points(name string, value lua.LValue) []scene.Point {
	const flatList = "a flat list of numbers, as in { x1, y1, x2, y2 }"
	given, isTable := value.(*lua.LTable)
	if !isTable {
		f.reject(name, value, flatList)
		return nil
	}
	list := table.Of(given)
	f.vm.Spend(list.Len()/4 + 4*list.FieldCount()) // One list may be given many times.
	if list.Len() > 2*maxPathPoints {
		f.fail("%s has %d numbers, which is more than the limit of %d points", name, list.Len(), maxPathPoints)
		return nil
	}
	points := make([]scene.Point, (list.Len()+1)/2)
	count := 0
	for position, coordinate := range list.Items() {
		count++
		if position != float64(count) {
			coordinate = lua.LNil
		}
		n, isNumber := coordinate.(lua.LNumber)
		switch {
		case coordinate.Type() == lua.LTTable:
			f.fail("%s must be %s, but %[1]s[%[3]d] is a table", name, flatList, count)
			return nil
		case !isNumber || !(math.Abs(float64(n)) <= math.MaxFloat64):
			f.reject(fmt.Sprintf("%s[%d]", name, count), coordinate, "a finite number")
			return nil
		case count%2 == 1:
			points[count/2].X = toFloat32(float64(n))
		default:
			points[count/2-1].Y = toFloat32(float64(n))
		}
	}
	switch {
	case count%2 == 1:
		f.fail("%s must have an x and a y for each point, but %[1]s[%d] is an x with no y after it", name, count)
	case count == 0 && (given.RawGetString("x") != lua.LNil || given.RawGetString("x1") != lua.LNil):
		f.fail("%s must be %s, but its numbers have names", name, flatList)
	}
	return points
}

// countPoints counts those of a swarm once for each body.
func (r *snapshotReader) countPoints(path *scene.Path, s *swarm.Swarm) error {
	copies := 1
	if s != nil {
		copies = max(s.Len(), 1)
	}
	r.size.points += copies * len(path.Points)
	if r.size.points > maxPoints {
		return fmt.Errorf("the lines and polygons have more than %d points together", maxPoints)
	}
	return nil
}
