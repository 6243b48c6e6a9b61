package draft

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/failure"
)

// Depth is how much of a part's contents to read.
type Depth int

// The depths, which combine.
const (
	// Nested is everything but faces and edges.
	Nested Depth = 1 << iota
	// Shapes is its faces and edges as a mesh.
	Shapes
	// Loose is its faces and edges as entities.
	Loose
)

// Load reads the contents of many parts in one go. It only saves time: the methods below read what they lack.
func (d *Draft) Load(depth Depth, parts ...*Entity) error {
	var defs []*definition
	listed := map[*definition]bool{}
	for _, e := range parts {
		if def := e.node.def; def != nil && !listed[def] {
			defs, listed[def] = append(defs, def), true
		}
	}
	return d.load(depth, defs...)
}

// load reads in portions, so that no request takes the extension long to parse, other calls get their turn,
// and what was read is kept if time runs out.
func (d *Draft) load(depth Depth, defs ...*definition) error {
	const portion = 2000
	if err := d.learnOpenPath(); err != nil {
		return err
	}
	for first := 0; first < len(defs); first += portion {
		if first > 0 && d.Progress != nil {
			d.Progress(fmt.Sprintf("Read %d of %d parts", first, len(defs)))
		}
		err := d.loadPortion(depth, defs[first:min(first+portion, len(defs))])
		if first > 0 && errors.Is(err, context.DeadlineExceeded) {
			return failure.New(failure.HostBusy,
				"Time ran out after reading %d of %d parts. Nothing was changed. Repeat the call at once, which goes on from there.", first, len(defs))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Draft) loadPortion(depth Depth, defs []*definition) error {
	var query bridge.Query
	var asked map[*definition]bool
	for _, def := range defs {
		if depth&Nested != 0 && !def.hasChildren {
			d.takeCachedChildren(def)
		}
		if depth&Shapes != 0 && def.shape == nil {
			def.setShape(d.palette.sinceStart().shape(d.cache.shape(d.start.Stamp, def.source)))
		}
		lacks := def.lacks() & depth
		if lacks == 0 || asked[def] {
			continue
		}
		if asked == nil {
			asked = map[*definition]bool{}
		}
		asked[def] = true
		if lacks&Nested != 0 {
			query.Children = append(query.Children, def.source)
		}
		if lacks&Shapes != 0 {
			query.Shapes = append(query.Shapes, def.source)
		}
		if lacks&Loose != 0 {
			query.Loose = append(query.Loose, def.source)
		}
	}
	if asked == nil {
		return nil
	}
	// Copies of one definition share a source, and an answer must not describe it twice.
	slices.Sort(query.Shapes)
	query.Shapes = slices.Compact(query.Shapes)
	answer, err := d.learn(query)
	if err != nil {
		return err
	}
	d.settle(depth, asked, query, answer)
	return nil
}

func (def *definition) lacks() (depth Depth) {
	if !def.hasChildren {
		depth |= Nested
	}
	if def.shape == nil {
		depth |= Shapes
	}
	if !def.hasLoose {
		depth |= Loose
	}
	return depth
}

// settle marks what was asked for as known, and keeps it for later calls.
func (d *Draft) settle(depth Depth, asked map[*definition]bool, query bridge.Query, answer *bridge.Answer) {
	shapes := shapesOf(query.Shapes, answer)
	d.cache.keep(d.start.Stamp, shapes, query.Children, answer)
	d.putInOrder(answer.Children, func(def *definition) *[]*node { return &def.children })
	d.putInOrder(answer.Loose, func(def *definition) *[]*node { return &def.loose })
	for def := range asked {
		def.hasChildren = def.hasChildren || depth&Nested != 0
		def.hasLoose = def.hasLoose || depth&Loose != 0
		if def.shape == nil {
			def.setShape(d.palette.sinceStart().shape(shapes[def.source]))
		}
	}
}

// peeked is the most members of a definition that is read before it is known to be needed.
const peeked = 100

func (d *Draft) settlePeek(n *node, answer *bridge.Answer) {
	if n != nil && n.def != nil && n.def.size <= peeked {
		refs := []bridge.Ref{n.def.ref}
		d.settle(Nested|Shapes, map[*definition]bool{n.def: true}, bridge.Query{Children: refs, Shapes: refs}, answer)
	}
}

// putInOrder lists members as SketchUp does, whichever were read first, so that pages do not shift.
func (d *Draft) putInOrder(rows []bridge.Row, listOf func(*definition) *[]*node) {
	for run := range runsByParent(rows) {
		list := listOf(d.definition(run[0].Parent))
		ordered := make([]*node, 0, len(*list))
		for i := range run {
			ordered = append(ordered, d.nodes[run[i].ID])
		}
		for _, n := range *list {
			if n.ref < 0 {
				ordered = append(ordered, n)
			}
		}
		*list = ordered
	}
}

func runsByParent(rows []bridge.Row) iter.Seq[[]bridge.Row] {
	return runs(rows, func(row *bridge.Row) bridge.Ref { return row.Parent })
}

// runs yields each stretch of items that have the same key.
func runs[T any](items []T, key func(*T) bridge.Ref) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for first, end := 0, 0; first < len(items); first = end {
			for end < len(items) && key(&items[end]) == key(&items[first]) {
				end++
			}
			if !yield(items[first:end]) {
				return
			}
		}
	}
}

