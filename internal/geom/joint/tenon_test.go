package joint_test

import (
	"math"
	"testing"

	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/boolean"
	"github.com/trysquare/trysquare/internal/geom/joint"
	"github.com/trysquare/trysquare/internal/geom/shape"
)

func tenon(t joint.Tenon) cutter { return with(joint.MortiseTenon, t) }

// apron ends at x, and the leg's face is at 0.
func apron(x float64) joint.Board { return plank(-400, 12, 610, x, 33, 700) }

func leg() joint.Board { return plank(0, 0, 0, 45, 45, 700) }

func TestMortiseTenon(t *testing.T) {
	const section, stock = 69 * 7.0, 90 * 21.0
	sized := joint.Tenon{Width: 50, Thickness: 8, Depth: 25}
	loose := sized
	loose.Clearance = 0.2
	grooved := solid(must(boolean.Difference(leg().Mesh, plank(-1, 19.5, -1, 8, 25.5, 701).Mesh)))
	splayed := moved(plank(0, 0, 0, 45, 45, 800), geom.Rotation(geom.Y, 8).About(geom.Vec{0, 0, 655}))
	round := solid(must(shape.Cylinder(25, 800, 24)).Transformed(geom.Translation(geom.Vec{25, 22.5, 0})))
	everywhere(t, map[string]example{
		"butted":     {leg(), apron(0), tenon(joint.Tenon{}), []float64{-section * 30, section * 30}, true},
		"hair's gap": {leg(), apron(-0.01), tenon(sized), []float64{-10000, 10004}, false},
		"run in":     {leg(), apron(20), tenon(joint.Tenon{}), []float64{-section * 20, (section - stock) * 20}, true},
		"through":    {leg(), apron(45), tenon(joint.Tenon{}), []float64{-section * 45, (section - stock) * 45}, true},
		"proud":      {leg(), apron(50), tenon(joint.Tenon{}), []float64{-section * 45, (section - stock) * 50}, false},
		"sized":      {leg(), apron(0), tenon(sized), []float64{-10000, 10000}, true},
		"clearance":  {leg(), apron(0), tenon(loose), []float64{-50.4 * 8.4 * 25.2, 10000}, false},
		"bare-faced": {leg(), plank(-400, 12, 500, 0, 33, 590), tenon(joint.Tenon{Width: 90}), []float64{-90 * 7 * 30, 90 * 7 * 30}, true},
		"overhang":   {leg(), plank(-400, 12, 615, 20, 33, 705), tenon(joint.Tenon{}), []float64{-section * 20, (section - 85*21) * 20}, true},
		"grooved":    {grooved, apron(0), tenon(sized), []float64{-10000 + 50*6*8, 10000}, false},
		"shelf":      {plank(0, -50, 0, 18, 450, 900), plank(-300, 0, 100, 0, 400, 118), tenon(joint.Tenon{}), []float64{-382 * 6 * 12, 382 * 6 * 12}, true},
		"splayed":    {splayed, apron(25), tenon(joint.Tenon{}), nil, true},
		"round":      {round, apron(25), tenon(joint.Tenon{}), nil, true},
	})
}

func TestTenonSizesAndOffset(t *testing.T) {
	for _, flip := range []geom.Transform{geom.Identity, geom.Rotation(geom.X, 180)} {
		rail := apron(0)
		rail.Axes = flip
		pair, used, err := joint.MortiseTenon(leg(), rail, joint.Tenon{Width: 50, Offset: -10})
		if want := (joint.Tenon{Width: 50, Thickness: 7, Depth: 30, Offset: -10}); err != nil || used != want {
			t.Fatalf("used %+v (%v), want %+v", used, err, want)
		}
		got := must(boolean.Intersection(pair[1], leg().Mesh)).Bounds()
		equal(t, "the tenon's misplacement", got.Min.Dist(geom.Vec{0, 19, 620})+got.Max.Dist(geom.Vec{30, 26, 670}), 0)
	}
}

func TestSquareRailsMortiseRunsWithTheGrain(t *testing.T) {
	pair := fitted(t, tenon(joint.Tenon{}), leg(), plank(-300, 7.5, 200, 0, 37.5, 230))
	equal(t, "the tenon's error in size", must(boolean.Intersection(pair[1], leg().Mesh)).Bounds().Size().Dist(geom.Vec{30, 10, 20}), 0)
}

func TestTenonRefusals(t *testing.T) {
	plain := tenon(joint.Tenon{})
	refused(t, plain, apron(0), leg(), "swapped")
	refused(t, plain, leg(), apron(400), "lap joint")
	refused(t, plain, leg(), plank(-400, -8, 610, 0, 13, 700), "break out of the side")
	refused(t, tenon(joint.Tenon{Width: 90}), leg(), apron(0), "break out of the side")
	refused(t, tenon(joint.Tenon{Width: 91}), leg(), apron(0), "larger than")
	refused(t, tenon(joint.Tenon{Offset: 20}), leg(), apron(0), "past its edge")
	refused(t, tenon(joint.Tenon{Offset: math.NaN()}), leg(), apron(0), "past its edge")
	refused(t, tenon(joint.Tenon{Depth: 44.9, Clearance: 0.2}), leg(), apron(0), "far side")
	refused(t, tenon(joint.Tenon{Depth: -1}), leg(), apron(0), "depth")
	pair := fitted(t, plain, leg(), apron(0))
	refused(t, plain, solid(pair[0]), solid(pair[1]), "already")
	refused(t, tenon(joint.Tenon{Depth: 30}), solid(pair[0]), plank(12, -400, 610, 33, 0, 700), "earlier mortise")
}

func TestTableWithEightMortises(t *testing.T) {
	for _, place := range []geom.Transform{geom.Identity, placements[len(placements)-1]} {
		var legs, aprons [4]joint.Board
		for i := range 4 {
			turn := place.Mul(geom.Rotation(geom.Z, 90*float64(i)))
			legs[i], aprons[i] = moved(plank(300, 300, 0, 345, 345, 700), turn), moved(plank(-300, 312, 610, 300, 333, 700), turn)
		}
		for i := range 8 {
			l, a := &legs[(i/2+i%2)%4], &aprons[i/2]
			pair := fitted(t, tenon(joint.Tenon{}), *l, *a)
			l.Mesh, a.Mesh = pair[0], pair[1]
		}
		for _, l := range legs {
			// The first mortise goes 30 deep, and the second stops 1 short of the first, which starts 19 in.
			equal(t, "a leg's mortises", 45*45*700-l.Mesh.Volume(), 69*7*(30+18))
		}
		apart(t, 4*(45*45*700+600*21*90), append(legs[:], aprons[:]...))
	}
}

// apart fails the test if any two boards overlap, or together they hold other than the given wood.
func apart(t *testing.T, wood float64, boards []joint.Board) {
	t.Helper()
	sum := 0.0
	for i, a := range boards {
		sum += a.Mesh.Volume()
		for k, b := range boards[:i] {
			if shared := must(boolean.Overlap(a.Mesh, b.Mesh)); shared > 1e-3 {
				t.Errorf("boards %d and %d share %g", k, i, shared)
			}
		}
	}
	equal(t, "all the wood", sum, wood)
}
