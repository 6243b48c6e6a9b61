package transport

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trysquare/trysquare/tests/rig"
)

func TestSimulateIsReadyFirstAndLeavesNothing(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	// Start would fail if this came before the ready line.
	host := rig.Start(t, rig.Options{Year: 2023, Startup: `puts "hello"; $stdout.flush`})
	status := cli(t, host.Home, "", "get_status")
	if !strings.HasPrefix(status.Str("sketchup_version"), "23.") || !status.Bool("simulated") || !strings.Contains(host.Console(), "hello") {
		t.Errorf("the status is %s and the console %q", status, host.Console())
	}
	unpacked := func() int {
		found, err := filepath.Glob(filepath.Join(temporary, "trysquare-*"))
		rig.Must(t, err)
		return len(found)
	}
	running := unpacked()
	host.Stop()
	if running != 1 || unpacked() != 0 || len(host.AnnouncedPIDs()) != 0 {
		t.Errorf("%d folders were unpacked and %d left, with the instances %v", running, unpacked(), host.AnnouncedPIDs())
	}
}

func TestSimulateSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	home := rig.NewHome(t)
	broken := filepath.Join(t.TempDir(), "broken.rb")
	rig.Must(t, os.WriteFile(broken, []byte(`raise "no such plank"`), 0o600))
	for want, arguments := range map[string][]string{
		"no such plank":  {"--ruby-startup", broken},
		"missing.rb":     {"--ruby-startup", "missing.rb"},
		"plugins folder": {"--plugins-dir", "missing"},
		"install it":     nil,
	} {
		command := home.Command(t, append([]string{"simulate"}, arguments...)...)
		if arguments == nil {
			command.Env = append(command.Env, "TRYSQUARE_RUBY=no-such-ruby")
		}
		if outcome := rig.Run(t, command); outcome.Code != 1 || outcome.Stdout != "" || !strings.Contains(outcome.Stderr, want) {
			t.Errorf("%v gave %+v, want %q", arguments, outcome, want)
		}
	}
}
