package tools

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/trysquare/trysquare/tests/rig"
)

func TestARoofClosesWallsHoweverTheyAreButted(t *testing.T) {
	// Each wall is x, y, width, depth and the height of its base.
	layouts := map[string][][5]float64{
		"eaves through":  {{0, 0, 6000, 300}, {0, 3700, 6000, 300}, {0, 300, 300, 3400}, {5700, 300, 300, 3400}},
		"gables through": {{300, 0, 5400, 300}, {300, 3700, 5400, 300}, {0, 0, 300, 4000}, {5700, 0, 300, 4000}},
		"pinwheel":       {{0, 0, 5700, 300}, {300, 3700, 5700, 300}, {0, 300, 300, 3700}, {5700, 0, 300, 3700}},
		"overlapping":    {{0, 0, 6000, 300}, {0, 3700, 6000, 300}, {0, 0, 300, 4000}, {5700, 0, 300, 4000}},
		"in pieces": {{0, 0, 300, 300}, {300, 0, 5700, 300}, {0, 3700, 6000, 300}, {0, 300, 300, 200}, {0, 500, 300, 900, 2300}, {0, 1400, 300, 2300},
			{5700, 300, 300, 3400}},
	}
	slope := math.Tan(math.Pi / 6)
	volumes := map[string]float64{
		// Two triangles, and the two wedges between them.
		"gable": slope * (2*300*4000*2000/2 + 2*5400*300*300/2),
		// The mean height is that of the middle.
		"shed": slope * 2000 * (6000*4000 - 5400*3400),
	}
	host, client := rig.StartWorkshop(t, rig.Options{})
	for layout, walls := range layouts {
		for _, degrees := range []float64{0, 37} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			outline := func(x, y, width, depth float64) string {
				var points []string
				for _, p := range [][2]float64{{x, y}, {x + width, y}, {x + width, y + depth}, {x, y + depth}} {
					points = append(points, fmt.Sprintf("[%v, %v]", p[0]*cos-p[1]*sin, p[0]*sin+p[1]*cos))
				}
				return "[" + strings.Join(points, ", ") + "]"
			}
			startAfresh(t, host, client)
			for _, w := range walls {
				client.Call(t, "add_extrusion", fmt.Sprintf(`{"name": "Wall", "origin": [0, 0, %v], "height": %v, "profile": %s}`,
					w[4], 2500-w[4], outline(w[0], w[1], w[2], w[3])))
			}
			for form, want := range volumes {
				roof := `{"type": "` + form + `", "footprint": ` + outline(0, 0, 6000, 4000) + `}`
				what := fmt.Sprintf("a %s on walls %s, turned by %v", form, layout, degrees)
				made := client.Call(t, "add_roof", roof)
				got := host.Ruby(t, `Workshop.model.entities.grep(Sketchup::Group).select { |g| g.name == "Gable walls" }.sum(&:volume) * 25.4**3`).Num()
				if math.Abs(got-want) > 1e-6*want || strings.Contains(made.String(), "warnings") {
					t.Errorf("%s: the gables hold %v, want %v, in %s", what, got, want, made)
				}
				if again := client.Call(t, "add_roof", roof); strings.Contains(again.String(), `"gables"`) {
					t.Errorf("%s is closed twice: %s", what, again)
				}
				client.Call(t, "undo", nil)
				client.Call(t, "undo", nil)
			}
		}
	}
}

func TestARoofClosesTheCornersBesideTheUsersOwnGables(t *testing.T) {
	host, client := rig.StartWorkshop(t, rig.Options{})
	for _, y := range []string{"0", "3700"} {
		client.Call(t, "add_box", `{"name": "Wall", "width": 6000, "depth": 300, "height": 2500, "origin": [0, `+y+`, 0]}`)
	}
	const roof = `{"footprint": ` + roomPlan + `, "pitch_degrees": 45}`
	if open := client.Call(t, "add_roof", roof); strings.Contains(open.String(), "gables") {
		t.Errorf("a building with open ends got %s", open)
	}
	client.Call(t, "undo", nil)
	client.Call(t, "add_extrusion", `{"name": "End wall", "plane": "yz", "height": 300,
		"profile": [[300, 0], [3700, 0], [3700, 2800], [2000, 4500], [300, 2800]]}`)
	made := client.Call(t, "add_roof", roof)
	for _, path := range []string{"gables.0.id", "gables.1.id"} {
		holdsVolume(t, host, made.Str(path), 6000*300*300/2)
	}
}

func TestAWallSaysWhatDoubtfulThingCutItShort(t *testing.T) {
	host, client := rig.StartWorkshop(t, rig.Options{})
	for _, c := range []struct {
		name, tag, group     string
		x                    int
		width, depth, height int
		length               float64
		warned               bool
	}{
		{"Bookcase", "A", "", 2900, 250, 900, 2000, 3000, false},
		{"Billy", "A", "", 2900, 250, 900, 2000, 3000, false},
		{"tall_bookcase 2", "Walls", "", 2900, 300, 2400, 2500, 3000, false},
		{"Billy", "Furniture", "", 2900, 200, 2400, 2000, 3000, false},
		{"Wall cabinet", "A", "", 2900, 200, 2400, 2000, 3000, false},
		{"Living room shelves", "A", "", 2900, 200, 2400, 2000, 3000, false},
		{"Wardrobe room", "A", "", 2900, 200, 2400, 2500, 2900, false},
		{"Side", "A", "Oak wardrobe", 2950, 60, 900, 2500, 3000, false},
		{"Billy", "A", "", 2900, 200, 2400, 2000, 2900, true},
		{"Billy", "A", "", 2900, 400, 2400, 2500, 2900, true},
		{"Billy", "A", "", 3000, 200, 2400, 2000, 3000, false},
		{"Wall behind the bookcase", "A", "", 2900, 200, 4000, 2500, 2900, false},
		{"Low wall", "Furniture", "", 2900, 250, 900, 2500, 2900, false},
		{"East", "A", "Walls", 2900, 200, 2400, 2000, 2900, false},
	} {
		startAfresh(t, host, client)
		id := client.Call(t, "add_box", fmt.Sprintf(`{"name": %q, "tag": %q, "origin": [%d, 1000, 0], "width": %d, "depth": %d, "height": %d}`,
			c.name, c.tag, c.x, c.width, c.depth, c.height)).Str("entity.id")
		if c.group != "" {
			client.Call(t, "group_entities", fmt.Sprintf(`{"entity_ids": [%q], "name": %q}`, id, c.group))
		}
		made := client.Call(t, "add_walls", `{"path": [[0, 1500], [3000, 1500]], "thickness": 100}`)
		rig.Near(t, fmt.Sprint("the wall by ", c), made.Corners("entity"), 0, 1450, 0, c.length, 1550, 2500)
		if warned := strings.Contains(made.String(), `cut short to fit \"`+c.name); warned != c.warned {
			t.Errorf("by %v: %s", c, made)
		}
	}
}
