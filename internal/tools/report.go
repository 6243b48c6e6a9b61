package tools

import (
	"cmp"

	"github.com/trysquare/trysquare/internal/draft"
	"github.com/trysquare/trysquare/internal/geom"
)

// entityView is an entity as results show it.
type entityView struct {
	ID       *draft.Entity `json:"id"`
	Type     string        `json:"type"`
	Name     string        `json:"name"`
	Bounds   *boundsView   `json:"bounds"`
	Solid    *bool         `json:"solid,omitempty"`
	Volume   float64       `json:"volume,omitempty"`
	Material *string       `json:"material"`
	Tag      string        `json:"tag"`
	Hidden   bool          `json:"hidden,omitempty"`
	Locked   bool          `json:"locked,omitempty"`
}

type boundsView struct {
	Min geom.Vec `json:"min"`
	Max geom.Vec `json:"max"`
}

func (u unit) bounds(box geom.Box) *boundsView {
	if box.Empty() {
		return nil
	}
	return &boundsView{u.point(box.Min), u.point(box.Max)}
}

// view describes an entity as far as it has been surveyed.
func (j *job) view(e *draft.Entity) entityView {
	look := e.Look()
	view := entityView{
		ID: e, Type: e.Type(), Name: clip(e.Name()), Bounds: j.unit.bounds(j.Bounds(e)), Material: orNull(look.Material),
		Tag: clip(cmp.Or(look.Tag, draft.Untagged)), Hidden: look.Hidden, Locked: e.Locked(),
	}
	if volume, solid, known := j.Volume(e); known {
		view.Solid, view.Volume = &solid, j.unit.volume(volume)
	}
	return view
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return new(clip(text))
}

// clip keeps one absurd name from filling a result.
func clip(text string) string {
	const most = 2000
	count := 0
	for at := range text {
		if count++; count > most {
			return text[:at] + "…"
		}
	}
	return text
}

// changed is the result of a tool that makes or changes entities: entity for one, entities for several.
type changed struct {
	Entity   *entityView  `json:"entity,omitempty"`
	Entities []entityView `json:"entities,omitempty"`
	// Count and Omitted are given only if the list is cut short.
	Count   int `json:"count,omitempty"`
	Omitted int `json:"entities_omitted,omitempty"`
}

// report describes what a tool made or changed, which is also what a batch step's `as` then names.
func (j *job) report(entities ...*draft.Entity) (changed, error) {
	j.made = entities
	views, page, err := j.views(entities, paging{Limit: 100})
	result := changed{Entities: views}
	if len(entities) == 1 && err == nil {
		result = changed{Entity: &views[0]}
	} else if page.Truncated {
		result.Count, result.Omitted = len(entities), len(entities)-len(views)
	}
	return result, err
}

// views describes one page of entities.
func (j *job) views(entities []*draft.Entity, at paging) ([]entityView, page, error) {
	if err := j.Survey(window(entities, at)...); err != nil {
		return nil, page{}, err
	}
	views, rest := paged(entities, at, j.view)
	return views, rest, nil
}
