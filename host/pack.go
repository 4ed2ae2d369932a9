package host

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"windfall/host/internal/bundle"
	"windfall/host/internal/export"
	"windfall/host/internal/identity"
	"windfall/host/internal/pack"
	"windfall/host/internal/text"
)

type packCommand struct {
	Path    string   `arg:"" help:"The mod or the game: a folder, a .lua file or a .zip."`
	Out     string   `placeholder:"PATH" help:"The .zip to write, or a folder for it. Default: NAME.zip in the working directory."`
	Scripts string   `placeholder:"DIR" help:"The game that the mod is for. Default: the rules that play would find."`
	Mod     []string `placeholder:"PATH" sep:"none" help:"A mod that this one needs. It is loaded for the check, and is not zipped. Repeat it for more."`
	checkFirstFlags
}

func (*packCommand) Help() string {
	return `It leaves out hidden files such as .types/, backups and other litter. It replaces only a zip that it wrote itself.

Examples:

  windfall pack my-mod
  windfall pack my-mod --mod plums --out release
  windfall pack my-game`
}

func (c *packCommand) Validate() error {
	if c.Path == "" {
		return errors.New("name a mod, as in: windfall pack my-mod")
	}
	return c.asCheck().Validate()
}

func (c *packCommand) Run(env *environment) error {
	path := pack.ModPath(c.Path)
	isGame := c.Scripts == "" && identity.IsWholeGame(env.builtin, path)
	flags := sourceFlags{Scripts: c.Scripts, Mod: append(c.Mod, path)}
	if isGame {
		flags = sourceFlags{Scripts: path, Mod: c.Mod}
	}
	sources, err := flags.findSources(env)
	if err != nil {
		return err
	}
	reading := env.read(sources)
	if reading.Err != nil {
		return reading.Err
	}
	var name string
	var contents pack.Contents
	if isGame {
		name = cmp.Or(reading.Game.Name, strings.TrimSuffix(pack.GameFolderName(sources.Rules.Dir), ".zip"))
		contents, err = sources.Rules.GameContents(reading.Scripts)
	} else {
		mod := pack.ReadMod(path)
		name = mod.Name
		contents, err = mod.Contents(reading.Scripts)
		err = cmp.Or(mod.Err, err)
	}
	if err != nil {
		return err
	}
	return c.checkAndWrite(env, reading, export.FileName(name), contents)
}

func (c *packCommand) checkAndWrite(env *environment, reading pack.Reading, name string, contents pack.Contents) error {
	zip := c.Out
	if !strings.EqualFold(filepath.Ext(zip), ".zip") {
		zip = filepath.Join(c.Out, name+".zip")
	}
	if err := export.CheckZipTarget(zip); err != nil {
		return err
	}
	checked, err := c.checkFirst(env, reading, contents)
	if err != nil {
		return err
	}
	// A mod with no name in its manifest takes that of the top folder, which stays when a browser renames the zip.
	files := bundle.PlainFiles(contents.Files).Inside(name)
	if err := export.WriteZip(zip, files, contents.Modified); err != nil {
		return err
	}
	if c.JSON {
		return env.printJSON(struct {
			checkFirstResult
			Zip   string   `json:"zip"`
			Files []string `json:"files"`
		}{checked, zip, slices.Sorted(maps.Keys(files))})
	}
	env.print(fmt.Sprintf("Wrote %s, with %s. A friend drops it on the game's window.", zip, text.Count(len(files), "file")))
	return nil
}
