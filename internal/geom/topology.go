package geom

import (
	"iter"
	"slices"
)

// Use is one face's side along an edge. Forward is whether it runs from the edge's first vertex.
type Use struct {
	Edge    Edge
	Face    int
	Forward bool
}

// small is how many elements a scratch array on the stack holds: enough for a board with a cut or two.
const small = 48

// scratch returns n zero elements, in the unused room if they fit.
func scratch[T any](room []T, n int) []T {
	if n > cap(room) {
		return make([]T, n)
	}
	return room[:n]
}

// edgeTable holds every side of every face, ordered by edge and then by face.
type edgeTable []Use

// edgeTable sorts by counting, on the higher vertex and then on the lower. The table lies in room if it fits.
func (m *Mesh) edgeTable(room []Use) edgeTable {
	type side struct{ from, to, face int32 }
	type start struct{ asLow, asHigh int32 }
	starts := scratch(make([]start, small), len(m.Vertices)+1)
	for i := range m.Faces {
		for from, to := range m.Faces[i].Sides {
			starts[min(from, to)+1].asLow++
			starts[max(from, to)+1].asHigh++
		}
	}
	for v := range m.Vertices {
		starts[v+1].asLow += starts[v].asLow
		starts[v+1].asHigh += starts[v].asHigh
	}
	sides := scratch(make([]side, small), int(starts[len(m.Vertices)].asLow))
	for i := range m.Faces {
		for from, to := range m.Faces[i].Sides {
			next := &starts[max(from, to)].asHigh
			sides[*next] = side{int32(from), int32(to), int32(i)}
			*next++
		}
	}
	table := scratch(room, len(sides))
	for _, s := range sides {
		low, high := min(s.from, s.to), max(s.from, s.to)
		use := &table[starts[low].asLow]
		use.Edge[0], use.Edge[1], use.Face, use.Forward = int(low), int(high), int(s.face), s.from < s.to
		starts[low].asLow++
	}
	return table
}

// edges yields the uses of each edge.
func (t edgeTable) edges(yield func([]Use) bool) {
	for i, j := 0, 0; i < len(t); i = j {
		for j < len(t) && t[j].Edge == t[i].Edge {
			j++
		}
		if !yield(t[i:j:j]) {
			return
		}
	}
}

// Edges yields each edge, in order, with the faces that use it.
func (m Mesh) Edges() iter.Seq2[Edge, []Use] {
	return func(yield func(Edge, []Use) bool) {
		m.edgeTable(nil).edges(func(uses []Use) bool { return yield(uses[0].Edge, uses) })
	}
}

// OpenEdges returns, in order, the edges that have other than two faces.
func (m Mesh) OpenEdges() (open []Edge) {
	for uses := range m.edgeTable(make([]Use, small)).edges {
		if len(uses) != 2 {
			open = append(open, uses[0].Edge)
		}
	}
	return open
}

// Closed reports whether m has faces, and two of them on every edge.
func (m Mesh) Closed() bool { return len(m.Faces) > 0 && len(m.OpenEdges()) == 0 }

// Topology is how the faces of a mesh hang together. It answers several questions from one walk of the edges.
type Topology struct {
	// Shells holds the sets of faces that edges connect, in the order of their first faces.
	Shells [][]int
	// Open holds, in order, the uses of each edge that has other than two faces.
	Open [][]Use

	mesh  Mesh
	faces []tie
}

// tie binds a face to an earlier one of its shell, or to itself if it is the first.
type tie struct {
	to, shell int32
	// against is whether the two are wound differently.
	against bool
}

