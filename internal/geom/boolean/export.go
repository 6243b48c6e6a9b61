package boolean

import (
	"math"
	"slices"

	"github.com/trysquare/trysquare/internal/geom"
)

const (
	// warp is the furthest that a corner of a result's face lies from the face's plane.
	warp = geom.Tolerance / 4
	// placesShown is the most places that a refusal names.
	placesShown = 8
)

// export returns a solid as a mesh, unless SketchUp would not call it solid.
func (j *job) export(s solid) (geom.Mesh, error) {
	if len(s.faces) == 0 {
		return geom.Mesh{}, ErrEmpty
	}
	j.flatten(&s)
	whole := s.surface()
	if places := append(whole.crowdedEdges(), j.ridges(whole)...); len(places) > 0 {
		return geom.Mesh{}, geom.Refuse(geom.NotSolid, "the result would touch itself along an edge, with no thickness "+
			"there, and so be no solid; move a part so that they overlap there or keep clear").
			Near(places[:min(len(places), placesShown)]...)
	}
	mesh := geom.Mesh{Vertices: slices.Clip(s.points), Faces: make([]geom.Face, len(s.faces)), Soft: j.softEdges(whole)}
	for i := range s.faces {
		mesh.Faces[i] = geom.Face{Loops: slices.Clip(s.faces[i].loops), Look: j.looks[s.faces[i].look]}
	}
	return mesh, nil
}

// crowdedEdges returns the places of the edges that have other than two faces.
func (s *surface) crowdedEdges() (places []geom.Vec) {
	for edge := range edgesOf(s.sides) {
		if len(edge) != 2 || edge[0].weight*edge[1].weight != -1 {
			places = append(places, middle(s.points, edge[0]))
		}
	}
	return places
}

// ridges returns the places where an edge lies across a face that is not its own.
func (j *job) ridges(s *surface) (places []geom.Vec) {
	if len(j.ridged) == 0 {
		return nil
	}
	suspect := make([]bool, len(j.sheets))
	for _, sheet := range j.ridged {
		suspect[j.sheets.find(sheet)] = true
	}
	edges := slices.Collect(edgesOf(s.sides))
	boxes := make([]geom.Box, len(edges))
	for i, edge := range edges {
		surround(&boxes[i], &s.points[edge[0].lo], &s.points[edge[0].hi], flat)
	}
	near := newTree(boxes)
	var found []int32
	for i := range s.faces {
		f := &s.faces[i]
		if !suspect[j.sheets.find(f.sheet)] {
			continue
		}
		box := s.boxOfLoops(f.loops[0])
		found = near.search(&box, found)
		for _, k := range found {
			own := slices.ContainsFunc(edges[k], func(e side) bool { return int(e.face) == i })
			if e := edges[k][0]; !own && f.carries(s.points, int(e.lo), int(e.hi)) {
				places = append(places, middle(s.points, e))
			}
		}
	}
	return places
}

// carries reports whether some of an edge lies in the face.
func (f *face) carries(points []geom.Vec, lo, hi int) bool {
	a, b := &points[lo], &points[hi]
	if math.Abs(f.height(*a)) > flat || math.Abs(f.height(*b)) > flat {
		return false
	}
	v, mid, inside := viewOf(f.normal), a.Lerp(*b, 0.5), false
	for from, to := range (geom.Face{Loops: f.loops}).Sides {
		if _, crossed := v.crossing(a, b, &points[from], &points[to]); crossed {
			return true
		}
	}
	for _, loop := range f.loops {
		inside = inside != v.encloses(points, loop, &mid)
	}
	return inside
}

func (j *job) softEdges(s *surface) map[geom.Edge]bool {
	if len(j.soft) == 0 {
		return nil
	}
	for i, pair := range j.soft {
		j.soft[i] = j.sheetPair(pair[0], pair[1])
	}
	pairs := groupBy(j.soft, len(j.sheets), func(pair [2]int32) int32 { return pair[0] })
	soft := make(map[geom.Edge]bool, min(len(j.soft), len(s.sides)/2))
	for edge := range edgesOf(s.sides) {
		pair := j.sheetPair(s.faces[edge[0].face].sheet, s.faces[edge[1].face].sheet)
		if slices.Contains(pairs.of(pair[0]), pair) {
			soft[edge[0].edge()] = true
		}
	}
	return soft
}

func (j *job) sheetPair(a, b int32) [2]int32 {
	a, b = j.sheets.find(a), j.sheets.find(b)
	return [2]int32{min(a, b), max(a, b)}
}
