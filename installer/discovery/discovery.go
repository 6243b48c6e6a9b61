// Package discovery finds the SketchUp installations of this machine and their Plugins folders.
package discovery

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// Installation is one SketchUp year.
type Installation struct {
	// Year is 0 if the path does not tell.
	Year int `json:"year"`
	// Path is SketchUp.exe or SketchUp.app.
	Path string `json:"dcc_path"`
	// PluginsDir need not exist before SketchUp's first launch. It is empty on a system without SketchUp.
	PluginsDir string `json:"plugins_dir"`
}

// Machine is where one computer keeps things.
type Machine struct {
	// OS is a GOOS.
	OS string
	// UserConfig is %APPDATA% or ~/Library/Application Support.
	UserConfig string
	// Roots hold folders named "SketchUp YEAR".
	Roots []string
	// Registered are the install locations in the Windows registry, by year.
	Registered map[int]string
}

var yearInName = regexp.MustCompile(`(?i)SketchUp[ _-]*(?:Pro )?(20\d\d)\b`)

// YearIn is the year in the last "SketchUp YEAR" of a path, or 0.
func YearIn(path string) int {
	matches := yearInName.FindAllStringSubmatch(path, -1)
	if matches == nil {
		return 0
	}
	year, _ := strconv.Atoi(matches[len(matches)-1][1])
	return year
}

// Installations lists every year found, supported or not, newest first.
func (m Machine) Installations() []Installation {
	var found []Installation
	consider := func(year int, folder string) {
		known := slices.ContainsFunc(found, func(i Installation) bool { return i.Year == year })
		if program := programIn(folder); year != 0 && program != "" && !known {
			found = append(found, Installation{Year: year, Path: program, PluginsDir: m.pluginsDir(year)})
		}
	}
	for year, folder := range m.Registered {
		consider(year, folder)
	}
	for _, root := range m.Roots {
		entries, _ := os.ReadDir(root) // A root that is not there holds no SketchUp.
		for _, entry := range entries {
			consider(YearIn(entry.Name()), filepath.Join(root, entry.Name()))
		}
	}
	slices.SortFunc(found, func(a, b Installation) int { return cmp.Compare(b.Year, a.Year) })
	return found
}

// At is the installation that the user pointed to, by its program or by its folder.
func (m Machine) At(path string) (Installation, error) {
	if _, err := os.Stat(path); err != nil {
		return Installation{}, fmt.Errorf("there is no SketchUp at %s: %w", path, errors.Unwrap(err))
	}
	path = cmp.Or(programIn(path), path)
	year := YearIn(path)
	for _, known := range m.Installations() {
		if known.Path == path {
			year = known.Year
		}
	}
	return Installation{Year: year, Path: path, PluginsDir: m.pluginsDir(year)}, nil
}

// programIn knows that from 2025 the Windows program is one folder deeper.
func programIn(folder string) string {
	for _, name := range []string{"SketchUp.exe", "SketchUp/SketchUp.exe", "SketchUp.app"} {
		path := filepath.Join(folder, name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

func (m Machine) pluginsDir(year int) string {
	if m.UserConfig == "" {
		return ""
	}
	profile := filepath.Join("SketchUp "+strconv.Itoa(year), "SketchUp", "Plugins")
	switch m.OS {
	case "windows":
		return filepath.Join(m.UserConfig, "SketchUp", profile)
	case "darwin":
		return filepath.Join(m.UserConfig, profile)
	}
	return ""
}
