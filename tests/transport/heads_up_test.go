package transport

import (
	"testing"
	"time"

	"github.com/trysquare/trysquare/tests/rig"
)

func TestACallIsHeraldedAndTheHeadsUpIsNoRequest(t *testing.T) {
	host := rig.Start(t, rig.Options{})
	host.Ruby(t, `$lines = []
		Trysquare::Peer.prepend(Module.new { def next_line; super.tap { |line| $lines << line if line }; end }); nil`)
	for name, client := range map[string]*rig.Client{"stdio": host.Stdio(t), "http": host.HTTP(t)} {
		before := client.Call(t, "get_status", nil).Int("command_count")
		host.Ruby(t, "$lines.clear; nil")
		// Calls in a row get none. The heads-up may lose a race with its call, so there are several.
		const calls = 10
		for range calls {
			time.Sleep(5 * time.Millisecond)
			client.Call(t, "get_status", nil)
		}
		empty := host.Ruby(t, `$lines.count("\n")`).Int()
		if requests := client.Call(t, "get_status", nil).Int("command_count") - before - 1; empty == 0 || empty > calls || requests != calls {
			t.Errorf("%s: %d calls made %d heads-ups and %d requests", name, calls, empty, requests)
		}
	}
}
