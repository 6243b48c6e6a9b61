package bevel

import (
	"slices"

	"github.com/trysquare/trysquare/internal/geom"
)

// parallel is the sine under which two directions are one.
const parallel = 1e-6

// solid is a closed mesh that can be walked from side to side.
type solid struct {
	mesh  geom.Mesh
	faces []face
	sides []*side
}

type face struct {
	normal geom.Vec
	area   float64
	look   geom.Look
	loops  [][]*side
}

// side is an edge in one direction. Seen from outside, its face lies to its left.
type side struct {
	from, direction  geom.Vec
	face             *face
	twin, prev, next *side
	soft             bool

	// rails cross a picked edge from this side's face to its twin's, and end says where they stop at from.
	rails []rail
	end   []stop
	// tip is where an edge that is not picked now starts.
	tip geom.Vec
	// corner holds any further points of the face, between the edge before and this one.
	corner []geom.Vec
	// mitred is whether every rail meets its fellow of prev; smooth is whether end is drawn soft.
	mitred, smooth bool
}

func newSolid(m geom.Mesh) (*solid, error) {
	if err := geom.CheckSolid("the part", m); err != nil {
		return nil, err
	}
	m, _ = m.Outward()
	m = withoutSeams(m)
	s := &solid{mesh: m, faces: make([]face, len(m.Faces))}
	waiting := map[geom.Edge]*side{}
	for i, f := range m.Faces {
		area := m.AreaVector(f)
		s.faces[i] = face{normal: area.Unit(), area: area.Len(), look: f.Look}
		for _, loop := range f.Loops {
			ring := make([]*side, len(loop))
			for k, from := range loop {
				to := loop[(k+1)%len(loop)]
				p, edge := m.Vertices[from], geom.EdgeOf(from, to)
				ring[k] = &side{from: p, tip: p, direction: m.Vertices[to].Sub(p).Unit(), face: &s.faces[i], soft: m.Soft[edge]}
				if twin := waiting[edge]; twin != nil {
					twin.twin, ring[k].twin = ring[k], twin
				}
				waiting[edge] = ring[k]
			}
			for k, here := range ring {
				here.next = ring[(k+1)%len(ring)]
				here.next.prev = here
			}
			s.faces[i].loops, s.sides = append(s.faces[i].loops, ring), append(s.sides, ring...)
		}
	}
	for _, here := range s.sides {
		if here.twin == nil || here.twin.from != here.next.from {
			return nil, geom.Refuse(geom.NotSolid, "the part has no clear inside and outside; redraw the faces here").Near(here.from)
		}
	}
	return s, nil
}

// fan returns the sides that leave s's start, counter-clockwise from s. Each one's face lies between it and the next.
func (s *side) fan() []*side {
	fan := []*side{s}
	for spoke := s.prev.twin; spoke != s; spoke = spoke.prev.twin {
		fan = append(fan, spoke)
	}
	return fan
}

// bend is the sine of the turn across the edge: positive on an outside edge, negative on an inside one.
func (s *side) bend() float64 { return s.face.normal.Cross(s.twin.face.normal).Dot(s.direction) }

func (s *side) convex() bool { return s.bend() > 0 }

// sharp is whether the edge shows as a corner, and so can be picked.
func (s *side) sharp() bool { return !s.soft && (s.bend() > 100*parallel || s.bend() < -100*parallel) }

func (s *side) isPicked() bool { return s.rails != nil }

// withoutSeams merges like faces that lie in one plane, and drops vertices in the middle of straight
// edges, so that a bevel need not mind how the part was drawn.
func withoutSeams(m geom.Mesh) geom.Mesh {
	normals, level := make([]geom.Vec, len(m.Faces)), make([][]int, len(m.Faces))
	for i, f := range m.Faces {
		normals[i] = m.Normal(f)
	}
	for _, uses := range m.Edges() {
		if a, b := uses[0].Face, uses[1].Face; m.Faces[a].Look == m.Faces[b].Look && normals[a].Dist(normals[b]) < parallel {
			level[a], level[b] = append(level[a], b), append(level[b], a)
		}
	}
	var faces []geom.Face
	seen := make([]bool, len(m.Faces))
	for i, f := range m.Faces {
		if seen[i] {
			continue
		}
		seen[i] = true
		whole := geom.Face{Look: f.Look}
		for queue := []int{i}; len(queue) > 0; queue = queue[1:] {
			whole.Loops = append(whole.Loops, m.Faces[queue[0]].Loops...)
			for _, j := range level[queue[0]] {
				if !seen[j] {
					seen[j], queue = true, append(queue, j)
				}
			}
		}
		faces = append(faces, outline(m, whole, normals[i]))
	}
	return withoutMidpoints(geom.Mesh{Vertices: m.Vertices, Faces: faces, Soft: m.Soft})
}

// outline returns f without the sides that it runs along both ways, its widest loop about normal first.
func outline(m geom.Mesh, f geom.Face, normal geom.Vec) geom.Face {
	has, cancels := map[[2]int]bool{}, false
	for from, to := range f.Sides {
		has[[2]int{from, to}] = true
		cancels = cancels || has[[2]int{to, from}]
	}
	if !cancels {
		return f
	}
	onward := map[int][]int{}
	for from, to := range f.Sides {
		if !has[[2]int{to, from}] {
			onward[from] = append(onward[from], to)
		}
	}
	traced := geom.Face{Look: f.Look}
	for start := range f.Sides {
		var loop []int
		for v := start; len(onward[v]) > 0 && (v != start || loop == nil); {
			loop = append(loop, v)
			v, onward[v] = onward[v][0], onward[v][1:]
		}
		if loop != nil {
			traced.Loops = append(traced.Loops, loop)
		}
	}
	for i := range traced.Loops {
		if loopArea(m, traced.Loops[i], normal) > loopArea(m, traced.Loops[0], normal) {
			traced.Loops[0], traced.Loops[i] = traced.Loops[i], traced.Loops[0]
		}
	}
	return traced
}

func loopArea(m geom.Mesh, loop []int, normal geom.Vec) float64 {
	return m.AreaVector(geom.Face{Loops: [][]int{loop}}).Dot(normal)
}

func withoutMidpoints(m geom.Mesh) geom.Mesh {
	neighbours := make([][]int, len(m.Vertices))
	for _, f := range m.Faces {
		for from, to := range f.Sides {
			neighbours[from] = append(neighbours[from], to)
		}
	}
	midpoint := func(v int) bool {
		n, p := neighbours[v], m.Vertices[v]
		return len(n) == 2 && m.Vertices[n[0]].Sub(p).Unit().Dist(p.Sub(m.Vertices[n[1]]).Unit()) < 100*parallel
	}
	plain := geom.Mesh{Vertices: m.Vertices, Soft: map[geom.Edge]bool{}}
	for _, f := range m.Faces {
		kept := geom.Face{Look: f.Look}
		for _, loop := range f.Loops {
			corners := slices.DeleteFunc(slices.Clone(loop), midpoint)
			passed := 0
			for k, v := range loop {
				if midpoint(v) {
					continue
				}
				if passed++; m.Soft[geom.EdgeOf(v, loop[(k+1)%len(loop)])] {
					plain.Soft[geom.EdgeOf(v, corners[passed%len(corners)])] = true
				}
			}
			kept.Loops = append(kept.Loops, corners)
		}
		plain.Faces = append(plain.Faces, kept)
	}
	return plain
}
