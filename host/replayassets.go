package host

import (
	"windfall/host/internal/identity"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
)

// assetFlags are shared by replay and render.
type assetFlags struct {
	Scripts string   `placeholder:"DIR" help:"A rules folder or a zipped game to take sprites and sounds from, in place of the replay's own. The scripts always come from the replay."`
	Mod     []string `placeholder:"PATH" sep:"none" help:"A mod to take sprites and sounds from. Repeat it for more."`
}

// installed is what this machine has to show a replay with.
type installed struct {
	pack.Reading
	identity identity.Identity
	// named has the assets of the flags alone.
	named pack.Assets
}

func (f *assetFlags) readInstalled(env *environment) (installed, error) {
	sources, err := env.findSources(f.Scripts, f.Mod)
	if err != nil {
		return installed{}, err
	}
	var found installed
	found.identity, _ = identify(sources, f.Scripts) // Without the game's files, the settings are the defaults.
	if f.Scripts != "" || len(f.Mod) > 0 {
		named := sources
		if f.Scripts == "" {
			named.Rules = pack.BuiltinRules(env.builtin)
		}
		found.named = named.Read().Assets
	}
	sources.ModsDir = profile.ModsDir(found.identity.Dir)
	found.Reading = sources.Read()
	for _, mod := range found.Mods {
		if mod.On && mod.Err != nil {
			return installed{}, mod.Err
		}
	}
	return found, nil
}