// Topology groups m's faces into shells, and finds its open edges.
func (m Mesh) Topology() Topology {
	t := Topology{mesh: m, faces: make([]tie, len(m.Faces))}
	for i := range t.faces {
		t.faces[i].to = int32(i)
	}
	count := len(m.Faces)
	for uses := range m.edgeTable(make([]Use, small)).edges {
		if len(uses) != 2 {
			t.Open = append(t.Open, append([]Use(nil), uses...))
		}
		for k := 1; k < len(uses); k++ {
			if a, b := t.root(int32(uses[0].Face)), t.root(int32(uses[k].Face)); a != b {
				differ := t.faces[uses[0].Face].against != t.faces[uses[k].Face].against
				t.faces[max(a, b)] = tie{to: min(a, b), against: differ != (uses[0].Forward == uses[k].Forward)}
				count--
			}
		}
	}
	sizes := scratch(make([]int, small), count)[:0]
	for i := range t.faces {
		first := t.root(int32(i))
		if int(first) == i {
			t.faces[i].shell, sizes = int32(len(sizes)), append(sizes, 0)
		}
		t.faces[i].shell = t.faces[first].shell
		sizes[t.faces[i].shell]++
	}
	t.Shells = make([][]int, count)
	room := make([]int, len(m.Faces))
	for shell, size := range sizes {
		t.Shells[shell], room = room[:0:size], room[size:]
	}
	for i, f := range t.faces {
		t.Shells[f.shell] = append(t.Shells[f.shell], i)
	}
	return t
}

// root returns the first face of a face's shell so far, and ties the face straight to it.
func (t *Topology) root(face int32) int32 {
	f := &t.faces[face]
	if above := &t.faces[f.to]; above.to != f.to {
		f.to = t.root(f.to)
		f.against = f.against != above.against
	}
	return f.to
}

// ShellOf returns the index in Shells of a face's shell.
func (t *Topology) ShellOf(face int) int { return int(t.faces[face].shell) }

// ShellFaces returns the indices of the faces in each of Shells.
func (m Mesh) ShellFaces() [][]int { return m.Topology().Shells }

// Shells splits m into the sets of faces that edges connect, each with only its own vertices.
func (m Mesh) Shells() []Mesh {
	groups := m.ShellFaces()
	if len(groups) == 1 && m.usesEveryVertex() {
		return []Mesh{m}
	}
	shells := make([]Mesh, len(groups))
	for i, faces := range groups {
		shells[i] = m.Part(faces)
	}
	return shells
}

func (m *Mesh) usesEveryVertex() bool {
	used := scratch(make([]bool, small), len(m.Vertices))
	for i := range m.Faces {
		for v := range m.Faces[i].Sides {
			used[v] = true
		}
	}
	return !slices.Contains(used, false)
}

// Trimmed returns m without the vertices and soft edges that no face has.
func (m Mesh) Trimmed() Mesh {
	all := make([]int, len(m.Faces))
	for i := range all {
		all[i] = i
	}
	return m.Part(all)
}

// Part returns the given faces of m with only the vertices that they use, both in their old order.
func (m Mesh) Part(faces []int) Mesh {
	used, loopCount := make([]int, 0, small), 0
	for _, i := range faces {
		for _, loop := range m.Faces[i].Loops {
			used, loopCount = append(used, loop...), loopCount+1
		}
	}
	loops, corners := make([][]int, 0, loopCount), make([]int, 0, len(used))
	slices.Sort(used)
	used = slices.Compact(used)
	part := Mesh{make([]Vec, len(used)), make([]Face, len(faces)), map[Edge]bool{}}
	for i, v := range used {
		part.Vertices[i] = m.Vertices[v]
	}
	for k, i := range faces {
		for _, loop := range m.Faces[i].Loops {
			for _, v := range loop {
				index, _ := slices.BinarySearch(used, v)
				corners = append(corners, index)
			}
			loops, corners = append(loops, slices.Clip(corners)), corners[len(corners):]
		}
		part.Faces[k], loops = Face{slices.Clip(loops), m.Faces[i].Look}, loops[len(loops):]
		for from, to := range part.Faces[k].Sides {
			if m.Soft[EdgeOf(used[from], used[to])] {
				part.Soft[EdgeOf(from, to)] = true
			}
		}
	}
	return part
}
