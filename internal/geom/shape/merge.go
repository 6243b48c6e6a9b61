package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/trysquare/trysquare/internal/geom"
)

// coplanarTurn is the most, in degrees, that faces of one plane may differ by rounding.
// It is well under the turn of the finest circle.
const coplanarTurn = 0.1

// merged joins neighbours that lie within slack of one plane into single faces, and drops the
// vertices that are then unused or in the middle of a straight edge.
func merged(m geom.Mesh, slack float64) geom.Mesh {
	areas, order := make([]geom.Vec, len(m.Faces)), everyFace(m)
	for i, f := range m.Faces {
		areas[i] = m.AreaVector(f)
	}
	neighbours := make([][]int, len(m.Faces))
	for _, uses := range m.Edges() {
		if len(uses) != 2 || uses[0].Forward == uses[1].Forward {
			continue
		}
		a, b := uses[0].Face, uses[1].Face
		if min(areas[a].Len(), areas[b].Len()) < rounding || degreesBetween(areas[a], areas[b]) < coplanarTurn {
			neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
		}
	}
	// The largest face gives its region's plane most surely.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(areas[b].Dot(areas[b]), areas[a].Dot(areas[a])) })
	taken, faces := make([]bool, len(m.Faces)), make([]geom.Face, len(m.Faces))
	for _, seed := range order {
		if taken[seed] {
			continue
		}
		taken[seed] = true
		normal, corner := areas[seed].Unit(), m.Vertices[m.Faces[seed].Loops[0][0]]
		astray := func(v int) bool { return math.Abs(m.Vertices[v].Sub(corner).Dot(normal)) > slack }
		region := []int{seed}
		for k := 0; k < len(region) && normal != (geom.Vec{}); k++ {
			for _, i := range neighbours[region[k]] {
				if !taken[i] && !slices.ContainsFunc(m.Faces[i].Loops[0], astray) {
					taken[i], region = true, append(region, i)
				}
			}
		}
		faces[seed] = outlineOf(m, region, normal)
	}
	m.Faces = slices.DeleteFunc(faces, func(f geom.Face) bool { return f.Loops == nil })
	m = straightened(m, slack)
	return m.Part(everyFace(m))
}

func everyFace(m geom.Mesh) []int {
	all := make([]int, len(m.Faces))
	for i := range all {
		all[i] = i
	}
	return all
}

// outlineOf returns the one face that covers a connected region of faces.
func outlineOf(m geom.Mesh, region []int, normal geom.Vec) geom.Face {
	if len(region) == 1 {
		return m.Faces[region[0]]
	}
	var sides [][2]int
	present := map[[2]int]bool{}
	for _, i := range region {
		for from, to := range m.Faces[i].Sides {
			sides, present[[2]int{from, to}] = append(sides, [2]int{from, to}), true
		}
	}
	sides = slices.DeleteFunc(sides, func(s [2]int) bool { return present[[2]int{s[1], s[0]}] })
	onward := map[int][]int{}
	for _, s := range sides {
		onward[s[0]] = append(onward[s[0]], s[1])
	}
	face, largest := geom.Face{Look: m.Faces[region[0]].Look}, 0.0
	for _, s := range sides {
		// A loop is cut off whenever the walk meets itself, so holes that touch stay apart.
		walk, place := []int{s[0]}, map[int]int{s[0]: 0}
		for v := s[0]; len(onward[v]) > 0; {
			v, onward[v] = onward[v][0], onward[v][1:]
			start, met := place[v]
			if !met {
				walk, place[v] = append(walk, v), len(walk)
				continue
			}
			face.Loops = append(face.Loops, slices.Clone(walk[start:]))
			last := len(face.Loops) - 1
			if area := m.AreaVector(geom.Face{Loops: face.Loops[last:]}).Dot(normal); area > largest {
				largest, face.Loops[0], face.Loops[last] = area, face.Loops[last], face.Loops[0]
			}
			for _, left := range walk[start+1:] {
				delete(place, left)
			}
			walk = walk[:start+1]
		}
	}
	return face
}

// straightened drops from the loops each vertex that only divides a straight edge.
func straightened(m geom.Mesh, slack float64) geom.Mesh {
	ends, count := make([][2]int, len(m.Vertices)), make([]int, len(m.Vertices))
	for e := range m.Edges() {
		for k, v := range e {
			ends[v][count[v]%2] = e[1-k]
			count[v]++
		}
	}
	needless := make([]bool, len(m.Vertices))
	for v, p := range m.Vertices {
		a, b := ends[v][0], ends[v][1]
		if count[v] != 2 || slices.Contains(ends[a][:], b) || !between(m.Vertices[a], p, m.Vertices[b], slack) || turnAt(m.Vertices[a], p, m.Vertices[b]) > coplanarTurn {
			continue
		}
		needless[v] = true
		// The neighbours now face each other, so slight turns cannot add up unseen.
		for _, pair := range [2][2]int{{a, b}, {b, a}} {
			if k := slices.Index(ends[pair[0]][:], v); k >= 0 {
				ends[pair[0]][k] = pair[1]
			}
		}
		if m.Soft[geom.EdgeOf(a, v)] {
			m.Soft[geom.EdgeOf(a, b)] = true
		}
	}
	for i, f := range m.Faces {
		m.Faces[i].Loops = make([][]int, len(f.Loops))
		for l, loop := range f.Loops {
			m.Faces[i].Loops[l] = slices.DeleteFunc(slices.Clone(loop), func(v int) bool { return needless[v] })
		}
	}
	return m
}
