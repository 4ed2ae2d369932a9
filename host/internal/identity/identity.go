// Package identity tells one game from another, and from a mod. It finds each game's
// own folder among the player's files, so that none is offered what another stored.
package identity

import (
	"fmt"
	"io/fs"

	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
)

// Identity says which game some rules are, and where its files go.
type Identity struct {
	// Dir holds the player's files of this game. It is empty if nothing can be stored,
	// or if the rules cannot be read and so might be any game's.
	Dir string
	// Origin is that of the runs in Dir, and ModsOf that of the choice of mods.
	Origin, ModsOf profile.Origin
	// Warning, unless it is nil, says why the game's name does not count.
	Warning error

	launch  Launch
	name    string
	scripts pack.Scripts
}

// Launch is how a game was started.
type Launch struct {
	// ProfileDir is the top folder of the player's files, or empty.
	ProfileDir string
	Embedded   fs.FS
	Rules      pack.Folder
	// Chosen is the path by which the user named the rules, or empty, and Mods are the mods that they named.
	Chosen string
	Mods   []string
}

// Of reads the rules to learn which game they are. It writes nothing.
//
// The built-in game and its edited copies have the top folder. Any other game
// has one of its own: by its name or, without one, by where its rules are.
func Of(launch Launch) Identity {
	// In a folder of its own, a game's runs need not say where its rules are, so the rules can move.
	id := Identity{launch: launch, Origin: profile.OriginOf("", launch.Mods...), ModsOf: profile.UsualOrigin}
	game, scripts, err := launch.Rules.ReadGame()
	if err != nil || scripts.Main() == "" {
		return id
	}
	id.scripts = scripts
	builtin, _, _ := pack.BuiltinRules(launch.Embedded).ReadGame() // If there is none, it has no name to reserve.
	isCopy := isCopyOfBuiltin(scripts)
	if game.Name != builtin.Name {
		id.name = game.Name
	} else if game.Name != "" && !isCopy {
		id.Warning = fmt.Errorf("%s: %q is the name of the built-in game, and these rules are another game; give it a name of its own", pack.GameFile, game.Name)
	}
	switch {
	case launch.ProfileDir == "":
	case id.name != "":
		id.Dir = profile.NamedGameDir(launch.ProfileDir, id.name)
	case isCopy:
		id.Dir = launch.ProfileDir
		id.Origin = profile.OriginOf(launch.Chosen, launch.Mods...)
		id.ModsOf = profile.OriginOf(launch.Chosen)
	default:
		id.Dir = profile.UnnamedGameDir(launch.ProfileDir, launch.Rules.Dir)
	}
	return id
}

// HasChanged reads the rules again, and reports whether their files would now go elsewhere.
func (id Identity) HasChanged() bool {
	return id.launch.ProfileDir != "" && Of(id.launch).Dir != id.Dir
}

// isBuiltin reports whether the game is the built-in one, or an edited copy of it.
func (id Identity) isBuiltin() bool { return id.Dir != "" && id.Dir == id.launch.ProfileDir }

// IsForeign reports whether a replay in Dir is another game's. Only the top
// folder can hold such, since a release before game.json stores every game there.
func (id Identity) IsForeign(replayPath string) bool {
	if !id.isBuiltin() {
		return false
	}
	scripts := replay.FirstScripts(replayPath)
	return scripts != nil && !isCopyOfBuiltin(scripts)
}
