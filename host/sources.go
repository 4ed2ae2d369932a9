package host

import (
	"os"
	"path/filepath"

	"windfall/host/internal/identity"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/share"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// sourceFlags say which rules and mods to load.
type sourceFlags struct {
	Scripts string   `placeholder:"DIR" help:"The folder or the .zip that holds main.lua. Default: scripts/ beside the program, then ./scripts, then the built-in copy."`
	Mod     []string `placeholder:"PATH" sep:"none" help:"A mod to load over the rules: a .lua file, a folder or a .zip. Repeat it for more; later ones win."`
}

// findSources also tells the user which rules it found, unless they named them or the program is an exported game.
func (f *sourceFlags) findSources(env *environment) (pack.Sources, error) {
	f.takeGameFromMods(env)
	sources, err := env.findSources(f.Scripts, f.Mod)
	if err == nil && f.Scripts == "" && env.standalone == nil {
		env.say("using the rules in " + sources.Rules.String())
	}
	return sources, err
}

// takeGameFromMods makes the first mod the rules if it is a whole game, and no rules were named.
// Any other whole game is still loaded as a mod, which may be what the user wants.
func (f *sourceFlags) takeGameFromMods(env *environment) {
	var mods []string
	for i, given := range f.Mod {
		path := pack.ModPath(given)
		switch {
		case !identity.IsWholeGame(env.builtin, path):
			mods = append(mods, given)
		case i == 0 && f.Scripts == "":
			env.say(given + " is a whole game, so it is used as with --scripts")
			f.Scripts = path
		default:
			env.warn(given + " is a whole game, but is loaded as a mod here; to play it, use: windfall --scripts " + forShell(path))
			mods = append(mods, given)
		}
	}
	f.Mod = mods
}

// compile reads the rules and the mods once.
func (f *sourceFlags) compile(env *environment) (*script.Program, error) {
	program, _, err := f.compileWithSources(env)
	return program, err
}

// compileWithSources is compile for a run that may be recorded.
func (f *sourceFlags) compileWithSources(env *environment) (*script.Program, share.Sources, error) {
	sources, err := f.findSources(env)
	if err != nil {
		return nil, share.Sources{}, err
	}
	reading := env.read(sources)
	if reading.Err != nil {
		return nil, share.Sources{}, reading.Err
	}
	return vm.Compile(reading.Scripts), share.SourcesOf(reading), nil
}

// read reads the sources once, and prints the warnings about them.
func (env *environment) read(sources pack.Sources) pack.Reading {
	reading := sources.Read()
	for _, warning := range reading.Warnings {
		env.warn(warning.String())
	}
	return reading
}

func (env *environment) findSources(scripts string, mods []string) (sources pack.Sources, err error) {
	places := pack.Places{Chosen: scripts, Embedded: env.builtin}
	places.WorkingDir, _ = os.Getwd() // On failure, "" still means the working directory.
	places.ExecutableDir = executableDir()
	if env.standalone != nil {
		places.Exported = env.standalone.Zip
	}
	sources.Embedded = env.builtin
	for _, mod := range mods {
		sources.Named = append(sources.Named, pack.ModPath(mod))
	}
	sources.Rules, err = pack.FindRules(places)
	return sources, err
}

// identify says which game some sources are, and sets up its files. Scripts is the path by which
// the user named the rules, or empty. After an error, the identity is one that stores nothing.
func identify(sources pack.Sources, scripts string) (identity.Identity, error) {
	profileDir, err := profile.Dir()
	if err != nil {
		return identity.Identity{}, err
	}
	id := identity.Of(identity.Launch{
		ProfileDir: profileDir, Embedded: sources.Embedded, Rules: sources.Rules, Chosen: scripts, Mods: sources.Named,
	})
	if err := id.Inherit(); err != nil {
		return identity.Identity{}, err
	}
	return id, nil
}

// executableDir returns "" if the folder cannot be known.
func executableDir() string {
	if path := executablePath(); path != "" {
		return filepath.Dir(path)
	}
	return ""
}

// executablePath returns "" if the path cannot be known. It follows a link, which macOS does not do by itself.
func executablePath() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path
}
