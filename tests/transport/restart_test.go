package transport

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/internal/process"
	"github.com/trysquare/trysquare/tests/rig"
)

// killHost crashes SketchUp, and returns a check that its sidecar and instance file have gone too.
func killHost(t testing.TB, host *rig.Host) (cleared func() bool) {
	sidecar, _ := process.Find(host.Sidecar(t).SidecarPID)
	host.Kill(t)
	return func() bool {
		_, err := os.Stat(host.InstancePath(host.PID))
		return os.IsNotExist(err) && !sidecar.Running()
	}
}

func TestOneRelayLivesThroughEveryRestart(t *testing.T) {
	home := rig.NewHome(t)
	client := home.Stdio(t)
	expectClosed := func() {
		t.Helper()
		closed := client.FailWith(t, failure.HostNotRunning, "add_box", box)
		if !strings.Contains(closed.Message, "Start SketchUp") || !slices.Contains(client.Tools(t), "add_box") {
			t.Errorf("with SketchUp closed: %v, and the tools %v", closed, client.Tools(t))
		}
	}
	expectClosed()

	host := rig.Start(t, rig.Options{Home: home})
	client.Call(t, "add_box", box)
	host.KillSidecar(t)
	client.Call(t, "add_box", box)
	expectParts(t, host, 2)
	client.Call(t, "undo", nil)
	id := client.Call(t, "list_entities", nil).Str("entities.0.id")

	cleared := killHost(t, host)
	rig.Eventually(t, "the sidecar and its file are gone", func() bool {
		expectClosed()
		return cleared()
	})

	// The same id now names a part of another model.
	host = rig.Start(t, rig.Options{Home: home})
	home.Stdio(t).Call(t, "add_box", box)
	client.FailWith(t, failure.ModelChanged, "erase_entities", rig.Args{"entity_ids": []string{id}})
	expectParts(t, host, 1)
	client.Call(t, "list_entities", nil)
	client.Call(t, "add_box", box)
	expectParts(t, host, 2)
}

// killAt has a process killed, once, just after SketchUp has run a method of the model.
func killAt(t *testing.T, host *rig.Host, method string, pid int) {
	host.Ruby(t, fmt.Sprintf(`
		victims = [%d]
		Sketchup::Model.prepend(Module.new do
		  define_method(:%s) do |*arguments|
		    super(*arguments).tap { Process.kill(:KILL, victims.pop) && sleep(0.05) if victims.any? }
		  end
		end)
		nil`, pid, method))
}

func TestAChangeIsMadeOnceThoughItsSidecarDies(t *testing.T) {
	for _, method := range []string{"start_operation", "commit_operation"} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			host := rig.Start(t, rig.Options{})
			first := host.Sidecar(t).SidecarPID
			killAt(t, host, method, first)
			made := host.Stdio(t).Call(t, "add_box", box)
			expectParts(t, host, 1)
			if !made.Bool("verification.verified") || host.Sidecar(t).SidecarPID == first {
				t.Errorf("the sidecar was not killed, or the result is %s", made)
			}
		})
	}
}

func TestACrashInMidCallLeavesTheOutcomeUnknown(t *testing.T) {
	t.Parallel()
	host := rig.Start(t, rig.Options{})
	killAt(t, host, "commit_operation", host.PID)
	client := host.Stdio(t)
	client.FailWith(t, failure.OutcomeUnknown, "add_box", box)
	client.FailWith(t, failure.HostNotRunning, "add_box", box)
}

func TestACallThatAFrozenHostMissedNeverRuns(t *testing.T) {
	t.Parallel()
	host := rig.Start(t, rig.Options{})
	impatient := host.Stdio(t, "--timeout", "200ms")
	thaw := freeze(t, host)
	impatient.FailWith(t, failure.HostBusy, "add_box", box)
	impatient.FailWith(t, failure.HostBusy, "list_entities", nil)
	thaw()
	host.Stdio(t).Call(t, "list_entities", nil)
	expectParts(t, host, 0)
}

func TestWhatClosedSketchUpsLeftIsSwept(t *testing.T) {
	t.Parallel()
	home := rig.NewHome(t)
	const noSuchPID = 99_000_000
	for _, folder := range []string{"logs", "instances"} {
		rig.Must(t, os.MkdirAll(home.Path(folder), 0o700))
	}
	for i := range 30 {
		log := home.Path("logs", fmt.Sprintf("sidecar-%d.log", noSuchPID+i))
		rig.Must(t, os.WriteFile(log, nil, 0o600))
		rig.Must(t, os.Chtimes(log, time.Time{}, time.Now().Add(-time.Duration(i)*time.Hour)))
		rig.Must(t, os.WriteFile(home.InstancePath(noSuchPID+i), []byte("{"), 0o600))
	}
	host := rig.Start(t, rig.Options{Home: home})
	kept := func(pid int) bool {
		_, err := os.Stat(home.Path("logs", fmt.Sprintf("sidecar-%d.log", pid)))
		return err == nil
	}
	rig.Eventually(t, "the old files are gone", func() bool { return !kept(noSuchPID+29) && len(home.AnnouncedPIDs()) == 1 })
	if !kept(noSuchPID) || !kept(host.PID) {
		t.Error("the latest logs were removed")
	}
}
