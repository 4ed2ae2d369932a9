package host

import (
	"os"
	"path/filepath"

	"windfall/host/internal/pack"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// sourceFlags say which rules and mods to load.
type sourceFlags struct {
	Scripts string   `placeholder:"DIR" help:"The folder that holds main.lua. Default: scripts/ beside the program, then ./scripts, then the built-in copy."`
	Mod     []string `placeholder:"PATH" sep:"none" help:"A mod to load over the rules: a .lua file, a folder or a .zip. Repeat it for more; later ones win."`
}

// findSources also tells the user which rules it found, unless they named them.
func (f *sourceFlags) findSources(env *environment) (pack.Sources, error) {
	sources, err := env.findSources(f.Scripts, f.Mod)
	if err == nil && f.Scripts == "" {
		env.say("using the rules in " + sources.Rules.String())
	}
	return sources, err
}

// compile reads the rules and the mods once.
func (f *sourceFlags) compile(env *environment) (*script.Program, error) {
	sources, err := f.findSources(env)
	if err != nil {
		return nil, err
	}
	reading := env.read(sources)
	if reading.Err != nil {
		return nil, reading.Err
	}
	return vm.Compile(reading.Scripts), nil
}

// read reads the sources once, and prints the warnings about them.
func (env *environment) read(sources pack.Sources) pack.Reading {
	reading := sources.Read()
	for _, warning := range reading.Warnings {
		env.say("warning: " + warning.String())
	}
	return reading
}

func (env *environment) findSources(scripts string, mods []string) (sources pack.Sources, err error) {
	places := pack.Places{Chosen: scripts, Embedded: env.builtin}
	places.WorkingDir, _ = os.Getwd() // On failure, "" still means the working directory.
	places.ExecutableDir = executableDir()
	sources.Embedded = env.builtin
	for _, mod := range mods {
		sources.Named = append(sources.Named, pack.ModPath(mod))
	}
	sources.Rules, err = pack.FindRules(places)
	return sources, err
}

// executableDir returns "" if the folder cannot be known. It follows a link, which macOS does not do by itself.
func executableDir() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return filepath.Dir(path)
}
