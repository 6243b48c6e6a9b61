package geom

import (
	"math"
	"slices"
)

// touching is the gap that rounding may leave between surfaces that meet.
const touching = 1e-6

// Distance returns the shortest distance between two meshes, and where on each it is. It is 0 if they
// touch or cross, or if a closed one holds the other. A mesh without faces counts as its vertices,
// and one without either is infinitely far.
func Distance(a, b Mesh) (d float64, onA, onB Vec) {
	n := nearest{d: math.Inf(1), enough: touching}
	n.meshes(a, b)
	if n.d <= touching {
		return 0, n.onA, n.onA
	}
	return n.d, n.onA, n.onB
}

// Within reports whether Distance is at most gap, and stops as soon as it knows.
func Within(a, b Mesh, gap float64) bool {
	gap += touching
	if a.Bounds().gap(b.Bounds()) > gap {
		return false
	}
	n := nearest{d: gap + touching, enough: gap}
	n.meshes(a, b)
	return n.d <= gap
}

// SelfTouch returns a place where two faces of m meet, away from the vertices that they share.
func (m Mesh) SelfTouch() (at Vec, found bool) {
	triangles, tree := m.triangleTree()
	n := nearest{d: math.Inf(1)}
	apart := tree.pairs(func(i, j int) bool {
		if triangles[i].face == triangles[j].face {
			return true
		}
		a, b := triangles[i].corners, triangles[j].corners
		if slices.Contains(a[:], b[0]) || slices.Contains(a[:], b[1]) || slices.Contains(a[:], b[2]) || toOneSide(a, b) || toOneSide(b, a) {
			return true
		}
		n.triangles(a, b)
		return n.d > touching
	})
	return n.onA, !apart
}

// toOneSide reports whether a is clear of b's plane.
func toOneSide(a, b [3]Vec) bool {
	normal := b[1].Sub(b[0]).Cross(b[2].Sub(b[0])).Unit()
	h0, h1, h2 := a[0].Sub(b[0]).Dot(normal), a[1].Sub(b[0]).Dot(normal), a[2].Sub(b[0]).Dot(normal)
	return min(h0, h1, h2) > touching || max(h0, h1, h2) < -touching
}

// nearest is the closest pair of points so far. The search ends once d is at most enough.
type nearest struct {
	d, enough float64
	onA, onB  Vec
	a, b      []triangle
}

func (n *nearest) offer(onA, onB Vec) {
	if d := onA.Dist(onB); d < n.d {
		n.d, n.onA, n.onB = d, onA, onB
	}
}

func (n *nearest) meshes(a, b Mesh) {
	var treeA, treeB *boxTree
	n.a, treeA = a.triangleTree()
	n.b, treeB = b.triangleTree()
	if treeA == nil || treeB == nil {
		return
	}
	n.descend(treeA, treeB, treeA.box.gap(treeB.box))
	if n.d > n.enough && treeA.box.Overlaps(treeB.box) {
		if p, held := a.holds(b); held {
			n.offer(p, p)
		} else if p, held := b.holds(a); held {
			n.offer(p, p)
		}
	}
}

// holds returns a point of other in m's material, given that their surfaces do not meet.
func (m Mesh) holds(other Mesh) (Vec, bool) {
	if !m.Closed() {
		return Vec{}, false
	}
	var probes []Vec
	shells, _ := other.shellFaces()
	for _, faces := range shells {
		probes = append(probes, other.Vertices[other.Faces[faces[0]].Loops[0][0]])
	}
	if len(shells) == 0 {
		probes = other.Vertices
	}
	for _, p := range probes {
		if m.Contains(p) {
			return p, true
		}
	}
	return Vec{}, false
}

type triangle struct {
	corners [3]Vec
	face    int
}

func (m Mesh) triangleTree() ([]triangle, *boxTree) {
	triangles := make([]triangle, 0, 2*len(m.Faces))
	for i, f := range m.Faces {
		for _, t := range m.Triangulate(f) {
			triangles = append(triangles, triangle{[3]Vec{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]}, i})
		}
	}
	if len(m.Faces) == 0 {
		for _, p := range m.Vertices {
			triangles = append(triangles, triangle{corners: [3]Vec{p, p, p}})
		}
	}
	boxes := make([]Box, len(triangles))
	for i := range triangles {
		boxes[i] = BoxOf(triangles[i].corners[:]...).Grow(touching)
	}
	return triangles, newBoxTree(boxes)
}

func (n *nearest) descend(a, b *boxTree, gap float64) {
	switch {
	case n.d <= n.enough || gap >= n.d:
	case a.low == nil && b.low == nil:
		n.triangles(n.a[a.item].corners, n.b[b.item].corners)
	default:
		a1, b1, a2, b2 := splitLarger(a, b)
		gap1, gap2 := a1.box.gap(b1.box), a2.box.gap(b2.box)
		if gap2 < gap1 {
			a1, b1, gap1, a2, b2, gap2 = a2, b2, gap2, a1, b1, gap1
		}
		n.descend(a1, b1, gap1)
		n.descend(a2, b2, gap2)
	}
}

func (n *nearest) triangles(a, b [3]Vec) {
	for i := range 3 {
		if p, onB, over := overTriangle(a[i], a[(i+1)%3], b); over {
			n.offer(p, onB)
		}
		if p, onA, over := overTriangle(b[i], b[(i+1)%3], a); over {
			n.offer(onA, p)
		}
		for j := range 3 {
			n.offer(NearestOnSegments(a[i], a[(i+1)%3], b[j], b[(j+1)%3]))
		}
	}
}

// overTriangle returns where the segment pierces t or else, if from lies over t, from and its foot.
func overTriangle(from, to Vec, t [3]Vec) (p, foot Vec, over bool) {
	normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Unit()
	inside := func(p Vec) bool {
		for i := range 3 {
			if t[(i+1)%3].Sub(t[i]).Cross(p.Sub(t[i])).Dot(normal) <= 0 {
				return false
			}
		}
		return true
	}
	h0, h1 := from.Sub(t[0]).Dot(normal), to.Sub(t[0]).Dot(normal)
	if h0*h1 < 0 {
		if p = from.Lerp(to, h0/(h0-h1)); inside(p) {
			return p, p, true
		}
	}
	return from, from.Sub(normal.Scale(h0)), inside(from)
}

// NearestOnSegment returns the point from a to b that is closest to p.
func NearestOnSegment(p, a, b Vec) Vec {
	d := b.Sub(a)
	if d == (Vec{}) {
		return a
	}
	return a.Lerp(b, max(0, min(1, p.Sub(a).Dot(d)/d.Dot(d))))
}

// NearestOnSegments returns the closest points of the segments from a to b and from c to d.
func NearestOnSegments(a, b, c, d Vec) (onAB, onCD Vec) {
	onAB = a
	if n := b.Sub(a).Cross(d.Sub(c)); n.Dot(n) > 0 {
		onAB = a.Lerp(b, max(0, min(1, c.Sub(a).Cross(d.Sub(c)).Dot(n)/n.Dot(n))))
	}
	onCD = NearestOnSegment(onAB, c, d)
	return NearestOnSegment(onCD, a, b), onCD
}
