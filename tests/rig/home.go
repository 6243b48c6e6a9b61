package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trysquare/trysquare/internal/home"
)

// Home is a temporary trysquare home. Several hosts may share one, or none be running in it.
type Home struct {
	home.Dir
}

// NewHome makes an empty home, at a path with a space and an accent as users have.
func NewHome(t testing.TB) Home {
	return Home{home.Dir(filepath.Join(t.TempDir(), "Zoë's home"))}
}

// Command prepares the program to run in this home.
func (h Home) Command(t testing.TB, arguments ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(Binary(t), arguments...)
	command.Env = append(os.Environ(), h.Environment())
	return command
}

// Run runs the program in this home, with stdin as its input.
func (h Home) Run(t testing.TB, stdin string, arguments ...string) Outcome {
	t.Helper()
	command := h.Command(t, arguments...)
	command.Stdin = strings.NewReader(stdin)
	return Run(t, command)
}
