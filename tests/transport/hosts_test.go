package transport

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/tests/rig"
)

func choose(host *rig.Host) string { return fmt.Sprintf(`{"host_pid": %d}`, host.PID) }

func TestWithSeveralSketchUpsNothingIsGuessed(t *testing.T) {
	t.Parallel()
	first := rig.Start(t, rig.Options{Year: 2021})
	client := first.Stdio(t)
	id := client.Call(t, "add_box", box).Str("entity.id")

	second := rig.Start(t, rig.Options{Home: first.Home})
	if hosts := client.FailWith(t, failure.AmbiguousHost, "add_box", box).Details["hosts"]; len(hosts.([]any)) != 2 {
		t.Errorf("the hosts are %v", hosts)
	}
	expectBoth := func() {
		t.Helper()
		status := client.Call(t, "get_status", nil)
		want := []float64{float64(min(first.PID, second.PID)), float64(max(first.PID, second.PID))}
		if !slices.Equal(status.Nums("hosts.#.host_pid"), want) || !status.Bool("simulated") {
			t.Errorf("the status is %s", status)
		}
	}
	expectBoth()

	pinned := first.Stdio(t, "--host-pid", strconv.Itoa(second.PID))
	pinned.Call(t, "add_box", box)
	pinned.FailWith(t, failure.InvalidArguments, "use_host", choose(first))
	client.FailWith(t, failure.NotFound, "use_host", rig.Args{"host_pid": os.Getpid()})
	client.Call(t, "use_host", choose(second))
	expectBoth()
	client.FailWith(t, failure.ModelChanged, "erase_entities", rig.Args{"entity_ids": []string{id}})
	client.Call(t, "list_entities", nil)
	second.KillSidecar(t)
	client.Call(t, "add_box", box)
	expectParts(t, first, 1)
	expectParts(t, second, 2)

	third := rig.Start(t, rig.Options{Home: first.Home})
	second.Kill(t)
	client.FailWith(t, failure.AmbiguousHost, "list_entities", nil)
	third.Stop()
	pinned.FailWith(t, failure.HostNotRunning, "list_entities", nil)
	client.FailWith(t, failure.ModelChanged, "add_box", box)
	expectParts(t, first, 1)
}

func TestAStaleInstanceFileIsIgnoredThoughItsPIDIsInUse(t *testing.T) {
	t.Parallel()
	host := rig.Start(t, rig.Options{})
	stale := host.Sidecar(t)
	stale.HostPID, stale.SidecarPID = os.Getpid(), os.Getpid()
	stale.HostStarted += 1000
	rig.Must(t, host.Announce(stale))

	client := host.Stdio(t)
	if status := client.Call(t, "get_status", nil); status.Len("hosts") != 1 || status.Int("host_pid") != host.PID {
		t.Errorf("the status is %s", status)
	}
	host.Stop()
	client.FailWith(t, failure.HostNotRunning, "get_status", nil)
}

func TestClientsOverHTTPAreKeptApart(t *testing.T) {
	t.Parallel()
	host := rig.Start(t, rig.Options{})
	for _, revision := range []string{"2025-11-25", "2026-07-28"} {
		maker := rig.Connect(t, host.HTTPTransport(t), nil, revision)
		maker.Call(t, "add_box", box)
		rig.Connect(t, host.HTTPTransport(t), nil, revision).FailWith(t, failure.UndoRefused, "undo", nil)
		expectParts(t, host, 1)
		maker.Call(t, "undo", nil)
		expectParts(t, host, 0)
	}
}

func TestAnIDFromOneModelNeverEditsTheNext(t *testing.T) {
	t.Parallel()
	host := rig.Start(t, rig.Options{})
	for _, client := range []*rig.Client{host.Stdio(t), host.HTTP(t)} {
		id := client.Call(t, "add_box", box).Str("entity.id")
		host.Ruby(t, `Sketchup.file_new; nil`)
		host.Stdio(t).Call(t, "add_box", box)
		client.FailWith(t, failure.ModelChanged, "erase_entities", rig.Args{"entity_ids": []string{id}})
		expectParts(t, host, 1)
	}

	host.Ruby(t, `Simulator.close_models`)
	client := host.Stdio(t)
	client.FailWith(t, failure.NotFound, "add_box", box)
	if status := client.Call(t, "get_status", nil); status.Bool("model_valid") {
		t.Errorf("with no model open, the status is %s", status)
	}
}
