package geom

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func flatFace(loops ...[]Vec) Mesh {
	m := Mesh{Faces: []Face{{}}}
	for _, loop := range loops {
		var indices []int
		for _, p := range loop {
			i := slices.Index(m.Vertices, p)
			if i < 0 {
				i, m.Vertices = len(m.Vertices), append(m.Vertices, p)
			}
			indices = append(indices, i)
		}
		m.Faces[0].Loops = append(m.Faces[0].Loops, indices)
	}
	return m
}

func anyPose(r *rand.Rand) Transform {
	v := func() Vec { return Vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()} }
	return Translation(v().Scale(1e4)).Mul(Rotation(v(), 360*r.Float64()))
}

func wantCovered(t *testing.T, m Mesh, area float64) {
	t.Helper()
	f := m.Faces[0]
	if err := m.Check(); err != nil {
		t.Fatal(err, m)
	}
	sides, sum := map[[2]int]int{}, 0.0
	for from, to := range f.Sides {
		sides[[2]int{to, from}]++
	}
	for _, tri := range m.Triangulate(f) {
		one := Face{Loops: [][]int{tri[:]}}
		a := m.AreaVector(one).Dot(m.Normal(f))
		if a < 1e-5 {
			t.Fatalf("triangle %v has area %g in %v", tri, a, m)
		}
		sum += a
		for from, to := range one.Sides {
			sides[[2]int{from, to}]++
		}
	}
	for s, n := range sides {
		if n != 1 || sides[[2]int{s[1], s[0]}] != 1 {
			t.Fatalf("side %v is not matched in %v", s, m)
		}
	}
	if math.Abs(sum-area) > 1e-7*area {
		t.Fatalf("area %v, want %v", sum, area)
	}
}

// Square holes on a grid line up with each other, touch at corners, and face sides cut at every step.
func TestTriangulateGridsOfHolesAtAnyAngle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		n := 2 + r.IntN(9)
		size := float64(n)
		var outer []Vec
		for side := range 4 {
			for i := range n {
				outer = append(outer, Rotation(Z, float64(90*side)).About(Vec{size / 2, size / 2}).Point(Vec{float64(i)}))
			}
		}
		loops := [][]Vec{outer}
		for x := 1.0; x < size-1; x++ {
			for y := 1.0; y < size-1; y++ {
				if int(x+y)%2 == 0 && r.IntN(2) == 0 {
					loops = append(loops, []Vec{{x, y}, {x, y + 1}, {x + 1, y + 1}, {x + 1, y}})
				}
			}
		}
		m, area := flatFace(loops...), size*size-float64(len(loops)-1)
		wantCovered(t, m, area)
		wantCovered(t, m.Transformed(anyPose(r)), area)
	}
}

// Random loops on a small grid are judged by comparing every pair of sides.
func TestCrossingAgreesWithEveryPair(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	simple := 0
	for range 20000 {
		var loop []Vec
		for _, cell := range r.Perm(25)[:4+r.IntN(5)] {
			loop = append(loop, Vec{float64(cell % 5), float64(cell / 5)})
		}
		n, want := len(loop), false
		for i := range n {
			for j := i + 2; j < n && j-i < n-1; j++ {
				p, q := NearestOnSegments(loop[i], loop[i+1], loop[j], loop[(j+1)%n])
				want = want || p.Dist(q) < 1e-9
			}
		}
		m := flatFace(loop)
		if _, got := m.Crossing(m.Faces[0]); got != want {
			t.Fatalf("crossing is %v for %v", got, loop)
		}
		if !want {
			simple++
			wantCovered(t, m, m.Area())
		}
	}
	if simple < 1000 {
		t.Fatalf("only %d simple loops", simple)
	}
}

func BenchmarkTriangulateHundredHoles(b *testing.B) {
	loops := [][]Vec{{{0, 0}, {110, 0}, {110, 110}, {0, 110}}}
	for i := range 100 {
		var hole []Vec
		for k := range 24 {
			sin, cos := SinCos(float64(-15 * k))
			hole = append(hole, Vec{float64(10+i%10*10) + 3*cos, float64(10+i/10*10) + 3*sin})
		}
		loops = append(loops, hole)
	}
	m := flatFace(loops...)
	for b.Loop() {
		m.Triangulate(m.Faces[0])
	}
}
