// Package faults checks that a call happens exactly once or not at all, whatever goes wrong round it.
package faults

import (
	_ "embed"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/tests/rig"
)

var (
	calls = flag.Int("calls", 480, "how many calls the random run makes")
	seed  = flag.Uint64("seed", 1, "its seed")

	//go:embed mischief.rb
	mischief string
)

const (
	clients = 8
	// patience is how long a client waits. A freeze outlasts that, and the grace after it.
	patience, freeze = 3 * time.Second, 5 * time.Second
)

func start(t *testing.T) *rig.Host {
	host, _ := rig.StartWorkshop(t, rig.Options{Startup: fmt.Sprintf("%s\nMischief.start(%d, %v)", mischief, *seed, freeze.Seconds())})
	return host
}

func box(name string) rig.Args {
	return rig.Args{"width": 10, "depth": 10, "height": 10, "origin": []int{0, 0, 5}, "name": name}
}

// census is how many groups have each name, once all that was under way has ended.
func census(t *testing.T, host *rig.Host) (names map[string]int) {
	host.Stdio(t).Call(t, "inspect_model", nil)
	host.Ruby(t, `Workshop.model.entities.map(&:name).tally`).Decode(&names)
	if open := host.Ruby(t, `Mischief.left_open`).Int(); open > 0 {
		t.Errorf("an operation was open between ticks, %d times", open)
	}
	return names
}

func TestAWriteSurvivesEachFaultAtEachStage(t *testing.T) {
	host := start(t)
	client, want := host.Stdio(t), map[string]int{}
	for _, stage := range []string{"begun", "opened", "applying", "reading", "committing", "committed"} {
		for _, kind := range []string{"kill", "cut", "reenter", "raise_error"} {
			name := kind + " " + stage
			host.Ruby(t, fmt.Sprintf("Mischief.plant(:%s, :%s); nil", kind, stage))
			if kind == "raise_error" && stage != "committed" {
				client.FailWith(t, failure.HostError, "add_box", box(name))
			} else {
				client.Call(t, "add_box", box(name))
				want[name] = 1
			}
			if host.Ruby(t, fmt.Sprintf("Mischief.done[%q]", name)).Int() != 1 {
				t.Fatalf("%s never happened", name)
			}
		}
	}
	if got := census(t, host); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the model holds %v, want %v", got, want)
	}
}

func TestNothingRunsAfterItsCallerWasToldThatItDidNot(t *testing.T) {
	for stage, want := range map[string]failure.Code{"begun": failure.HostBusy, "applying": failure.HostBusy, "committing": failure.OutcomeUnknown} {
		t.Run(stage, func(t *testing.T) {
			t.Parallel()
			host := start(t)
			client := host.Stdio(t, "--timeout", patience.String())
			host.Ruby(t, "Mischief.plant(:freeze_up, :"+stage+"); nil")
			client.FailWith(t, want, "add_box", box("late"))
			made := census(t, host)["late"]
			if outcomes := client.Call(t, "get_status", nil).Get("recent_outcomes.#.outcome").String(); want == failure.HostBusy && made != 0 ||
				want == failure.OutcomeUnknown && (made != 1 || outcomes != `["committed"]`) {
				t.Errorf("after %s the model has %d boxes, and the outcomes are %s", want, made, outcomes)
			}
		})
	}
}

func TestAHostThatNeverCommitsIsNoSuccess(t *testing.T) {
	host, client := rig.StartWorkshop(t, rig.Options{Startup: `Sketchup::Model.prepend(Module.new { def commit_operation; end })`})
	before := host.State(t)
	client.FailWith(t, failure.VerificationFailed, "add_box", box("lost"))
	if host.State(t) != before {
		t.Error("the uncommitted box stayed")
	}
}

func TestAHostThatWillNotRollBackIsNotCalledUnchanged(t *testing.T) {
	host, client := rig.StartWorkshop(t, rig.Options{})
	host.Ignore(t, "Sketchup::Group#name=", "Sketchup::Model#abort_operation")
	client.FailWith(t, failure.OutcomeUnknown, "add_box", box("stuck"))
}

func TestAUserWhoNeverPausesMakesTheHostBusy(t *testing.T) {
	host := start(t)
	host.Ruby(t, "Mischief.stir(user_edit: 1); nil")
	host.Stdio(t).FailWith(t, failure.HostBusy, "add_box", box("outrun"))
	host.Ruby(t, "Mischief.stir({}); nil")
	if made := census(t, host); len(made) > 0 {
		t.Errorf("the model holds %v", made)
	}
}

