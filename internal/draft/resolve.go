package draft

import (
	"slices"
	"strconv"
	"strings"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/failure"
)

// Find returns the entity of each id. Ids mean what they did when the call began.
func (d *Draft) Find(ids ...string) ([]*Entity, error) {
	paths := make([][]bridge.Ref, len(ids))
	var query bridge.Query
	for i, id := range ids {
		for piece := range strings.SplitSeq(id, ".") {
			number, err := strconv.ParseInt(piece, 10, 64)
			if err != nil || number <= 0 {
				return nil, failure.New(failure.InvalidArguments,
					"%.80q is not an id. Ids look like \"12\" or \"12.34\"; list_entities finds them by name.", id).With("entity_id", id)
			}
			ref := bridge.Ref(number)
			paths[i] = append(paths[i], ref)
			if d.nodes[ref] == nil {
				query.Entities = append(query.Entities, ref)
			}
		}
		if top := d.nodes[paths[i][0]]; top == nil || top.parent != d.root.node.def {
			query.Placements = append(query.Placements, paths[i][0])
		}
	}
	if query.Entities != nil || query.Placements != nil {
		if _, err := d.learn(query); err != nil {
			return nil, err
		}
	}
	found := make([]*Entity, len(ids))
	for i, path := range paths {
		var err error
		if found[i], err = d.follow(ids[i], path); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// follow walks down a path, whose head may lie at any depth as long as it shows only once.
func (d *Draft) follow(id string, path []bridge.Ref) (*Entity, error) {
	missing := failure.New(failure.NotFound,
		"Nothing in the model has the id %s. It may have been erased or regrouped; list_entities gives current ids.", id).
		With("entity_id", id)
	head := d.nodes[path[0]]
	if head == nil {
		return nil, missing
	}
	places := d.placements(head)
	if len(places) > 1 {
		paths := make([]string, len(places))
		for i, place := range places {
			paths[i] = place.FirstID() + strings.TrimPrefix(id, strconv.FormatInt(int64(path[0]), 10))
		}
		return nil, failure.New(failure.InvalidArguments, "The id %s shows in several copies. Name one by its path, such as %s.",
			id, strings.Join(paths, " or ")).With("entity_id", id).With("paths", paths)
	}
	if len(places) == 0 {
		return nil, missing
	}
	e := places[0]
	for _, ref := range path[1:] {
		if e = d.asFirstSeen(e, d.nodes[ref]); e == nil {
			return nil, missing
		}
	}
	if e.Erased() {
		return nil, missing
	}
	return e, nil
}

// asFirstSeen returns the entity that was n inside parent when the call began, or nil if there was none.
func (d *Draft) asFirstSeen(parent *Entity, n *node) *Entity {
	if n == nil || parent.node.def == nil {
		return nil
	}
	if e := d.moved[firstPlace{parent, n.origin}]; e != nil {
		return e
	}
	if n.parent != parent.node.def {
		return nil
	}
	return d.entity(parent, n)
}

// placements returns the first few places where n showed when the call began.
func (d *Draft) placements(n *node) (places []*Entity) {
	const most = 8
	if n == d.root.node {
		return []*Entity{d.root}
	}
	for _, holder := range n.parent.placedBy {
		if holder.ref < 0 {
			continue
		}
		for _, parent := range d.placements(holder) {
			if e := d.asFirstSeen(parent, n); e != nil && !slices.Contains(places, e) {
				if places = append(places, e); len(places) == most {
					return places
				}
			}
		}
	}
	return places
}

// Context is the part open for editing, or the Root.
func (d *Draft) Context() (*Entity, error) {
	if err := d.learnOpenPath(); err != nil {
		return nil, err
	}
	e := d.root
	for _, ref := range d.start.Open {
		e = d.entity(e, d.nodes[ref])
	}
	return e, nil
}
