package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// noticesFile is built into the program, so that windfall export has it with no Go and no clone.
const noticesFile = "host/internal/bundle/notices.txt"

func writeNotices() error {
	all, err := notices()
	if err != nil {
		return err
	}
	return os.WriteFile(noticesFile, []byte(all), 0o644)
}

// linkedModules lists those that go into any target's program. Each is a name and a version, a space, and a folder.
func linkedModules() ([]string, error) {
	var modules []string
	for _, t := range targets() {
		listed, err := t.goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}", "windfall")
		if err != nil {
			return nil, err
		}
		modules = append(modules, strings.Split(listed, "\n")...)
	}
	slices.Sort(modules)
	return slices.Compact(modules), nil
}

// notices returns the licences of Go, and of each linked module.
func notices() (string, error) {
	goRoot, err := targets()[0].goTool("env", "GOROOT")
	if err != nil {
		return "", err
	}
	goLicence, err := os.ReadFile(filepath.Join(goRoot, "LICENSE"))
	if err != nil {
		return "", err
	}
	modules, err := linkedModules()
	if err != nil {
		return "", err
	}
	all := "Windfall is built with the software below, whose licences follow.\n" + section("Go", string(goLicence))
	for _, module := range modules {
		name, dir, _ := strings.Cut(module, " ")
		found, err := noticesOf(name, os.DirFS(dir))
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		all += found
	}
	return all, nil
}

func section(title, notice string) string {
	return fmt.Sprintf("\n%s\n%s\n\n%s\n", strings.Repeat("=", 79), title, strings.TrimSpace(notice))
}

// noticesOf looks through a whole module, since it may bundle fonts and code that have their own.
func noticesOf(name string, module fs.FS) (found string, err error) {
	var (
		licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|copyright|notice|patents)(\.txt|\.md)?$`)
		grant       = regexp.MustCompile(`Permission is hereby|Permission to use|Redistribution and use|SPDX-License-Identifier|MIT licen[cs]e`)
		comment     = regexp.MustCompile(`(?s:/\*.*?\*/)|(?m:^//.*\n)+`)
	)
	err = fs.WalkDir(module, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		isLicence := licenceFile.MatchString(entry.Name())
		isCode := slices.Contains([]string{".c", ".h", ".go"}, path.Ext(file))
		if !isLicence && !isCode && entry.Name() != "README" {
			return nil
		}
		content, err := fs.ReadFile(module, file)
		if err != nil {
			return err
		}
		// A Go file's notice is at the top, and the rest may be megabytes of tables.
		if path.Ext(file) == ".go" {
			content = content[:min(len(content), 4000)]
		}
		candidates := []string{strings.ReplaceAll(string(content), "\r\n", "\n")}
		if isCode {
			candidates = comment.FindAllString(candidates[0], -1)
		}
		for _, notice := range candidates {
			if (isLicence || grant.MatchString(notice)) && !strings.Contains(found, strings.TrimSpace(notice)) {
				found += section(name+"/"+file, notice)
			}
		}
		return nil
	})
	if err == nil && found == "" {
		err = errors.New("it has no licence")
	}
	return found, err
}
