package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trysquare/trysquare/internal/draft"
)

func init() {
	define("list_entities", reads, listEntities)
	define("get_selection", reads, getSelection)
}

// filter is the arguments by which entities are searched for.
type filter struct {
	ParentID    string   `json:"parent_id"`
	Recursive   bool     `json:"recursive"`
	Kind        string   `json:"kind"`
	Name        string   `json:"name"`
	Tag         string   `json:"tag"`
	Material    string   `json:"material"`
	SmallerThan *float64 `json:"smaller_than"`
}

// kinds maps what people call a type to SketchUp's name for it.
var kinds = map[string]string{"component": draft.Instance, "instance": draft.Instance, "dimension": "DimensionLinear", "guide": "ConstructionLine"}

// search returns what passes the filter, parents before their children.
//
// Faces and edges count where they lie directly in what is searched, unless it is searched for small things.
// Deeper down they are only what parts are made of, and count only if kind asks for them.
func (j *job) search(f filter) ([]*draft.Entity, error) {
	in := j.lengths()
	limit := in.optionalSize("smaller_than", f.SmallerThan)
	parent, err := j.parent(f.ParentID)
	if err = cmp.Or(in.err, err); err != nil {
		return nil, err
	}
	kind := cmp.Or(kinds[strings.ToLower(f.Kind)], f.Kind)
	wantsLoose := strings.EqualFold(kind, draft.Face) || strings.EqualFold(kind, draft.Edge)
	found, err := j.Children(parent)
	if f.Recursive && err == nil {
		found, err = j.Descendants(draft.Nested, found, nil)
	}
	if err != nil {
		return nil, err
	}
	if wantsLoose || kind == "" && f.Name == "" && limit == 0 {
		holders := []*draft.Entity{parent}
		if wantsLoose && f.Recursive {
			holders = append(holders, found...)
		}
		if found, err = j.appendLoose(found, holders); err != nil {
			return nil, err
		}
	}
	name := strings.ToLower(f.Name)
	found = slices.DeleteFunc(found, func(e *draft.Entity) bool {
		look := e.Look()
		switch {
		case kind != "" && !strings.EqualFold(kind, e.Type()),
			name != "" && !strings.Contains(strings.ToLower(e.Name()), name),
			f.Tag != "" && !strings.EqualFold(f.Tag, cmp.Or(look.Tag, draft.Untagged)) && (look.Tag != "" || !strings.EqualFold(f.Tag, "Layer0")):
			return true
		case limit > 0:
			size := j.OwnSize(e)
			// The margin keeps a part of exactly that size out, whatever rounding did to it.
			return !e.IsPart() && kind == "" || max(size[0], size[1], size[2]) >= limit-1e-6
		}
		return false
	})
	if f.Material == "" {
		return found, nil
	}
	return j.madeOf(f.Material, found)
}

// madeOf keeps what has the material itself, and the parts that a cut list counts as it. Those that only show
// the paint of a part that is kept are left out, since painting that part paints them.
func (j *job) madeOf(material string, entities []*draft.Entity) (kept []*draft.Entity, err error) {
	is := func(name string) bool { return strings.EqualFold(name, material) }
	has := func(e *draft.Entity) bool { return is(e.Look().Material) || is(e.Look().BackMaterial) }
	if err := j.Load(draft.Shapes, slices.DeleteFunc(slices.Clone(entities), has)...); err != nil {
		return nil, err
	}
	covered, known := map[*draft.Entity]bool{}, map[*draft.Shape][]string{}
	for _, e := range entities {
		covered[e] = has(e) || e.Look().Material == "" && covered[e.Parent()]
		matches := has(e)
		if !matches && e.IsPart() {
			shape, err := j.Shape(e)
			if err != nil {
				return nil, err
			}
			if _, met := known[shape]; !met {
				known[shape] = facePaints(shape)
			}
			matches = slices.ContainsFunc(known[shape], func(paint string) bool {
				return is(paint) || paint == "" && !covered[e] && is(shownMaterial(e))
			})
		}
		if matches {
			kept = append(kept, e)
		}
	}
	return kept, nil
}

// facePaints returns the material that covers most of each lump of a shape, which is empty for bare faces.
func facePaints(shape *draft.Shape) (paints []string) {
	if len(shape.Mesh.Faces) == 0 {
		return nil
	}
	if !shape.Painted() {
		return []string{""}
	}
	solid, closed := shape.Solid()
	if !closed {
		return []string{prevailingLook(shape.Mesh).Front}
	}
	for _, shell := range solid.Shells() {
		if shell.Volume() > 0 {
			paints = append(paints, prevailingLook(shell).Front)
		}
	}
	return paints
}

func (j *job) appendLoose(found, holders []*draft.Entity) ([]*draft.Entity, error) {
	if err := j.Load(draft.Loose, holders...); err != nil {
		return nil, err
	}
	for _, holder := range holders {
		loose, err := j.LooseIn(holder)
		if err != nil {
			return nil, err
		}
		found = append(found, loose...)
	}
	return found, nil
}

type entityList struct {
	Entities []entityView `json:"entities"`
	page
	Scope string `json:"scope,omitempty"`
}

func listEntities(j *job, a struct {
	filter
	paging
},
) (list entityList, err error) {
	list.Scope = cmp.Or(a.ParentID, "root")
	if a.filter == (filter{ParentID: a.ParentID}) {
		list.Entities, list.page, err = j.members(a.ParentID, a.paging)
		return list, err
	}
	found, err := j.search(a.filter)
	if err != nil {
		return list, err
	}
	list.Entities, list.page, err = j.views(found, a.paging)
	return list, err
}

// members is one page of all that lies directly in a parent. With nothing to filter by, only that page is read.
func (j *job) members(parentID string, at paging) ([]entityView, page, error) {
	parent, err := j.parent(parentID)
	if err != nil {
		return nil, page{}, err
	}
	found, total, err := j.Window(parent, at.Offset, at.limit())
	if err != nil {
		return nil, page{}, err
	}
	views, _, err := j.views(found, paging{Limit: at.Limit})
	return views, at.after(len(views), total), err
}

func getSelection(j *job, a paging) (list entityList, err error) {
	selected, err := j.Selection()
	if err != nil {
		return list, err
	}
	list.Entities, list.page, err = j.views(selected, a)
	return list, err
}
