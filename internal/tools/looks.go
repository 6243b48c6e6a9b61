package tools

import (
	"cmp"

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
	side := cmp.Or(a.Side, "front")
	painted, err := j.changeEach(a.targets, func(e *draft.Entity) error {
		isFace := e.Type() == draft.Face
		if side == "back" && !isFace {
			return invalid("Only a face has a back, and %s is not one. Leave side out.", e)
		}
		err := j.SetLook(e, func(look *bridge.Look) {
			if side != "back" {
				look.Material = material
			}
			if side != "front" && isFace {
				look.BackMaterial = material
			}
		})
		if err != nil || !e.IsPart() {
			return err
		}
		return j.stripInside(e)
	})
	return paintResult{painted, orNull(material), side}, err
}

// stripInside takes the paint off all in a part, because only the default material shows the part's own.
func (j *job) stripInside(part *draft.Entity) error {
	inside, err := j.Descendants([]*draft.Entity{part}, nil)
	if err == nil {
		err = j.Load(draft.Shapes, inside...)
	}
	for _, e := range inside {
		if err == nil && e.IsPart() && e != part && e.Look().Material != "" {
			err = j.SetLook(e, func(look *bridge.Look) { look.Material = "" })
		}
		if err == nil && e.IsPart() {
			err = j.Unpaint(e)
		}
	}
	return err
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
