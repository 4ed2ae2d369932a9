package input

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

const padID = "03000000edfe00000100000001000000"

func noVariables(string) string { return "" }

func readFile(t *testing.T, goos, content string) Mappings {
	return ReadMappings(goos, noVariables, testkit.WriteAll(t, t.TempDir(), mappingsFile, content))
}

func wantControls(t *testing.T, m Mappings, controls string) {
	t.Helper()
	if got, want := m.String(), padID+",gamepad,"+controls+"\n"; got != want || len(m.Warnings) > 0 {
		t.Errorf("got %q and %v, want %q", got, m.Warnings, want)
	}
}

func TestMappingsAreReadHoweverTheyWereSaved(t *testing.T) {
	const line = padID + ",Pad,a:b1,lefty:a1~,platform:Linux,"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(line + "\r\n")
	testkit.Must(t, err)
	for name, content := range map[string]string{
		"no final newline":      line,
		"BOM and CRLF":          "\uFEFF" + line + "\r\n",
		"UTF-16":                utf16,
		"two files joined":      "# One\n\uFEFF" + line,
		"comments and spaces":   "# Linux\n\n  " + padID + ", Pad, a: b1, lefty:a1~ , platform: Linux \t\n",
		"no platform":           padID + ",Pad,a:b1,lefty:a1~",
		"capitals":              strings.ToUpper(padID) + ",Pad,A:b1,lefty:a1~,platform:linux",
		"other platforms":       line + "\n" + padID + ",Pad,a:b2,platform:Windows,\n4e6f,Pad,a:?,platform:Android,\nxinput,Pad,a:b0,",
		"newer fields":          line + "crc:12ab,misc1:b9,paddle1:b10,+rightx:b3,hint:!SOME_HINT:=1,sdk>=:29,guide:,",
		"a checksum in the ID":  "0300a1b2" + line[8:],
		"a long name":           strings.Replace(line, "Pad", strings.Repeat("é", 600), 1),
		"a later line replaces": padID + ",Pad,b:b7\n" + line,
	} {
		t.Run(name, func(t *testing.T) { wantControls(t, readFile(t, "linux", content), "a:b1,lefty:a1~") })
	}
}

func TestEachSystemTakesItsOwnMappings(t *testing.T) {
	content := padID + ",Pad,a:b1,platform:Windows,\n" + padID + ",Pad,a:b2,platform:Mac OS X,\n" + padID + ",Pad,a:b3,platform:Linux,"
	for goos, want := range map[string]string{"windows": "a:b1", "darwin": "a:b2", "linux": "a:b3"} {
		wantControls(t, readFile(t, goos, content), want)
	}
}

func TestAnOldIDForWindowsIsKeptWhole(t *testing.T) {
	const id = "ed00cdab000000000000504944564944"
	if got := readFile(t, "windows", id+",Pad,a:b0").String(); !strings.HasPrefix(got, id) {
		t.Errorf("got %q", got)
	}
}

func TestAStickMadeOfButtonsBecomesTheDPad(t *testing.T) {
	m := readFile(t, "linux", padID+",Pad,+leftx:h0.2,-leftx:h0.8,+lefty:h0.4,-lefty:h0.1,dpup:b5")
	wantControls(t, m, "dpdown:h0.4,dpleft:h0.8,dpright:h0.2,dpup:b5")
}

func TestAMappingIsAdaptedToWhatADeviceHas(t *testing.T) {
	version := func(number string) string { return padID[:24] + number + "000000" }
	m := readFile(t, "linux", version("01")+",Pad,a:b1,guide:b12,leftx:a0,lefty:-a2~,dpup:h0.1\n"+version("02")+",Pad,a:b2")
	for device, controls := range map[Joystick]string{
		{ID: version("01"), Axes: 3, Buttons: 13, Hats: 1}: "a:b1,dpup:h0.1,guide:b12,leftx:a0,lefty:-a2~",
		{ID: version("01"), Axes: 2, Buttons: 12}:          "a:b1,leftx:a0",
		{ID: version("09"), Buttons: 3}:                    "a:b2",
		{ID: version("02"), Buttons: 2}:                    "",
		{ID: "05" + padID[2:], Buttons: 20}:                "",
		{Name: "A pad on Windows"}:                         "",
	} {
		line, found := m.Adapt(device)
		if found != (controls != "") || (found && line != device.ID+",gamepad,"+controls) {
			t.Errorf("%+v: got %q and %v, want %q", device, line, found, controls)
		}
	}
}

