// Package transport tests the way from a client to SketchUp and back, through the built program.
package transport

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/trysquare/trysquare/tests/rig"
)

const box = `{"width": 10, "depth": 20, "height": 30, "name": "Block"}`

// expectParts asks the model itself how many groups stand at its root.
func expectParts(t *testing.T, host *rig.Host, want int) {
	t.Helper()
	if got := host.Ruby(t, `Sketchup.active_model.entities.grep(Sketchup::Group).size`).Int(); got != want {
		t.Errorf("the model of host %d has %d parts, want %d", host.PID, got, want)
	}
}

// cli runs `trysquare call`, and checks that its exit code matches what it printed.
func cli(t *testing.T, home rig.Home, stdin string, arguments ...string) rig.Result {
	t.Helper()
	outcome := home.Run(t, stdin, append([]string{"call"}, arguments...)...)
	printed := rig.Parse(t, outcome.Stdout)
	if want := map[bool]int{false: 0, true: 1}[printed.Has("error")]; outcome.Code != want {
		t.Errorf("exit code %d after %s", outcome.Code, printed)
	}
	return printed
}

// freeze keeps SketchUp's only thread busy, as a long operation does, until thaw is called.
func freeze(t *testing.T, host *rig.Host) (thaw func()) {
	t.Helper()
	flag := t.TempDir()
	wait := host.RubyLater(t, "sleep 0.01 while File.exist?('"+filepath.ToSlash(flag)+"')")
	return func() {
		rig.Must(t, os.Remove(flag))
		wait()
	}
}
