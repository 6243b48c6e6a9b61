package geom

import (
	"cmp"
	"math"
	"slices"
)

// boxTree is a binary tree of boxes. A leaf has no children, and names one of the boxes given.
type boxTree struct {
	box       Box
	item      int
	low, high *boxTree
}

// newBoxTree leaves out empty boxes, and returns nil if none is left.
func newBoxTree(boxes []Box) *boxTree {
	items := make([]int, 0, len(boxes))
	for i, b := range boxes {
		if !b.Empty() {
			items = append(items, i)
		}
	}
	if len(items) == 0 {
		return nil
	}
	centres := make([]Vec, len(boxes))
	for i, b := range boxes {
		centres[i] = b.Center()
	}
	nodes := make([]boxTree, 0, 2*len(items))
	var build func(items []int) *boxTree
	build = func(items []int) *boxTree {
		nodes = append(nodes, boxTree{box: boxes[items[0]], item: items[0]})
		node := &nodes[len(nodes)-1]
		if len(items) > 1 {
			half := splitAtMiddle(items, centres)
			node.low, node.high = build(items[:half]), build(items[half:])
			node.box = node.low.box.Union(node.high.box)
		}
		return node
	}
	return build(items)
}

// splitAtMiddle reorders items about the middle of their widest spread, and counts those below it.
func splitAtMiddle(items []int, centres []Vec) (below int) {
	spread := EmptyBox()
	for _, i := range items {
		spread = spread.Union(Box{centres[i], centres[i]})
	}
	axis := spread.Size().mainAxis()
	middle := spread.Center()[axis]
	for k, i := range items {
		if centres[i][axis] < middle {
			items[k], items[below] = items[below], i
			below++
		}
	}
	if below == 0 || below == len(items) {
		return len(items) / 2
	}
	return below
}

// splitLarger returns the two pairs that together stand for a and b, which are not both leaves.
func splitLarger(a, b *boxTree) (a1, b1, a2, b2 *boxTree) {
	sa, sb := a.box.Size(), b.box.Size()
	if b.low == nil || a.low != nil && sa.Dot(sa) >= sb.Dot(sb) {
		return a.low, b, a.high, b
	}
	return a, b.low, a, b.high
}

// gap returns the shortest distance between two boxes.
func (b Box) gap(o Box) float64 {
	sum := 0.0
	for i := range 3 {
		d := max(0, b.Min[i]-o.Max[i], o.Min[i]-b.Max[i])
		sum += d * d
	}
	return math.Sqrt(sum)
}

// OverlappingPairs returns, in order and the lower index first, the pairs of boxes that share a point.
func OverlappingPairs(boxes []Box) (pairs [][2]int) {
	newBoxTree(boxes).pairs(func(i, j int) bool {
		pairs = append(pairs, [2]int{min(i, j), max(i, j)})
		return true
	})
	slices.SortFunc(pairs, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	return pairs
}

// pairs visits the leaves that overlap each other, until visit returns false.
func (t *boxTree) pairs(visit func(i, j int) bool) bool {
	return t == nil || t.low == nil || t.low.pairs(visit) && t.high.pairs(visit) && t.low.pairsWith(t.high, visit)
}

func (t *boxTree) pairsWith(o *boxTree, visit func(i, j int) bool) bool {
	if !t.box.Overlaps(o.box) {
		return true
	}
	if t.low == nil && o.low == nil {
		return visit(t.item, o.item)
	}
	a1, b1, a2, b2 := splitLarger(t, o)
	return a1.pairsWith(b1, visit) && a2.pairsWith(b2, visit)
}
