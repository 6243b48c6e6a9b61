package discovery

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func disk(t *testing.T, files ...string) func(string) string {
	root := t.TempDir()
	at := func(path string) string { return filepath.Join(root, path) }
	for _, file := range files {
		if err := os.MkdirAll(at(file), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return at
}

func TestWindows(t *testing.T) {
	at := disk(t, "C/SketchUp 2023/SketchUp.exe", "C/SketchUp 2025/SketchUp/SketchUp.exe",
		"C/SketchUp 2022/Materials", "D/CAD/SketchUp/SketchUp.exe")
	machine := Machine{OS: "windows", UserConfig: at("Roaming"), Roots: []string{at("C")},
		Registered: map[int]string{2026: at("D/CAD"), 2023: at("C/SketchUp 2023"), 2021: at("uninstalled")}}
	want := []Installation{
		{2026, at("D/CAD/SketchUp/SketchUp.exe"), at("Roaming/SketchUp/SketchUp 2026/SketchUp/Plugins")},
		{2025, at("C/SketchUp 2025/SketchUp/SketchUp.exe"), at("Roaming/SketchUp/SketchUp 2025/SketchUp/Plugins")},
		{2023, at("C/SketchUp 2023/SketchUp.exe"), at("Roaming/SketchUp/SketchUp 2023/SketchUp/Plugins")},
	}
	if got := machine.Installations(); !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	if got, err := machine.At(at("D/CAD")); got != want[0] {
		t.Errorf("a folder with no year in its name gave %v, %v", got, err)
	}
}

func TestMacOS(t *testing.T) {
	at := disk(t, "Applications/SketchUp 2024/SketchUp.app", "Applications/Safari.app")
	machine := Machine{OS: "darwin", UserConfig: at("Support"), Roots: []string{at("Applications"), at("none")}}
	want := Installation{2024, at("Applications/SketchUp 2024/SketchUp.app"), at("Support/SketchUp 2024/SketchUp/Plugins")}
	if got := machine.Installations(); !slices.Equal(got, []Installation{want}) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, err := machine.At(want.Path); got != want {
		t.Errorf("got %v, %v", got, err)
	}
}
