package geom

import "slices"

// Mesh is planar faces over shared vertices, as SketchUp holds them. It is never changed once made,
// so meshes may share slices.
type Mesh struct {
	Vertices []Vec
	Faces    []Face
	// Soft holds the edges inside a round surface, which SketchUp hides and shades across.
	Soft map[Edge]bool
}

// Face is an outer loop, counter-clockwise seen from the front, and then its holes, clockwise.
type Face struct {
	Loops [][]int
	Look  Look
}

// Look is how a face is shown. Geometry carries it along and never reads it, except to compare.
type Look struct {
	Front, Back, Tag string
	Hidden           bool
}

// Edge is two vertex indices, the lower first.
type Edge [2]int

// EdgeOf returns the edge between two vertices.
func EdgeOf(a, b int) Edge { return Edge{min(a, b), max(a, b)} }

// Sides yields each side of each loop, in the loop's direction.
func (f Face) Sides(yield func(from, to int) bool) {
	for _, loop := range f.Loops {
		for i, from := range loop {
			if !yield(from, loop[(i+1)%len(loop)]) {
				return
			}
		}
	}
}

// Reversed returns f wound the other way.
func (f Face) Reversed() Face {
	loops := make([][]int, len(f.Loops))
	for i, loop := range f.Loops {
		loops[i] = slices.Clone(loop)
		slices.Reverse(loops[i])
	}
	return Face{loops, f.Look}
}

// AreaVector returns the face's normal times its area.
func (m Mesh) AreaVector(f Face) Vec {
	var sum Vec
	// Measured from the face's own corner, so that distance from the origin costs no precision.
	corner := m.Vertices[f.Loops[0][0]]
	for from, to := range f.Sides {
		sum = sum.Add(m.Vertices[from].Sub(corner).Cross(m.Vertices[to].Sub(corner)))
	}
	return sum.Scale(0.5)
}

// Normal returns the unit vector out of the face's front.
func (m Mesh) Normal(f Face) Vec { return m.AreaVector(f).Unit() }

// Area returns the area of all faces.
func (m Mesh) Area() (area float64) {
	for _, f := range m.Faces {
		area += m.AreaVector(f).Len()
	}
	return area
}

// Volume returns the signed volume of a closed mesh: positive when its faces point outward.
func (m Mesh) Volume() (volume float64) {
	for _, f := range m.Faces {
		volume += m.Vertices[f.Loops[0][0]].Sub(m.Vertices[0]).Dot(m.AreaVector(f))
	}
	return volume / 3
}

// Bounds returns the box round the vertices.
func (m Mesh) Bounds() Box { return BoxOf(m.Vertices...) }

// Reversed returns m turned inside out.
func (m Mesh) Reversed() Mesh {
	faces := make([]Face, len(m.Faces))
	for i, f := range m.Faces {
		faces[i] = f.Reversed()
	}
	return Mesh{m.Vertices, faces, m.Soft}
}

// Transformed returns m under t. Faces that pointed outward still do after a mirror.
func (m Mesh) Transformed(t Transform) Mesh {
	moved := Mesh{make([]Vec, len(m.Vertices)), m.Faces, m.Soft}
	for i, p := range m.Vertices {
		moved.Vertices[i] = t.Point(p)
	}
	if t.Det() < 0 {
		return moved.Reversed()
	}
	return moved
}

// Join returns the meshes side by side in one, with nothing merged.
func Join(meshes ...Mesh) Mesh {
	all := Mesh{Soft: map[Edge]bool{}}
	for _, m := range meshes {
		base := len(all.Vertices)
		all.Vertices = append(all.Vertices, m.Vertices...)
		for _, f := range m.Faces {
			loops := make([][]int, len(f.Loops))
			for i, loop := range f.Loops {
				loops[i] = make([]int, len(loop))
				for j, v := range loop {
					loops[i][j] = base + v
				}
			}
			all.Faces = append(all.Faces, Face{loops, f.Look})
		}
		for e := range m.Soft {
			all.Soft[Edge{base + e[0], base + e[1]}] = true
		}
	}
	return all
}
