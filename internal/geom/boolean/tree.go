package boolean

import "github.com/trysquare/trysquare/internal/geom"

// tree finds the boxes that meet a given one. Its nodes lie in one slice, each before its children.
type tree struct {
	boxes []geom.Box
	items []int32
	nodes []node
}

type node struct {
	box        geom.Box
	after      int32 // the first node that is not below this one
	start, end int32 // a leaf's items
}

const leafSize = 8

func newTree(boxes []geom.Box) tree {
	t := tree{boxes, newPartition(len(boxes)), make([]node, 0, 1+len(boxes)/2)}
	t.build(0, int32(len(boxes)))
	return t
}

func (t *tree) build(start, end int32) {
	at, items := len(t.nodes), t.items[start:end]
	t.nodes = append(t.nodes, node{box: geom.EmptyBox()})
	if len(items) <= leafSize {
		leaf := &t.nodes[at]
		leaf.start, leaf.end = start, end
		for _, i := range items {
			include(&leaf.box, &t.boxes[i].Min)
			include(&leaf.box, &t.boxes[i].Max)
		}
	} else {
		half := start + t.divide(items)
		t.build(start, half)
		second := len(t.nodes)
		t.build(half, end)
		t.nodes[at].box = t.nodes[at+1].box
		include(&t.nodes[at].box, &t.nodes[second].box.Min)
		include(&t.nodes[at].box, &t.nodes[second].box.Max)
	}
	t.nodes[at].after = int32(len(t.nodes))
}

// divide moves the items on the low side of their widest spread to the front, and counts them.
func (t *tree) divide(items []int32) (low int32) {
	spread := geom.EmptyBox()
	for i := 0; i < len(items); i += 1 + len(items)/16 {
		include(&spread, &t.boxes[items[i]].Min)
	}
	axis := mainAxis(spread.Size())
	mid := (spread.Min[axis] + spread.Max[axis]) / 2
	for k, i := range items {
		if t.boxes[i].Min[axis] < mid {
			items[k], items[low] = items[low], i
			low++
		}
	}
	if low == 0 || int(low) == len(items) {
		return int32(len(items) / 2)
	}
	return low
}

// search returns the indices of the boxes that meet box, in the memory of found.
func (t *tree) search(box *geom.Box, found []int32) []int32 {
	found = found[:0]
	for at := 0; at < len(t.nodes); {
		n := &t.nodes[at]
		if !meet(&n.box, box) {
			at = int(n.after)
			continue
		}
		for _, i := range t.items[n.start:n.end] {
			if meet(&t.boxes[i], box) {
				found = append(found, i)
			}
		}
		at++
	}
	return found
}

// meet, include and boxOf do what geom.Box does, through pointers: copying boxes would dominate a search.
func meet(a, b *geom.Box) bool {
	return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] && a.Min[1] <= b.Max[1] && b.Min[1] <= a.Max[1] &&
		a.Min[2] <= b.Max[2] && b.Min[2] <= a.Max[2]
}

func include(box *geom.Box, p *geom.Vec) {
	for i, x := range p {
		if x < box.Min[i] {
			box.Min[i] = x
		}
		if x > box.Max[i] {
			box.Max[i] = x
		}
	}
}

func boxOf(points []geom.Vec) geom.Box {
	box := geom.EmptyBox()
	for i := range points {
		include(&box, &points[i])
	}
	return box
}

// surround sets box to hold two points with a margin.
func surround(box *geom.Box, p, q *geom.Vec, margin float64) {
	for i := range p {
		low, high := p[i], q[i]
		if low > high {
			low, high = high, low
		}
		box.Min[i], box.Max[i] = low-margin, high+margin
	}
}

// mainAxis returns the axis along which v is longest.
func mainAxis(v geom.Vec) (axis int) {
	for i := 1; i < 3; i++ {
		if v[i]*v[i] > v[axis]*v[axis] {
			axis = i
		}
	}
	return axis
}
