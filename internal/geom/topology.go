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

// Edges yields each edge, in order, with the faces that use it.
func (m Mesh) Edges() iter.Seq2[Edge, []Use] {
	ends := make([]int, len(m.Vertices)+1)
	for _, f := range m.Faces {
		for from, to := range f.Sides {
			ends[min(from, to)+1]++
		}
	}
	for v := range m.Vertices {
		ends[v+1] += ends[v]
	}
	uses := make([]Use, ends[len(m.Vertices)])
	for i, f := range m.Faces {
		for from, to := range f.Sides {
			e := EdgeOf(from, to)
			uses[ends[e[0]]] = Use{e, i, from < to}
			ends[e[0]]++
		}
	}
	start := 0
	for _, end := range ends {
		slices.SortFunc(uses[start:end], func(a, b Use) int { return a.Edge[1] - b.Edge[1] })
		start = end
	}
	return func(yield func(Edge, []Use) bool) {
		for i, j := 0, 0; i < len(uses); i = j {
			for j < len(uses) && uses[j].Edge == uses[i].Edge {
				j++
			}
			if !yield(uses[i].Edge, uses[i:j:j]) {
				return
			}
		}
	}
}

// OpenEdges returns, in order, the edges that have other than two faces.
func (m Mesh) OpenEdges() (open []Edge) {
	for e, uses := range m.Edges() {
		if len(uses) != 2 {
			open = append(open, e)
		}
	}
	return open
}

// Closed reports whether m has faces, and two of them on every edge.
func (m Mesh) Closed() bool { return len(m.Faces) > 0 && len(m.OpenEdges()) == 0 }

// Shells splits m into the sets of faces that edges connect, each with only its own vertices.
func (m Mesh) Shells() []Mesh {
	groups, _ := m.shellFaces()
	shells := make([]Mesh, len(groups))
	for i, faces := range groups {
		shells[i] = m.Part(faces)
	}
	return shells
}

// ShellFaces returns the indices of the faces in each of Shells.
func (m Mesh) ShellFaces() [][]int {
	groups, _ := m.shellFaces()
	return groups
}

// Part returns the given faces of m with only the vertices that they use, both in their old order.
func (m Mesh) Part(faces []int) Mesh {
	var used []int
	for _, i := range faces {
		for _, loop := range m.Faces[i].Loops {
			used = append(used, loop...)
		}
	}
	slices.Sort(used)
	used = slices.Compact(used)
	part := Mesh{make([]Vec, len(used)), make([]Face, len(faces)), map[Edge]bool{}}
	index := make(map[int]int, len(used))
	for i, v := range used {
		part.Vertices[i], index[v] = m.Vertices[v], i
	}
	for k, i := range faces {
		f := m.Faces[i]
		part.Faces[k] = Face{make([][]int, len(f.Loops)), f.Look}
		for l, loop := range f.Loops {
			part.Faces[k].Loops[l] = make([]int, len(loop))
			for j, v := range loop {
				part.Faces[k].Loops[l][j] = index[v]
			}
		}
		for from, to := range f.Sides {
			if m.Soft[EdgeOf(from, to)] {
				part.Soft[EdgeOf(index[from], index[to])] = true
			}
		}
	}
	return part
}

// shellFaces groups the faces by shell, and marks those wound against the first of their shell.
func (m Mesh) shellFaces() (shells [][]int, against []bool) {
	parent := make([]int, len(m.Faces))
	for i := range parent {
		parent[i] = i
	}
	against = make([]bool, len(m.Faces))
	var root func(int) int
	root = func(i int) int {
		if p := parent[i]; p != i {
			parent[i] = root(p)
			against[i] = against[i] != against[p]
		}
		return parent[i]
	}
	for _, uses := range m.Edges() {
		for _, other := range uses[1:] {
			if a, b := root(uses[0].Face), root(other.Face); a != b {
				differ := against[uses[0].Face] != against[other.Face]
				parent[max(a, b)], against[max(a, b)] = min(a, b), differ != (uses[0].Forward == other.Forward)
			}
		}
	}
	shellOf := make([]int, len(m.Faces))
	for i := range m.Faces {
		r := root(i)
		if r == i {
			shellOf[i] = len(shells)
			shells = append(shells, nil)
		}
		shells[shellOf[r]] = append(shells[shellOf[r]], i)
	}
	return shells, against
}
