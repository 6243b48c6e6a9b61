package boolean

import (
	"math"
	"slices"

	"github.com/trysquare/trysquare/internal/geom"
)

// farthest bounds coordinates: twice the 1,000 km that a model may span, for cutters that overshoot.
const farthest = 2e9

// job is what lasts from the operands of one call to its result.
type job struct {
	// Every face of every operand has a sheet, and faces found to be flush come to share one.
	sheets partition
	looks  []geom.Look // by sheet, as first given
	soft   [][2]int32  // sheets that meet in a soft edge
	ridged []int32     // sheets in which an edge of another operand lies
}

// solid is a closed surface of planar faces. Unlike a result, it may touch itself.
type solid struct {
	points []geom.Vec
	faces  []face
}

type face struct {
	loops [][]int
	plane
	area  float64
	sheet int32
	look  int32 // index in job.looks
	tool  bool  // from the second operand of the cut
}

type plane struct{ origin, normal geom.Vec }

// height returns how far p is in front of the plane.
func (pl *plane) height(p geom.Vec) float64 {
	return (p[0]-pl.origin[0])*pl.normal[0] + (p[1]-pl.origin[1])*pl.normal[1] + (p[2]-pl.origin[2])*pl.normal[2]
}

// parallel reports whether two planes are within a small angle, in radians, whichever way they face.
func (pl *plane) parallel(o *plane, angle float64) bool {
	return math.Abs(pl.facing(o)) > 1-angle*angle/2
}

// facing returns the cosine of the angle between the normals.
func (pl *plane) facing(o *plane) float64 {
	return pl.normal[0]*o.normal[0] + pl.normal[1]*o.normal[1] + pl.normal[2]*o.normal[2]
}

// fit sets the face's plane and area from its corners.
func (f *face) fit(points []geom.Vec) {
	area := geom.Mesh{Vertices: points}.AreaVector(geom.Face{Loops: f.loops})
	corner := points[f.loops[0][0]]
	var sum geom.Vec
	for _, v := range f.loops[0] {
		sum = sum.Add(points[v].Sub(corner))
	}
	f.area = area.Len()
	f.plane = plane{corner.Add(sum.Scale(1 / float64(len(f.loops[0])))), area.Unit()}
}

// farthestFrom returns how far from a plane the face's corners get.
func (f *face) farthestFrom(pl *plane, points []geom.Vec) (most float64) {
	for _, loop := range f.loops {
		for _, v := range loop {
			if h := math.Abs(pl.height(points[v])); h > most {
				most = h
			}
		}
	}
	return most
}

// load checks the operands and gives their faces planes and sheets.
func (j *job) load(meshes ...geom.Mesh) ([]solid, error) {
	count := 0
	for _, m := range meshes {
		count += len(m.Faces)
	}
	j.sheets, j.looks = newPartition(count), make([]geom.Look, 0, count)
	solids, faces := make([]solid, len(meshes)), make([]face, count)
	for i, m := range meshes {
		if err := wellFormed(m); err != nil {
			return nil, err
		}
		s := solid{m.Vertices, faces[len(j.looks):][:len(m.Faces)]}
		volume := 0.0
		for k, given := range m.Faces {
			f := &s.faces[k]
			f.loops, f.sheet, f.look = given.Loops, int32(len(j.looks)), int32(len(j.looks))
			f.fit(s.points)
			j.looks = append(j.looks, given.Look)
			volume -= f.height(s.faces[0].origin) * f.area
		}
		if err := j.readEdges(s, m.Soft); err != nil {
			return nil, err
		}
		if volume <= 0 {
			return nil, geom.Refuse(geom.NotSolid, "the part encloses no volume, or its faces point inward; reverse them").
				Near(s.faces[0].origin)
		}
		solids[i] = s
	}
	return solids, nil
}

func wellFormed(m geom.Mesh) error {
	if len(m.Faces) == 0 {
		return geom.Refuse(geom.NotSolid, "the part has no faces")
	}
	for _, p := range m.Vertices {
		for _, x := range p {
			if math.IsNaN(x) {
				return geom.Refuse(geom.Invalid, "a vertex has a coordinate that is not a number")
			}
			if math.Abs(x) > farthest {
				return geom.Refuse(geom.TooLarge, "a vertex is more than 1,000 km from the origin; move the part nearer")
			}
		}
	}
	missing := func(v int) bool { return v < 0 || v >= len(m.Vertices) }
	broken := func(loop []int) bool { return len(loop) < 3 || slices.ContainsFunc(loop, missing) }
	for i, f := range m.Faces {
		if len(f.Loops) == 0 || slices.ContainsFunc(f.Loops, broken) {
			return geom.Refuse(geom.Invalid, "face %d needs three or more of the mesh's vertices in each loop", i)
		}
	}
	return nil
}

// readEdges refuses a surface that is not closed, and notes which of its sheets meet softly.
func (j *job) readEdges(s solid, soft map[geom.Edge]bool) error {
	var open []geom.Vec
	for edge := range edgesOf(s.surface().sides) {
		if balance(edge) != 0 {
			open = append(open, middle(s.points, edge[0]))
		} else if len(soft) > 0 && soft[edge[0].edge()] {
			j.soft = append(j.soft, [2]int32{s.faces[edge[0].face].sheet, s.faces[edge[1%len(edge)].face].sheet})
		}
	}
	if len(open) > 0 {
		return geom.Refuse(geom.NotSolid,
			"the part is open at %d of its edges, where a face is missing, extra or reversed; mend it there", len(open)).
			Near(open[:min(len(open), placesShown)]...)
	}
	return nil
}

// join copies two sets of solids into one, and counts the points of the first.
func join(targets, tools []solid) (all solid, targetPoints int) {
	var points, faces, loops, corners int
	sets := [2][]solid{targets, tools}
	for _, set := range sets {
		targetPoints = points
		for _, s := range set {
			points, faces = points+len(s.points), faces+len(s.faces)
			for i := range s.faces {
				for _, loop := range s.faces[i].loops {
					loops, corners = loops+1, corners+len(loop)
				}
			}
		}
	}
	all = solid{make([]geom.Vec, 0, 2*points), make([]face, 0, faces)}
	allLoops, allCorners := make([][]int, 0, loops), make([]int, 0, corners)
	for k, set := range sets {
		for _, s := range set {
			for _, f := range s.faces {
				for _, loop := range f.loops {
					for _, v := range loop {
						allCorners = append(allCorners, len(all.points)+v)
					}
					allLoops = append(allLoops, last(allCorners, len(loop)))
				}
				f.loops, f.tool = last(allLoops, len(f.loops)), k == 1
				all.faces = append(all.faces, f)
			}
			all.points = append(all.points, s.points...)
		}
	}
	return all, targetPoints
}

// last returns the final n items, with no room to grow into what follows them.
func last[T any](items []T, n int) []T { return items[len(items)-n : len(items) : len(items)] }