// span is the least and the most that a count may be, given what the client was told.
type span struct{ least, most int }

// ledger is one client's account of its calls.
type ledger struct {
	boxes map[string]*span
	// moves counts the steps of its own marker along X.
	moves    span
	outcomes map[failure.Code]int
}

func (l *ledger) enter(count *span, by int, failed *failure.Error) {
	switch {
	case failed == nil:
		count.least, count.most = count.least+by, count.most+by
		l.outcomes["ok"]++
		return
	case failed.Code == failure.OutcomeUnknown:
		count.least, count.most = count.least+min(by, 0), count.most+max(by, 0)
	}
	l.outcomes[failed.Code]++
}

func (l *ledger) work(t *testing.T, client *rig.Client, number int, marker string) {
	random := rand.New(rand.NewPCG(*seed, uint64(number)))
	var erasable [][2]string
	for i := range *calls / clients {
		name, tool, count, by := fmt.Sprintf("%d-%d", number, i), "get_entity", new(span), 0
		arguments := rig.Args{"entity_id": marker}
		switch choice := random.IntN(10); {
		case choice < 3 && len(erasable) > 0:
			tool, arguments, count, by = "erase_entities", rig.Args{"entity_ids": erasable[0][1]}, l.boxes[erasable[0][0]], -1
			erasable = erasable[1:]
		case choice < 6 && len(erasable) < 20:
			tool, arguments, by, l.boxes[name] = "add_box", box(name), 1, count
		case choice < 9:
			tool, arguments["translation"], count, by = "transform_entity", []int{1, 0, 0}, &l.moves, 1
		}
		reply, err := client.Send(t.Context(), tool, arguments)
		if err != nil {
			t.Errorf("%s: %v", tool, err)
			return
		}
		if l.enter(count, by, reply.Error); tool == "add_box" && reply.Error == nil {
			erasable = append(erasable, [2]string{name, gjson.GetBytes(reply.Result, "entity.id").Str})
		}
	}
}

func TestEachSuccessIsThereOnceAndEachFailureNotAtAll(t *testing.T) {
	host := start(t)
	ledgers, markers, sessions := make([]ledger, clients), make([]string, clients), make([]*rig.Client, clients)
	for i := range clients {
		sessions[i] = host.Stdio(t, "--timeout", patience.String())
		markers[i] = host.Stdio(t).Call(t, "add_box", box("marker")).Str("entity.id")
	}
	host.Ruby(t, "Mischief.stir(kill: 500, cut: 100, freeze_up: 4000, reenter: 20, raise_error: 60, user_edit: 40); nil")
	var working sync.WaitGroup
	for i := range clients {
		ledgers[i] = ledger{boxes: map[string]*span{}, outcomes: map[failure.Code]int{}}
		working.Go(func() { ledgers[i].work(t, sessions[i], i, markers[i]) })
	}
	working.Wait()
	host.Ruby(t, "Mischief.stir({}); nil")

	found, outcomes := census(t, host), map[failure.Code]int{}
	delete(found, "marker")
	for i, l := range ledgers {
		for name, count := range l.boxes {
			if found[name] < count.least || found[name] > count.most {
				t.Errorf("the box %s is there %d times, want %v", name, found[name], *count)
			}
			delete(found, name)
		}
		if moved := int(math.Round(host.Ruby(t, `Workshop.corners("`+markers[i]+`")`).Num("0"))); moved < l.moves.least || moved > l.moves.most {
			t.Errorf("marker %d moved %d times, want %v", i, moved, l.moves)
		}
		for code, count := range l.outcomes {
			outcomes[code] += count
		}
	}
	if len(found) > 0 {
		t.Errorf("nobody made %v", found)
	}
	if expected := outcomes["ok"] + outcomes[failure.HostError] + outcomes[failure.HostBusy] + outcomes[failure.OutcomeUnknown]; outcomes["ok"] < *calls/2 ||
		expected != *calls/clients*clients {
		t.Errorf("the outcomes are %v", outcomes)
	}
	// The journal is the largest thing held: at most 2,048 results of about a kilobyte, each with its entry.
	held := host.Ruby(t, "Mischief.held").Int()
	if held > 2048*2500 {
		t.Errorf("the extension holds %d bytes", held)
	}
	t.Logf("outcomes %v; the extension holds %d bytes; faults %s", outcomes, held, host.Ruby(t, "Mischief.done.sort.to_h"))
}
