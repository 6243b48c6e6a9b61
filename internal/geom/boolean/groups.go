package boolean

// groups is items sorted by a small whole number.
type groups[T any] struct {
	items  []T
	starts []int32
}

// groupBy copies the items into groups by a key below keys, keeping their order within each.
func groupBy[T any](items []T, keys int, key func(T) int32) groups[T] {
	g := groups[T]{make([]T, len(items)), make([]int32, keys+2)}
	for _, item := range items {
		g.count(key(item))
	}
	g.makeRoom()
	for _, item := range items {
		g.put(key(item), item)
	}
	return g
}

func (g *groups[T]) count(key int32) { g.starts[key+2]++ }

func (g *groups[T]) makeRoom() {
	for k := 2; k < len(g.starts); k++ {
		g.starts[k] += g.starts[k-1]
	}
}

func (g *groups[T]) put(key int32, item T) {
	g.items[g.starts[key+1]] = item
	g.starts[key+1]++
}

func (g *groups[T]) of(key int32) []T { return g.items[g.starts[key]:g.starts[key+1]] }

// partition is numbers in sets that can be merged. A set goes by its lowest member.
type partition []int32

func newPartition(size int) partition { return partition(nil).reset(size) }

// reset returns size sets of one, in p's memory if it fits.
func (p partition) reset(size int) partition {
	p = zeroed(p, size)
	for i := range p {
		p[i] = int32(i)
	}
	return p
}

func (p partition) find(i int32) int32 {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

func (p partition) merge(a, b int32) {
	a, b = p.find(a), p.find(b)
	p[max(a, b)] = min(a, b)
}

// zeroed returns size zero values, in the memory of old if they fit.
func zeroed[T any](old []T, size int) []T {
	if cap(old) < size {
		return make([]T, size, max(size, 2*cap(old)))
	}
	old = old[:size]
	clear(old)
	return old
}

// levels works out whole numbers from their differences. Item i is rise[i] above anchor[i].
type levels struct{ anchor, rise []int32 }

func newLevels(size int) levels { return levels{newPartition(size), make([]int32, size)} }

// findAnchor returns the lowest-numbered item linked to i, and makes rise[i] count from it.
func (l *levels) findAnchor(i int32) int32 {
	if up := l.anchor[i]; l.anchor[up] != up {
		l.anchor[i] = l.findAnchor(up)
		l.rise[i] += l.rise[up]
	}
	return l.anchor[i]
}

// link records that to is rise above from.
func (l *levels) link(from, to, rise int32) {
	a, b := l.findAnchor(from), l.findAnchor(to)
	rise += l.rise[from] - l.rise[to]
	if a < b {
		l.anchor[b], l.rise[b] = a, rise
	} else if b < a {
		l.anchor[a], l.rise[a] = b, -rise
	}
}

// resolve returns every level, given those of the anchors. It uses l up.
func (l *levels) resolve(ofAnchor func(int32) int32) []int32 {
	for i := range int32(len(l.rise)) {
		// An anchor's number is lower than that of any item linked to it.
		if up := l.anchor[i]; up == i {
			l.rise[i] = ofAnchor(i)
		} else {
			l.rise[i] += l.rise[up]
		}
	}
	return l.rise
}
