package rules

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/maths"
)

// These functions reach the run, so they must give the same bits on every machine.
// Each product is converted to float64, which keeps it from being fused with a sum.

func (g *Game) defineGroupFunctions() {
	g.vm.DefinePure(g.globals.game, vm.Functions{"from_group": g.luaFromGroup, "to_group": g.luaToGroup})
}

// groupPose is where a group is at the end of the step.
type groupPose struct{ x, y, sin, cos, scaleX, scaleY float64 }

// luaFromGroup takes a point in a group to the coordinates around the group.
func (g *Game) luaFromGroup() int {
	const name = "game.from_group"
	pose, x, y := g.groupAndPoint(name)
	x, y = float64(x*pose.scaleX), float64(y*pose.scaleY)
	x, y = turn(x, y, pose.sin, pose.cos)
	return g.pushPoint(name, pose.x+x, pose.y+y)
}

// luaToGroup is its reverse.
func (g *Game) luaToGroup() int {
	const name = "game.to_group"
	pose, x, y := g.groupAndPoint(name)
	x, y = turn(x-pose.x, y-pose.y, -pose.sin, pose.cos)
	return g.pushPoint(name, unscale(x, pose.scaleX), unscale(y, pose.scaleY))
}

func turn(x, y, sin, cos float64) (float64, float64) {
	return float64(x*cos) - float64(y*sin), float64(x*sin) + float64(y*cos)
}

// unscale gives 0 for a scale of 0, so that a group may grow from nothing.
func unscale(n, scale float64) float64 {
	if scale == 0 {
		return 0
	}
	return n / scale
}

func (g *Game) groupAndPoint(function string) (pose groupPose, x, y float64) {
	given, isTable := g.vm.L.Get(1).(*lua.LTable)
	if !isTable {
		g.vm.Fail("%s takes a group, an x and a y, but the group is %s", function, describe(g.vm.L.Get(1)))
	}
	group := fieldReader{vm: g.vm, table: given, prefix: "the group's "}
	angle, scale := group.numberOr("angle", 0), group.numberOr("scale", 1)
	pose = groupPose{
		x: group.numberOr("x", 0), y: group.numberOr("y", 0), sin: maths.Sin(angle), cos: maths.Cos(angle),
		scaleX: scale * group.numberOr("stretch_x", 1), scaleY: scale * group.numberOr("stretch_y", 1),
	}
	point := fieldReader{err: group.err}
	x, y = point.finite("x", g.vm.L.Get(2)), point.finite("y", g.vm.L.Get(3))
	if point.err != nil {
		g.vm.Fail("%s: %v", function, point.err)
	}
	return pose, x, y
}

func (g *Game) pushPoint(function string, x, y float64) int {
	if !(math.Abs(x)+math.Abs(y) <= math.MaxFloat64) {
		g.vm.Fail("%s: the point is beyond all numbers", function)
	}
	// Adding 0 turns -0 into 0, which is what a player expects to read.
	return g.vm.Push(lua.LNumber(x+0), lua.LNumber(y+0))
}
