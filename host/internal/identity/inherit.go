package identity

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
)

// Inherit gives a game what it stored before it had this folder: in the top folder, which all
// games once shared, or in the folder that it had before it was named. It copies, and removes nothing.
func (id Identity) Inherit() error {
	if id.Dir == "" || id.isBuiltin() {
		return nil
	}
	var err error
	if !exists(id.Dir) {
		err = createWhole(id.Dir, id.fill)
	}
	// Each set of named mods has a last run of its own, which is only found when they are named again.
	if err == nil && len(id.launch.Mods) > 0 {
		err = id.copyRunUnderMods()
	}
	if err != nil {
		return fmt.Errorf("cannot set up this game's files in %s (%s)", id.Dir, text.Cause(err))
	}
	return nil
}

func (id Identity) copyRunUnderMods() error {
	own := profile.Inspect(id.Dir)
	if own.LastRun(id.Origin) != "" {
		return nil
	}
	run := id.sharedRun(profile.Inspect(id.launch.ProfileDir), id.launch.Mods)
	if run == "" {
		return nil
	}
	defer own.Flush()
	return own.CopyRun(run, id.Origin)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// createWhole makes a folder under another name first, so that a crash or a full disk cannot leave half of it.
func createWhole(dir string, fill func(dir string) error) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	temporary, err := os.MkdirTemp(filepath.Dir(dir), ".new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temporary)
	if err := fill(temporary); err != nil {
		return err
	}
	// If the folder exists by now, another copy of the game has just made it.
	if err := os.Rename(temporary, dir); err != nil && !exists(dir) {
		return err
	}
	return nil
}

// fill writes the first files of the game's folder.
func (id Identity) fill(dir string) error {
	unnamed := profile.UnnamedGameDir(id.launch.ProfileDir, id.launch.Rules.Dir)
	if exists(unnamed) && !id.holdsAnotherGame(unnamed) {
		return os.CopyFS(dir, os.DirFS(unnamed))
	}
	own := profile.Open(dir)
	err := id.copyShared(own, profile.Inspect(id.launch.ProfileDir))
	own.Close()
	if problems := own.TakeProblems(); err == nil && len(problems) > 0 {
		return errors.New(problems[0].Message)
	}
	return err
}

// holdsAnotherGame reports whether the last run in a folder shows that other rules lay where these lie now.
func (id Identity) holdsAnotherGame(dir string) bool {
	scripts := lastScripts(profile.Inspect(dir).LastRun(profile.UsualOrigin))
	return scripts != nil && !areVersions(scripts, id.scripts)
}

// copyShared copies what is this game's from the top folder.
func (id Identity) copyShared(own, shared *profile.Profile) error {
	run := id.sharedRun(shared, nil)
	if run != "" {
		if err := own.CopyRun(run, profile.UsualOrigin); err != nil {
			return err
		}
	}
	scores := id.sharedScores(shared, lastScripts(run))
	if err := own.CopyScores(shared, scores); err != nil {
		return err
	}
	// The mods that are on for the rules that the program finds by itself are the built-in game's.
	var mods []string
	if id.launch.Chosen != "" {
		mods = shared.Mods(profile.OriginOf(id.launch.Chosen))
	}
	for _, mod := range mods {
		own.SwitchMod(id.ModsOf, mod, true)
	}
	// A game with no name may have been played with these settings, and left no other trace.
	if id.name == "" || run != "" || len(scores) > 0 || len(mods) > 0 {
		own.CopySettings(shared)
	}
	return nil
}

// sharedRun returns the path of the game's last run in the top folder under some named mods, or "".
func (id Identity) sharedRun(shared *profile.Profile, mods []string) string {
	isCopy := isCopyOfBuiltin(id.scripts)
	// These runs were played from this very folder, so they are the game's however it has changed.
	isOfThisFolder := func(path string) bool {
		scripts := replay.FirstScripts(path)
		return scripts == nil || isCopyOfBuiltin(scripts) == isCopy
	}
	// These were played from any folder that the program found by itself.
	isOfThisGame := func(path string) bool {
		scripts := lastScripts(path)
		return !isCopyOfBuiltin(scripts) && areVersions(scripts, id.scripts)
	}
	folder := cmp.Or(id.launch.Chosen, id.launch.Rules.Dir)
	byFolder := shared.LastRunWhere(profile.OriginOf(folder, mods...), isOfThisFolder)
	if id.launch.Chosen != "" && byFolder != "" {
		return byFolder
	}
	found := shared.LastRunWhere(profile.OriginOf("", mods...), isOfThisGame)
	// A game that --mod named was once loaded over the built-in rules.
	asMod := shared.LastRun(profile.OriginOf("", append([]string{folder}, mods...)...))
	return cmp.Or(found, byFolder, asMod)
}

// sharedScores returns the game's scores in the top folder. LastPlayed are the scripts of its last run there, or nil.
func (id Identity) sharedScores(shared *profile.Profile, lastPlayed pack.Scripts) (scores profile.Scores) {
	versions := []pack.Scripts{id.scripts, lastPlayed}
	isCopy := isCopyOfBuiltin(id.scripts)
	program := vm.Compile(id.scripts)
	fingerprints := []string{program.Fingerprint(), program.CodeFingerprint()}
	// The newest come first, so that each version leads on to the one before it.
	for _, group := range byRules(shared.KnownScores()) {
		var played pack.Scripts
		for _, score := range group {
			if played == nil {
				played = replay.FirstScripts(shared.ReplayOf(score))
			}
		}
		var isOurs bool
		switch {
		case played == nil:
			isOurs = !isCopy && slices.Contains(fingerprints, group[0].Rules)
		case isCopyOfBuiltin(played):
			// Copies of the built-in rules are all alike, so only the very same scripts count.
			isOurs = maps.EqualFunc(played, lastPlayed, bytes.Equal)
		default:
			isOurs = slices.ContainsFunc(versions, func(version pack.Scripts) bool { return areVersions(played, version) })
		}
		if isOurs {
			versions = append(versions, played)
			scores = append(scores, group...)
		}
	}
	return scores
}

// byRules groups scores by the scripts that they were played with, the most recently played first.
func byRules(all profile.Scores) (groups []profile.Scores) {
	newestFirst := slices.SortedStableFunc(slices.Values(all), func(a, b profile.Score) int { return b.At.Compare(a.At) })
	places := map[string]int{}
	for _, score := range newestFirst {
		if _, seen := places[score.Rules]; !seen {
			places[score.Rules] = len(groups)
			groups = append(groups, nil)
		}
		place := places[score.Rules]
		groups[place] = append(groups[place], score)
	}
	return groups
}

// lastScripts returns the scripts that a replay ends with, or nil if it cannot be read.
func lastScripts(path string) pack.Scripts {
	history, err := replay.Load(path, "")
	if err != nil {
		return nil
	}
	return history.Scripts(len(history.Edits))
}
