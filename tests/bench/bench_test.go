// Package bench times the built program against the simulator. Times are given in ticks of its 10 ms timer,
// or as ratios within one run. docs/performance.md has the method and the figures.
package bench

import (
	"cmp"
	_ "embed"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/trysquare/trysquare/tests/rig"
)

const tick = 10 * time.Millisecond

var (
	sizes   = flag.String("sizes", "100,10000,100000", "the numbers of parts in the models")
	layouts = flag.String("layouts", "flat,nested,instanced", "how the models hold their parts")

	//go:embed models.rb
	models string
)

// model is a simulator that holds a model built by script.
type model struct {
	*rig.Host
	client *rig.Client
	parts  int
	// part is the id of one block.
	part string
}

func start(b *testing.B, layout string, parts int) *model {
	host, client := rig.StartWorkshop(b, rig.Options{Startup: fmt.Sprintf("%s\n$part = Models.build(:%s, %d)\n", models, layout, parts)})
	return &model{host, client, parts, host.Ruby(b, "$part").Str()}
}

func timed(work func()) time.Duration {
	started := time.Now()
	work()
	return time.Since(started)
}

func inTicks(d time.Duration) float64 { return float64(d) / float64(tick) }

func median[T cmp.Ordered](figures []T) T {
	slices.Sort(figures)
	return figures[len(figures)/2]
}

// pause is exact. A sleep alone ends on a whole millisecond, which would bunch the calls at ten phases.
func pause(length time.Duration) {
	end := time.Now().Add(length)
	time.Sleep(length - 1500*time.Microsecond)
	for time.Now().Before(end) {
		runtime.Gosched()
	}
}

// spaced returns the median time of calls that arrive at every phase of the timer alike, as a client's do.
func spaced(count int, before func(), once func(i int) time.Duration) time.Duration {
	random := rand.New(rand.NewPCG(1, 2))
	times := make([]time.Duration, count)
	for i, phase := range random.Perm(count) {
		before()
		// The first tick is long enough for the extension to stop lingering.
		pause(tick + tick*time.Duration(phase)/time.Duration(count))
		times[i] = once(i)
	}
	return median(times)
}

// report replaces the time per iteration, which means nothing here, by the given figures and their units.
func report(b *testing.B, figures map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, figure := range figures {
		b.ReportMetric(figure, unit)
	}
}

func BenchmarkModels(b *testing.B) {
	smaller := map[string]map[string]cost{}
	for size := range strings.SplitSeq(*sizes, ",") {
		for layout := range strings.SplitSeq(*layouts, ",") {
			if smaller[layout] == nil {
				smaller[layout] = map[string]cost{}
			}
			b.Run(layout+"/"+size, func(b *testing.B) {
				parts, err := strconv.Atoi(size)
				rig.Must(b, err)
				m := start(b, layout, parts)
				b.Run("one", m.onePart)
				b.Run("whole", func(b *testing.B) { m.wholeModel(b, smaller[layout]) })
				b.Run("tools", m.everyTool)
			})
		}
	}
}

// onePartCall is a call about one part. Its arguments may depend on how many came before.
type onePartCall struct {
	name, tool string
	arguments  func(i int) rig.Args
}

func (m *model) onePartCalls() []onePartCall {
	return []onePartCall{
		{"read", "get_entity", func(int) rig.Args { return rig.Args{"entity_id": m.part} }},
		{"move", "transform_entity", func(i int) rig.Args { return rig.Args{"entity_id": m.part, "translation": []int{0, 0, 1 - i%2*2}} }},
		{"add", "add_box", func(i int) rig.Args {
			return rig.Args{"width": 10 + i, "depth": 20, "height": 30, "origin": []int{0, -500, 0}}
		}},
		{"add-dressed", "add_box", func(i int) rig.Args {
			return rig.Args{"width": 10 + i, "depth": 20, "height": 30, "origin": []int{0, -500, 0}, "name": "Leg", "material": "Oak", "tag": "Legs"}
		}},
	}
}

// onePart times a read, a move and a new box: alone, 200 in a row, and alone with nothing cached.
func (m *model) onePart(b *testing.B) {
	for _, r := range m.routes(b) {
		for _, c := range m.onePartCalls() {
			b.Run(r.name+"/"+c.name, func(b *testing.B) {
				var made []string
				once := func(i int) time.Duration {
					if result := r.call(b, c.tool, c.arguments(i)); c.tool == "add_box" {
						made = append(made, result.Get("entity.id").Str)
					}
					return *r.took
				}
				figures := map[string]float64{}
				if r.name == "call" {
					figures["ticks"] = inTicks(spaced(50, func() {}, once))
				} else {
					figures["ticks"] = inTicks(spaced(200, func() {}, once))
					figures["ticks-in-a-row"] = inTicks(timed(func() {
						for i := range 200 {
							once(i)
						}
					})) / 200
					figures["ticks-after-an-edit"] = inTicks(spaced(50, func() { m.editByHand(b) }, once))
				}
				if made != nil {
					r.call(b, "erase_entities", rig.Args{"entity_ids": made})
				}
				report(b, figures)
			})
		}
	}
}

// editByHand raises the revision, which outdates all that the sidecar knows.
func (m *model) editByHand(b *testing.B) {
	m.Ruby(b, `Workshop.edit { Workshop.model.set_attribute("bench", "edit", rand) }; nil`)
}