func (d *Draft) takeCachedChildren(def *definition) {
	known := d.cache.children(d.start.Stamp, def.source, d.resuming)
	if known == nil {
		return
	}
	d.takeIn(known)
	d.putInOrder(known.Children, func(def *definition) *[]*node { return &def.children })
	def.hasChildren = true
}

// Children returns all directly inside a part, or the Root, except faces and edges.
func (d *Draft) Children(e *Entity) ([]*Entity, error) {
	if e.node.def == nil {
		return nil, nil
	}
	if err := d.load(Nested, e.node.def); err != nil {
		return nil, err
	}
	return d.within(e, e.node.def.children), nil
}

// LooseIn returns the faces and edges directly inside a part or the Root. Those that this draft drew have no ids yet,
// and are left out.
func (d *Draft) LooseIn(e *Entity) ([]*Entity, error) {
	def := e.node.def
	if def == nil || def.rebuilt {
		return nil, nil
	}
	if err := d.load(Loose, def); err != nil {
		return nil, err
	}
	return d.within(e, def.loose), nil
}

// Window returns a stretch of what Children and then LooseIn would, and how long the whole is, without reading the rest.
// It is for a call that changes nothing.
func (d *Draft) Window(e *Entity, offset, limit int) (members []*Entity, total int, err error) {
	answer, err := d.learn(bridge.Query{Window: &bridge.Window{Definition: e.node.def.ref, Offset: offset, Limit: limit}})
	if err != nil {
		return nil, 0, err
	}
	for _, row := range answer.Window {
		members = append(members, d.entity(e, d.nodes[row.ID]))
	}
	return members, e.node.def.size, nil
}

func (d *Draft) within(parent *Entity, nodes []*node) []*Entity {
	entities := make([]*Entity, 0, len(nodes))
	for _, n := range nodes {
		if !n.erased {
			entities = append(entities, d.entity(parent, n))
		}
	}
	return entities
}

// Descendants returns each of tops and all inside it except faces and edges, parents before their children.
// It does not look inside a part for which enter, if given, is false.
func (d *Draft) Descendants(tops []*Entity, enter func(*Entity) bool) ([]*Entity, error) {
	inside := map[*Entity][]*Entity{}
	count := 0
	// A level at a time, so that the reads number the levels and not the parts.
	for level := tops; len(level) > 0; {
		count += len(level)
		if count > mostPlacements {
			return nil, failure.New(failure.TooLarge, "That covers more than %d entities. Name a smaller part of the model.", mostPlacements)
		}
		level = slices.DeleteFunc(slices.Clone(level), func(e *Entity) bool { return e.node.def == nil || enter != nil && !enter(e) })
		if err := d.Load(Nested, level...); err != nil {
			return nil, err
		}
		var next []*Entity
		for _, e := range level {
			if children := d.within(e, e.node.def.children); len(children) > 0 {
				inside[e] = children
				next = append(next, children...)
			}
		}
		level = next
	}
	all := make([]*Entity, 0, count)
	var list func([]*Entity)
	list = func(entities []*Entity) {
		for _, e := range entities {
			all = append(all, e)
			list(inside[e])
		}
	}
	list(tops)
	return all, nil
}
