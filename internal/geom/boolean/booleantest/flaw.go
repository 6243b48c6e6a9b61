package booleantest

import (
	"errors"
	"fmt"
	"math"

	"github.com/trysquare/trysquare/internal/geom"
)

// Flaw returns a way in which a mesh is not the solid that a SketchUp user would have drawn, or nil.
func Flaw(m geom.Mesh) error {
	var refusal *geom.Refusal
	if errors.As(m.Check(), &refusal) {
		return fmt.Errorf("%w %v", refusal, refusal.At)
	}
	for _, check := range []func(geom.Mesh) error{loopFlaw, edgeFlaw, cornerFlaw} {
		if err := check(m); err != nil {
			return err
		}
	}
	return nil
}

func loopFlaw(m geom.Mesh) error {
	for _, f := range m.Faces {
		if warp := m.Warp(f); warp > geom.Tolerance/2 {
			return fmt.Errorf("the face at %v is warped by %g", m.Vertices[f.Loops[0][0]], warp)
		}
		for _, loop := range f.Loops {
			seen := map[int]bool{}
			for _, v := range loop {
				if seen[v] {
					return fmt.Errorf("a loop comes twice to %v", m.Vertices[v])
				}
				seen[v] = true
			}
		}
	}
	return nil
}

func edgeFlaw(m geom.Mesh) error {
	sides := map[[2]int]geom.Face{}
	for _, f := range m.Faces {
		for from, to := range f.Sides {
			if _, taken := sides[[2]int{from, to}]; taken {
				return fmt.Errorf("two faces run the same way from %v", m.Vertices[from])
			}
			sides[[2]int{from, to}] = f
		}
	}
	for s, f := range sides {
		other, closed := sides[[2]int{s[1], s[0]}]
		if !closed {
			return fmt.Errorf("open at %v", m.Vertices[s[0]])
		}
		if s[0] < s[1] && f.Look == other.Look && m.Normal(f).Cross(m.Normal(other)).Len() < 1e-7 {
			return fmt.Errorf("two faces in one plane meet at %v", m.Vertices[s[0]])
		}
	}
	return nil
}

// cornerFlaw finds stray vertices, vertices that only interrupt an edge, and T-junctions.
func cornerFlaw(m geom.Mesh) error {
	const inLine = 1e-5
	neighbours := make([][]int, len(m.Vertices))
	var edges []geom.Edge
	var boxes []geom.Box
	for _, p := range m.Vertices {
		boxes = append(boxes, geom.BoxOf(p))
	}
	for e := range m.Edges() {
		neighbours[e[0]], neighbours[e[1]] = append(neighbours[e[0]], e[1]), append(neighbours[e[1]], e[0])
		edges, boxes = append(edges, e), append(boxes, geom.BoxOf(m.Vertices[e[0]], m.Vertices[e[1]]).Grow(inLine))
	}
	for v, n := range neighbours {
		if len(n) < 2 || len(n) == 2 && offSegment(m, v, n[0], n[1]) < inLine/2 {
			return fmt.Errorf("the vertex at %v is needless", m.Vertices[v])
		}
	}
	for _, pair := range geom.OverlappingPairs(boxes) {
		if v, k := pair[0], pair[1]-len(m.Vertices); v < len(m.Vertices) && k >= 0 {
			if e := edges[k]; v != e[0] && v != e[1] && offSegment(m, v, e[0], e[1]) < inLine {
				return fmt.Errorf("T-junction at %v", m.Vertices[v])
			}
		}
	}
	return nil
}

func offSegment(m geom.Mesh, v, from, to int) float64 {
	run, p := m.Vertices[to].Sub(m.Vertices[from]), m.Vertices[v].Sub(m.Vertices[from])
	return p.Dist(run.Scale(math.Max(0, math.Min(1, p.Dot(run)/run.Dot(run)))))
}
