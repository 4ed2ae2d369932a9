package rules

import "windfall/host/internal/vm/script"

// isFirstEdition reports whether the scripts are those of an old replay. They must see
// nothing that was added since: no global, no field of game or input, and no shape.
func (g *Game) isFirstEdition() bool { return g.vm.Program().Edition() == script.FirstEdition }

// defineLaterGlobals adds all that the first edition lacks.
func (g *Game) defineLaterGlobals() {
	g.defineGroupFunctions()
	g.defineText()
	g.defineSheets()
	g.defineTileMaps()
	g.definePlayers()
	g.defineSavedData()
	g.defineDataFunctions()
	g.defineSound()
	g.defineInspect()
	g.defineCached()
	g.defineHint()
}
