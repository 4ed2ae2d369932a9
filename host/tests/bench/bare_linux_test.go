package bench

import (
	"log"
	"os"
	"runtime"
	"strconv"
	"time"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/session"
	"windfall/host/internal/vm"
)

// playBare is the command play-bare FILE STEPS. It calls update and snapshot 60 times a second on
// gopher-lua as it comes, with no guard, and neither reads nor draws the items.
func playBare() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	defer runtime.KeepAlive(make([]byte, vm.HeapBallast))
	steps, err := strconv.Atoi(os.Args[2])
	must(err)
	L := lua.NewState()
	call := func(name string, args ...lua.LValue) {
		must(L.CallByParam(lua.P{Fn: L.GetGlobal(name), Protect: true}, args...))
	}
	L.SetGlobal("state", L.NewTable())
	must(L.DoFile(os.Args[1]))
	call("init")
	frames := time.Tick(time.Second / session.StepsPerSecond)
	for range steps {
		<-frames
		call("update", lua.LNumber(1.0/session.StepsPerSecond))
		call("snapshot")
	}
}