func TestLaterSourcesOfMappingsWin(t *testing.T) {
	dirWith := func(controls string) string {
		return testkit.WriteAll(t, t.TempDir(), mappingsFile, padID+",Pad,"+controls)
	}
	program, player := dirWith("a:b1"), dirWith("a:b2")
	variables := map[string]string{}
	getenv := func(name string) string { return variables[name] }
	wantControls(t, ReadMappings("linux", getenv, program, t.TempDir(), ""), "a:b1")
	wantControls(t, ReadMappings("linux", getenv, program, player), "a:b2")
	variables["SDL_GAMECONTROLLERCONFIG_FILE"] = filepath.Join(dirWith("a:b3"), mappingsFile)
	wantControls(t, ReadMappings("linux", getenv, program, player), "a:b3")
	variables["SDL_GAMECONTROLLERCONFIG"] = padID + ",Pad,a:b9\n" + padID + ",Pad,a:b4\n"
	m := ReadMappings("linux", getenv, program, player)
	wantControls(t, m, "a:b4")
	testkit.WantError(t, m.ExplainMissing(Joystick{Name: "Odd %s Pad", ID: padID}), `"Odd %s Pad"`, padID, filepath.Join(player, mappingsFile))
}

func TestAWrongMappingWarnsWithItsLineAndTheRestIsUsed(t *testing.T) {
	for line, cause := range map[string]string{
		padID[1:] + ",Pad,a:b0":  "32 hexadecimal digits",
		padID:                    "no control",
		padID + ",Pad,a:b0,b=b1": `"b=b1"`,
		padID + ",Pad,a:0":       `"a:0"`,
		padID + ",Pad,a:b256":    `"a:b256"`,
		padID + ",Pad,dpup:h0":   `"dpup:h0"`,
	} {
		m := readFile(t, "linux", "# Pads\r\n"+padID+",Pad,a:b1\r\n"+line)
		if len(m.Warnings) != 1 || !strings.HasSuffix(m.String(), "a:b1\n") {
			t.Fatalf("%s: got %q and %v", line, m, m.Warnings)
		}
		testkit.WantError(t, m.Warnings[0], mappingsFile+":3: ", cause)
	}
}

func TestMappingsThatCannotBeUsedSayWhy(t *testing.T) {
	var tooMany strings.Builder
	for i := range maxMappings + 1 {
		fmt.Fprintf(&tooMany, "%032x,Pad,a:b0\n", i)
	}
	missing := func(name string) string {
		return map[string]string{"SDL_GAMECONTROLLERCONFIG_FILE": "missing.txt"}[name]
	}
	for cause, m := range map[string]Mappings{
		"larger than 4 MiB":      readFile(t, "linux", strings.Repeat("#", maxMappingsBytes+1)),
		":5001: the rest is not": readFile(t, "linux", tooMany.String()),
		"web page":               readFile(t, "linux", "\n<!DOCTYPE html>\n<html>"),
		"100 wrong lines":        readFile(t, "linux", strings.Repeat("oops\n", 100)),
		"not a plain file":       ReadMappings("linux", noVariables, testkit.WriteAll(t, t.TempDir(), mappingsFile+"/inside", "")),
		"missing.txt, which SDL": ReadMappings("linux", missing),
	} {
		if len(m.Warnings) == 0 || len(m.Warnings) > maxWrongLines+1 {
			t.Fatalf("%s: got %v", cause, m.Warnings)
		}
		testkit.WantError(t, m.Warnings[len(m.Warnings)-1], cause)
	}
	manual.WantLimit(t, "mappings-mib", maxMappingsBytes>>20)
	manual.WantLimit(t, "mappings", maxMappings)
}
