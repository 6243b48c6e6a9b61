package bench

import (
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/trysquare/trysquare/tests/rig"
)

func cpuTime(b *testing.B, pid int) time.Duration {
	p, err := process.NewProcess(int32(pid))
	rig.Must(b, err)
	times, err := p.Times()
	rig.Must(b, err)
	return time.Duration((times.User + times.System) * float64(time.Second))
}

// shares says who spends the processor's time on some calls, in milliseconds a call, and counts the API calls.
// Counting slows the host, and goes on doing so a little once it has begun, so it comes after all timing.
// The work runs twice: the host's time is from the first run, and how that divides from the second.
func (m *model) shares(b *testing.B, calls int, work func()) map[string]float64 {
	pids := map[string]int{"relay-ms": m.client.PID, "sidecar-ms": m.Sidecar(b).SidecarPID, "host": m.PID}
	spent := func() map[string]float64 {
		before, figures := map[string]time.Duration{}, map[string]float64{}
		for name, pid := range pids {
			before[name] = cpuTime(b, pid)
		}
		work()
		for name, pid := range pids {
			figures[name] = (cpuTime(b, pid) - before[name]).Seconds() * 1000 / float64(calls)
		}
		return figures
	}
	figures := spent()
	m.Ruby(b, "Simulator.start_meter; nil")
	metered := spent()["host"]
	meter := m.Ruby(b, "meter = Simulator.stop_meter; [meter.count, meter.seconds * 1000]").Nums()
	inside := min(meter[1]/float64(calls)/max(metered, 1e-9), 1)
	figures["simulator-ms"], figures["extension-ms"] = figures["host"]*inside, figures["host"]*(1-inside)
	figures["API-calls"] = meter[0] / float64(calls)
	delete(figures, "host")
	return figures
}

func BenchmarkShares(b *testing.B) {
	for _, name := range []string{"read", "move", "add"} {
		b.Run(name, func(b *testing.B) {
			const calls = 1000
			m := start(b, "flat", 100)
			c := m.onePartCalls()[name]
			report(b, m.shares(b, calls, func() {
				for i := range calls {
					m.client.Call(b, c.tool, c.arguments(i))
				}
			}))
		})
	}
}
