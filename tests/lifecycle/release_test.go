//go:build linux && dist

package lifecycle

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/trysquare/trysquare/internal/version"
	"github.com/trysquare/trysquare/tests/rig"
)

func shell(t *testing.T, dir string, command ...string) {
	t.Helper()
	run := exec.Command(command[0], command[1:]...)
	run.Dir = dir
	if outcome := rig.Run(t, run); outcome.Code != 0 {
		t.Fatalf("%v: %+v", command, outcome)
	}
}

// worksAlone uses a program from a folder with no source in reach.
func worksAlone(t *testing.T, program string) {
	m := newMachine(t).withRuby()
	m.program = program
	m.run(0, "install", "--yes")
	m.simulate()
	m.anywhere(0, "verify")
	out := filepath.Join(m.user, "table")
	m.text(0, "demo", "--out", out)
	if files, err := os.ReadDir(out); len(files) == 0 {
		t.Errorf("the demo left nothing (%v)", err)
	}
}

func TestReleaseArchive(t *testing.T) {
	out, target := t.TempDir(), "linux-"+runtime.GOARCH
	shell(t, "../..", "go", "run", "./tools/dist", "-out", out, "-archives", target, "-rbz", target)
	shell(t, out, "sha256sum", "--check", "--strict", "SHA256SUMS")
	shell(t, out, "tar", "-xzf", "trysquare-"+version.Version+"-"+target+".tar.gz")
	worksAlone(t, filepath.Join(out, "trysquare"))
}

func TestReleaseByGoInstall(t *testing.T) {
	root, err := filepath.Abs("../..")
	rig.Must(t, err)
	clone, bin := t.TempDir(), t.TempDir()
	shell(t, clone, "git", "clone", "--quiet", "file://"+root, ".")
	shell(t, clone, "env", "GOBIN="+bin, "go", "install", "./cmd/trysquare")
	rig.Must(t, os.RemoveAll(clone))
	worksAlone(t, filepath.Join(bin, "trysquare"))
}
