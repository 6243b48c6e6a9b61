package tools

import (
	"cmp"
	"slices"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/draft"
)

func init() {
	define("assign_material", edits, assignMaterial)
	define("assign_tag", edits, assignTag)
}

type paintResult struct {
	changed
	Material *string `json:"material"`
	Side     string  `json:"side"`
}

func assignMaterial(j *job, a struct {
	targets
	Material, Side string
},
) (paintResult, error) {
	material, err := j.Material(a.Material)
	if err != nil {
		return paintResult{}, err
	}
	entities, err := j.targetsAndCopies(a.targets)
	if err != nil {
		return paintResult{}, err
	}
	side := cmp.Or(a.Side, "front")
	for _, e := range entities {
		isFace := e.Type() == draft.Face
		if side == "back" && !isFace {
			return paintResult{}, invalid("Only a face has a back, and %s is not one. Leave side out.", e)
		}
		err := j.SetLook(e, func(look *bridge.Look) {
			if side != "back" {
				look.Material = material
			}
			if side != "front" && isFace {
				look.BackMaterial = material
			}
		})
		if err != nil {
			return paintResult{}, err
		}
	}
	if err := j.stripInside(entities, material); err != nil {
		return paintResult{}, err
	}
	painted, err := j.report(entities...)
	return paintResult{painted, orNull(material), side}, err
}

// stripInside takes other paint off all in the parts, because only the default material shows a part's own.
// Contents stay shared if every instance of them was painted. Otherwise the rest would be left bare.
func (j *job) stripInside(painted []*draft.Entity, material string) error {
	clashes := func(e *draft.Entity) bool {
		return e.IsPart() && e.Look().Material != "" && e.Look().Material != material
	}
	level := j.Distinct(painted)
	marked, err := j.holdingPaint(level, clashes)
	// The parts round these have been made unique already, if they are to be.
	j.AllInstances = true
	for len(level) > 0 && err == nil {
		level = slices.DeleteFunc(level, func(e *draft.Entity) bool { return !marked[e] })
		level, err = j.stripLevel(level, clashes)
	}
	return err
}

// holdingPaint finds the parts that have a painted face in them, or a part that clashes, at any depth.
func (j *job) holdingPaint(tops []*draft.Entity, clashes func(*draft.Entity) bool) (map[*draft.Entity]bool, error) {
	inside, err := j.Descendants(draft.Shapes, tops, nil)
	if err != nil {
		return nil, err
	}
	marked, paintedFaces := map[*draft.Entity]bool{}, map[*draft.Shape]bool{}
	for _, e := range slices.Backward(inside) {
		if !e.IsPart() {
			continue
		}
		shape, err := j.Shape(e)
		if err != nil {
			return nil, err
		}
		if _, known := paintedFaces[shape]; !known {
			paintedFaces[shape] = shape.Painted()
		}
		if marked[e] = marked[e] || paintedFaces[shape]; marked[e] || clashes(e) {
			marked[e.Parent()] = true
		}
	}
	return marked, nil
}

// stripLevel strips the parts' faces and their children, and returns the children.
func (j *job) stripLevel(parts []*draft.Entity, clashes func(*draft.Entity) bool) (inner []*draft.Entity, err error) {
	others, done := draft.Unlisted(parts), map[draft.DefinitionKey]bool{}
	for _, e := range parts {
		if others[e.Definition().Key] > 0 {
			if err := j.MakeUnique(e); err != nil {
				return nil, err
			}
		}
		if done[e.Definition().Key] {
			continue
		}
		done[e.Definition().Key] = true
		children, err := j.Children(e)
		if err == nil {
			err = j.Unpaint(e)
		}
		for _, child := range children {
			if err == nil && clashes(child) {
				err = j.SetLook(child, func(look *bridge.Look) { look.Material = "" })
			}
		}
		if err != nil {
			return nil, err
		}
		inner = append(inner, children...)
	}
	return inner, nil
}

type tagResult struct {
	changed
	Tag string `json:"tag"`
}

func assignTag(j *job, a struct {
	targets
	Tag string
},
) (tagResult, error) {
	tag, err := j.Tag(a.Tag)
	if err != nil {
		return tagResult{}, err
	}
	tagged, err := j.changeEach(a.targets, func(e *draft.Entity) error {
		return j.SetLook(e, func(look *bridge.Look) { look.Tag = tag })
	})
	return tagResult{tagged, cmp.Or(tag, draft.Untagged)}, err
}
