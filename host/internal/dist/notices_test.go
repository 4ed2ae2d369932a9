package main

import (
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/bundle"
	"windfall/host/internal/testkit"
)

func TestNoticesAreFoundWhereverAModuleKeepsThem(t *testing.T) {
	module := fstest.MapFS{}
	for path, content := range testkit.Files(
		"License.txt", "the module's own\r\nterms",
		"bundled/COPYING", "the module's own\nterms",
		"fonts/README", "Redistribution and use of a font",
		"README", "no terms",
		"licence.go", "// From elsewhere. MIT license.\npackage m",
		"testdata/LICENSE", "a test's",
		"c/block.h", "/* how it works */ int a;\n/* Copyright A\nPermission is hereby granted */ int b;",
		"c/lines.c", "int c;\n// Copyright B\n// SPDX-License-Identifier: MIT\nint d;",
	) {
		module[path] = &fstest.MapFile{Data: content}
	}
	found, err := noticesOf("m", module)
	testkit.Must(t, err)
	want := section("m/License.txt", "the module's own\nterms") +
		section("m/c/block.h", "/* Copyright A\nPermission is hereby granted */") +
		section("m/c/lines.c", "// Copyright B\n// SPDX-License-Identifier: MIT") +
		section("m/fonts/README", "Redistribution and use of a font") +
		section("m/licence.go", "// From elsewhere. MIT license.")
	if found != want {
		t.Errorf("got:\n%s", found)
	}
}

func TestTheEmbeddedNoticesCoverEveryLinkedModule(t *testing.T) {
	modules, err := linkedModules()
	testkit.Must(t, err)
	for _, module := range modules {
		name, _, _ := strings.Cut(module, " ")
		if !strings.Contains(bundle.Notices(), "\n"+name+"/") {
			t.Errorf("%s has no notice of %s; run make notices", noticesFile, name)
		}
	}
}

func TestAModuleWithNoLicenceIsRefused(t *testing.T) {
	_, err := noticesOf("m", fstest.MapFS{"README": {Data: []byte("no terms")}})
	testkit.WantError(t, err, "no licence")
}
