package draft

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/trysquare/trysquare/internal/bridge"
)

// A client mostly edits what it has just been shown. So an edit may be planned on the rows that earlier calls read,
// which saves a round trip. Nothing rests on their being current: they lead the plan's witness, which SketchUp reads
// before the first step, and if any has changed the plan is aborted and made again.

const (
	mostRecalled = 12
	rowsKept     = 2000
)

// recollection is a row and the summary of what it places, as they were once read.
type recollection struct {
	row     bridge.Row
	summary bridge.Definition
}

var errMisremembered = errors.New("a part is not as it was last read")

func recollections(rows []bridge.Row, summaries []bridge.Definition) map[bridge.Ref]recollection {
	known := make(map[bridge.Ref]bridge.Definition, len(summaries))
	for _, summary := range summaries {
		known[summary.ID] = summary
	}
	found := make(map[bridge.Ref]recollection, len(rows))
	for _, row := range rows {
		if row.Transform != nil {
			found[row.ID] = recollection{row, known[row.Definition]}
		}
	}
	return found
}

// keepRows replaces the rows of the outdated entities by those of an answer.
func (c *Cache) keepRows(at bridge.Stamp, answer *bridge.Answer, outdated ...bridge.Ref) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if at != c.stamp || c.rows == nil {
		c.reset(at)
	}
	for _, ref := range outdated {
		delete(c.rows, ref)
	}
	if rows := slices.Concat(answer.Entities, answer.Window); len(rows) < rowsKept {
		if len(c.rows)+len(rows) > rowsKept {
			clear(c.rows)
		}
		maps.Copy(c.rows, recollections(rows, answer.Definitions))
	}
}

// recall takes in the entities of a query from earlier calls, if all are known and each path starts at the root.
func (d *Draft) recall(query bridge.Query) bool {
	if !d.MayRecall || len(d.start.Open) > 0 || len(d.recalled)+len(query.Entities) > mostRecalled {
		return false
	}
	d.cache.mu.Lock()
	defer d.cache.mu.Unlock()
	var answer bridge.Answer
	var found []recollection
	for _, ref := range query.Entities {
		known, kept := d.cache.rows[ref]
		if !kept || d.cache.stamp != d.start.Stamp {
			return false
		}
		found = append(found, known)
		answer.Entities, answer.Definitions = append(answer.Entities, known.row), append(answer.Definitions, known.summary)
	}
	for _, head := range query.Placements {
		if !slices.ContainsFunc(answer.Entities, func(row bridge.Row) bool { return row.ID == head && row.Parent == bridge.Root }) {
			return false
		}
	}
	d.recalled = append(d.recalled, found...)
	d.takeIn(&answer)
	return true
}

func (d *Draft) recalledRefs() (refs []bridge.Ref) {
	for _, known := range d.recalled {
		refs = append(refs, known.row.ID)
	}
	return refs
}

// misremembered reports whether an answer that covers the recalled entities shows any of them otherwise.
func (d *Draft) misremembered(answer *bridge.Answer) bool {
	if len(d.recalled) == 0 || answer == nil {
		return false
	}
	fresh := recollections(answer.Entities, answer.Definitions)
	return slices.ContainsFunc(d.recalled, func(known recollection) bool { return !reflect.DeepEqual(known, fresh[known.row.ID]) })
}

// Confirm has SketchUp say whether what the draft rests on still holds. It is for a call that submits no plan.
func (d *Draft) Confirm() error {
	if d.confirmed && len(d.recalled) == 0 {
		return nil
	}
	answer, err := d.Read(bridge.Query{Entities: d.recalledRefs()})
	if d.misremembered(answer) {
		return stale(errMisremembered)
	}
	return err
}

// stale turns errMisremembered into the refusal on which a call starts again.
func stale(err error) error {
	if errors.Is(err, errMisremembered) {
		return &bridge.Refusal{Code: bridge.Stale, Message: err.Error()}
	}
	return err
}
