package home_test

import (
	"path/filepath"
	"testing"

	"github.com/trysquare/trysquare/internal/home"
)

func TestFindGivesAnAbsolutePath(t *testing.T) {
	user, work := t.TempDir(), t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("USERPROFILE", user)
	t.Chdir(work)
	for value, want := range map[string]string{
		"":           filepath.Join(user, ".trysquare"),
		"~/my state": filepath.Join(user, "my state"),
		"state":      filepath.Join(work, "state"),
		work:         work,
	} {
		t.Setenv(home.Variable, value)
		if got, err := home.Find(); err != nil || string(got) != want {
			t.Errorf("%q gave %q, %v; want %q", value, got, err, want)
		}
	}
}
