package bevel

import (
	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/shape"
)

// patch is a new face. soft is whether all of its edges are.
type patch struct {
	points []geom.Vec
	look   geom.Look
	soft   bool
}

// look is that of the larger of the edge's faces, which is the one that shows.
func (s *side) look() geom.Look {
	if s.twin.face.area > s.face.area {
		return s.twin.face.look
	}
	return s.face.look
}

// cap closes a vertex all of whose edges are picked. Each face keeps the corner where its two rails meet.
func (w *work) cap(fan []*side) {
	tips := make([]geom.Vec, len(fan))
	for i, s := range fan {
		tips[i], _ = s.firstRail().meet(s.prev.twin.lastRail())
	}
	for i, s := range fan {
		s.endBetween(tips[i], tips[(i+len(fan)-1)%len(fan)])
		s.smooth = w.round
	}
	if w.segments > 1 {
		w.dome(fan)
		return
	}
	var middle geom.Vec
	loop := make([]int, len(tips))
	for i, tip := range tips {
		middle, loop[i] = middle.Lerp(tip, 1/float64(i+1)), i
	}
	if (geom.Mesh{Vertices: tips}).Warp(geom.Face{Loops: [][]int{loop}}) < flatEnough {
		w.patches = append(w.patches, patch{tips, fan[0].look(), w.round})
		return
	}
	for i, tip := range tips {
		w.patches = append(w.patches, patch{[]geom.Vec{tip, tips[(i+1)%len(tips)], middle}, fan[0].look(), w.round})
	}
}

// ball is a place of a fillet's rolling ball, and the direction in which it touches the surface.
type ball struct{ centre, normal geom.Vec }

func (b ball) towards(o ball, t float64) ball {
	return ball{b.centre.Lerp(o.centre, t), slerp(b.normal, o.normal, t)}
}

// dome fills a corner in rings of triangles. They lie on a sphere where the fillets' axes meet in a
// point, as three always do, and on a blend of spheres elsewhere.
func (w *work) dome(fan []*side) {
	radius := w.radius(fan[0])
	point := func(b ball) geom.Vec { return b.centre.Add(b.normal.Scale(radius)) }
	rims := make([][2]ball, len(fan))
	var summit ball
	for i, s := range fan {
		for end, k := range [2]int{w.segments, 0} {
			rims[i][end] = ball{s.end[k].at.Sub(s.rails[k].normal.Scale(radius)), s.rails[k].normal}
		}
		summit = ball{summit.centre.Lerp(rims[i][0].centre, 1/float64(i+1)), summit.normal.Add(s.face.normal)}
	}
	summit.normal = summit.normal.Unit()
	rings := (w.segments + 1) / 2
	for i, s := range fan {
		outer := reversed(s.endPoints())
		for ring := 1; ring <= rings && len(w.patches) <= shape.MaxFaces; ring++ {
			steps := max(0, w.segments-2*ring)
			inner := make([]geom.Vec, steps+1)
			for k := range inner {
				onRim := rims[i][0].towards(rims[i][1], float64(k)/float64(max(steps, 1)))
				inner[k] = point(onRim.towards(summit, float64(ring)/float64(rings)))
			}
			w.lace(outer, inner, fan[0].look())
			outer = inner
		}
	}
}

// lace fills the band between two rows of points, inner lying to the left of outer, with triangles.
func (w *work) lace(outer, inner []geom.Vec, look geom.Look) {
	for len(outer) > 1 || len(inner) > 1 {
		triangle := []geom.Vec{inner[0], outer[0], {}}
		if len(inner) == 1 || len(outer) > 1 && outer[1].Dist(inner[0]) < inner[1].Dist(outer[0]) {
			triangle[2], outer = outer[1], outer[1:]
		} else {
			triangle[2], inner = inner[1], inner[1:]
		}
		w.patches = append(w.patches, patch{triangle, look, true})
	}
}

// torus closes a vertex of three edges, one of which bends the other way: the ball of the other two
// rolls round that one's fillet.
func (w *work) torus(fan []*side) {
	for fan[1].convex() != fan[2].convex() {
		fan = fan[1].fan()
	}
	odd, before, after, n := fan[0], fan[1], fan[2], w.segments
	radius, lid := w.radius(before), before.face.normal
	arcs := make([][]geom.Vec, n+1)
	for i, r := range odd.rails {
		path := line{odd.from.Add(r.offset).Sub(r.normal.Scale(radius)), odd.direction}
		centre := path.pierce(odd.from.Sub(lid.Scale(radius)), lid)
		for k := range n + 1 {
			arcs[i] = append(arcs[i], centre.Add(slerp(r.normal, lid, float64(k)/float64(n)).Scale(radius)))
		}
	}
	odd.endAt(func(i int, _ line) geom.Vec { return arcs[i][0] })
	before.endAt(func(k int, _ line) geom.Vec { return arcs[0][n-k] })
	after.endAt(func(k int, _ line) geom.Vec { return arcs[n][k] })
	for i := n; i > 0; i-- {
		before.corner = append(before.corner, arcs[i][n])
		for k := range n {
			w.patches = append(w.patches, patch{[]geom.Vec{arcs[i][k], arcs[i-1][k], arcs[i-1][k+1], arcs[i][k+1]}, before.look(), true})
		}
	}
}

// runOut stops each bevel short of a vertex and tapers it to that point, as a carver's stop does.
// It serves where no neater corner exists.
func (w *work) runOut(fan []*side) {
	for _, s := range fan {
		s.corner = []geom.Vec{s.from}
		if !s.isPicked() {
			continue
		}
		setback := s.rails[0].offset.Len()
		leftOf, rightOf := s.prev.twin, s.twin.next
		if s.direction.Cross(leftOf.direction).Dot(s.face.normal) > parallel {
			setback = max(setback, s.clearOf(s.firstRail(), leftOf, leftOf.lastRail))
		}
		if rightOf.direction.Cross(s.direction).Dot(rightOf.face.normal) > parallel {
			setback = max(setback, s.clearOf(s.lastRail(), rightOf, rightOf.firstRail))
		}
		// Twice as far, so that the taper leaves a piece of each face beside it.
		s.endAt(func(_ int, rail line) geom.Vec { return rail.at(2 * setback) })
		points := s.endPoints()
		for k := range w.segments {
			w.patches = append(w.patches, patch{[]geom.Vec{points[k+1], points[k], s.from}, s.look(), w.round})
		}
	}
}

// clearOf is how far along s its rail passes a neighbouring edge, or that edge's own rail.
func (s *side) clearOf(rail line, neighbour *side, itsRail func() line) float64 {
	limit := neighbour.line()
	if neighbour.isPicked() {
		limit = itsRail()
	}
	at, _ := rail.meet(limit)
	return s.along(at)
}
