//go:build linux

package lifecycle

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/trysquare/trysquare/tests/rig"
)

func TestTheUsersOwnFoldersInBinStay(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "TRYSQUARE_HOME="+m.user)
	bin := filepath.Join(m.user, "bin")
	for _, name := range []string{"work-scripts/backup.sh", "work-2026/hours.sh", "work-tools/trysquare", ".DS_Store"} {
		m.write(filepath.Join(bin, name), "Mine.")
	}
	before := m.snapshot(bin)
	m.write(filepath.Join(bin, "work-123", "old-trysquare"), "Set aside by an earlier run.")
	m.run(0, "install", "--yes")
	m.run(0, "uninstall", "--yes")
	m.unchanged(bin, before)
}

func launching(command string) string {
	return `{"mcpServers": {"trysquare": {"command": "` + command + `", "args": ["mcp"]}}}`
}

func TestUpgradeLeavesAnEntryThatLaunchesAnotherProgram(t *testing.T) {
	m := newMachine(t)
	config := m.config("cursor")
	m.write(config, "{}")
	ours := launching(m.run(0, "install", "--yes").Str("client_command"))
	for _, theirs := range []string{
		`{"mcpServers": {"trysquare": {"command": "ssh", "args": ["-T", "shop", ".trysquare/bin/trysquare", "mcp"]}}}`,
		`{"mcpServers": {"trysquare": {"url": "http://shop.invalid/mcp"}}}`,
	} {
		m.write(config, theirs)
		m.run(0, "upgrade", "--yes").has("clients.0.status", "kept")
		if got := m.read(config); got != theirs {
			t.Errorf("%s became %s", theirs, got)
		}
	}
	for command, flags := range map[string][]string{"/Downloads/trysquare": nil, "ssh": {"--client", "cursor"}} {
		m.write(config, launching(command))
		m.run(0, append([]string{"upgrade", "--yes"}, flags...)...)
		if got := m.read(config); got != ours {
			t.Errorf("the entry for %s became %s", command, got)
		}
	}
}

func TestUninstallKnowsItsProgramByAnyPath(t *testing.T) {
	m := newMachine(t)
	for _, client := range []string{"cursor", "gemini", "windsurf"} {
		m.write(m.config(client), "{}")
	}
	program := m.run(0, "install", "--yes").Str("client_command")
	toProgram, toHome := filepath.Join(m.user, "shortcut"), filepath.Join(m.user, "elsewhere")
	rig.Must(t, os.Symlink(program, toProgram))
	rig.Must(t, os.Symlink(m.home.Path(), toHome))
	roundabout := launching(filepath.Join(toHome, "bin", "trysquare"))
	m.write(m.config("cursor"), launching(toProgram))
	m.write(m.config("windsurf"), roundabout)
	m.write(m.config("gemini"), "{")
	m.run(30, "uninstall", "--yes").has("clients.#.status", "[removed removed failed]")
	m.write(m.config("gemini"), roundabout)
	m.run(0, "uninstall", "--yes").has("clients.#.status", "[removed]")
}

func TestUninstallNamesTheClientsThatItLeaves(t *testing.T) {
	m := newMachine(t)
	m.write(m.config("cursor"), "{}")
	m.write(m.config("codex"), "")
	m.run(0, "install", "--yes")
	mentions(t, m.run(0, "uninstall", "--yes", "--client", "cursor").has("warnings.#", "1").Str("warnings.0"), "Codex")
	m.anywhere(0, "uninstall", "--yes").has("clients.#.name", "[codex]", "clients.0.status", "removed", "warnings.#", "0")
}

func TestRecordsSavedByAnEditorStillOpen(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for _, encode := range []func(string) (string, error){unicode.UTF8BOM.NewEncoder().String, utf16.NewEncoder().String} {
		m := newMachine(t)
		pristine := m.snapshot(m.plugins)
		for _, path := range []string{m.run(0, "install", "--yes").Str("receipt_path"), m.home.Path("installed.json")} {
			saved, err := encode(strings.ReplaceAll(m.read(path), "\n", "\r\n"))
			rig.Must(t, err)
			m.write(path, saved)
		}
		m.anywhere(0, "status").has("installation_state", "current", "warnings.#", "0")
		m.anywhere(0, "uninstall", "--yes")
		m.unchanged(m.plugins, pristine)
	}
}

func TestAFileManagersLitterDoesNotOutlastUninstall(t *testing.T) {
	m := newMachine(t)
	pristine := m.snapshot(m.plugins)
	m.run(0, "install", "--yes")
	for _, name := range []string{".trysquare/.DS_Store", ".trysquare/desktop.ini", "trysquare/Thumbs.db"} {
		m.write(m.plugin(name), "")
	}
	m.run(0, "uninstall", "--yes").has("installation_state", "fresh")
	m.unchanged(m.plugins, pristine)
}
