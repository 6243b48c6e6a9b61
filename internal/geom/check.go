package geom

import "math"

// Warped returns the faces whose vertices do not fit between two planes Tolerance apart.
func (m Mesh) Warped() (faces []int) {
	for i, f := range m.Faces {
		if m.Warp(f) > Tolerance {
			faces = append(faces, i)
		}
	}
	return faces
}

// Warp returns how far f's vertices spread along its normal.
func (m Mesh) Warp(f Face) float64 {
	n, corner := m.Normal(f), m.Vertices[f.Loops[0][0]]
	low, high := 0.0, 0.0
	for v := range f.Sides {
		d := m.Vertices[v].Sub(corner).Dot(n)
		low, high = min(low, d), max(high, d)
	}
	return high - low
}

// Check refuses what SketchUp could not hold: vertices closer than Tolerance, and faces that are
// warped, have no area or cross themselves.
func (m Mesh) Check() error {
	for _, p := range m.Vertices {
		if !p.Finite() {
			return Refuse(Invalid, "a coordinate is not a finite number")
		}
	}
	for v, first := range Welded(m.Vertices) {
		if first != v {
			return Refuse(TooSmall, "two corners are closer than SketchUp can tell apart; make the detail larger or use fewer segments").Near(m.Vertices[v])
		}
	}
	for _, f := range m.Faces {
		if err := m.checkFace(f); err != nil {
			return err
		}
	}
	return nil
}

func (m Mesh) checkFace(f Face) error {
	for _, loop := range f.Loops {
		if len(loop) < 3 {
			return Refuse(Invalid, "a face has fewer than three corners")
		}
	}
	corner, longest := m.Vertices[f.Loops[0][0]], 0.0
	for from, to := range f.Sides {
		if from == to {
			return Refuse(TooSmall, "an edge has no length; remove the repeated corner").Near(m.Vertices[from])
		}
		longest = max(longest, m.Vertices[from].Dist(m.Vertices[to]))
	}
	if m.Warp(f) > Tolerance {
		return Refuse(Invalid, "a face is not flat; put its corners in one plane").Near(corner)
	}
	if at, found := m.Crossing(f); found {
		return Refuse(Invalid, "a face crosses itself; list its corners in order round it").Near(at)
	}
	if m.AreaVector(f).Len() < longest*1e-6 {
		return Refuse(Invalid, "a face has no area, as its corners are in line").Near(corner)
	}
	return nil
}

// Finite reports whether no coordinate is infinite or NaN.
func (a Vec) Finite() bool { return a.Scale(0) == Vec{} }

// Welded gives, for each point, the index of an earlier point that SketchUp would take it for,
// or else its own index.
func Welded(points []Vec) []int {
	const (
		cell = 32 * Tolerance
		// A size of exactly Tolerance must survive rounding.
		reach = Tolerance * (1 - 1e-6)
	)
	// The shift keeps round numbers away from the cells' borders.
	cellOf := func(p Vec, margin float64) (c [3]int64) {
		for i := range c {
			c[i] = int64(max(-1e15, min(1e15, math.Floor((p[i]+margin)/cell+0.37))))
		}
		return c
	}
	first, earlier := make([]int, len(points)), make([]int, len(points))
	latest := make(map[[3]int64]int, len(points)) // indices count from 1, and 0 ends a chain
	for i, p := range points {
		first[i] = i
		low, high := cellOf(p, -Tolerance), cellOf(p, Tolerance)
		for x := range high[0] - low[0] + 1 {
			for y := range high[1] - low[1] + 1 {
				for z := range high[2] - low[2] + 1 {
					for j := latest[[3]int64{low[0] + x, low[1] + y, low[2] + z}]; j > 0; j = earlier[j-1] {
						if p.Dist(points[j-1]) < reach {
							first[i] = min(first[i], j-1)
						}
					}
				}
			}
		}
		if first[i] == i {
			home := cellOf(p, 0)
			earlier[i], latest[home] = latest[home], i+1
		}
	}
	return first
}
