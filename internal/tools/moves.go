package tools

import (
	"cmp"
	"math"
	"strings"

	"github.com/trysquare/trysquare/internal/draft"
	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/internal/geom"
)

func init() {
	define("transform_entity", edits, transformEntity)
	define("align_entity", edits, alignEntity)
	define("copy_entity", edits, copyEntity)
}

// motion is the arguments that transform_entity and copy_entity share.
type motion struct {
	targets
	Translation     geom.Vec  `json:"translation"`
	RotationAxis    *geom.Vec `json:"rotation_axis"`
	RotationDegrees float64   `json:"rotation_degrees"`
	Pivot           *geom.Vec `json:"pivot"`
}

// pivot returns the point given, or else the centre of the entities' bounds.
func (j *job) pivot(in *reader, given *geom.Vec, entities []*draft.Entity) geom.Vec {
	if given != nil {
		return in.point("pivot", *given)
	}
	in.note(j.Survey(entities...))
	if box := j.Bounds(entities...); !box.Empty() {
		return box.Center()
	}
	return entities[0].World().Origin
}

type transformArguments struct {
	motion
	Scale    *geom.Vec `json:"scale"`
	Mirror   string    `json:"mirror"`
	Position *geom.Vec `json:"position"`
}

func transformEntity(j *job, a transformArguments) (changed, error) {
	entities, err := j.targets(a.targets)
	if err != nil {
		return changed{}, err
	}
	scale := *cmp.Or(a.Scale, &geom.Vec{1, 1, 1})
	if min(scale[0], scale[1], scale[2]) <= 0 {
		return changed{}, invalid("Each factor of scale must be above 0. To flip a part, use mirror.")
	}
	if a.Position != nil && a.Translation != (geom.Vec{}) {
		return changed{}, invalid("Give position or translation, not both: position says where the lowest corner ends up.")
	}
	if a.Mirror != "" {
		scale[strings.Index("xyz", a.Mirror)] *= -1
	}
	in := j.lengths()
	move := geom.Rotation(in.direction("rotation_axis", a.RotationAxis, geom.Z), a.RotationDegrees).Mul(geom.Scaling(scale))
	if move != geom.Identity {
		move = move.About(j.pivot(in, a.Pivot, entities))
	}
	shift := in.vector("translation", a.Translation)
	if a.Position != nil {
		in.note(j.SurveyAll(entities...))
		shift = in.point("position", *a.Position).Sub(j.BoundsAfter(move, entities...).Min)
	}
	if in.err != nil {
		return changed{}, in.err
	}
	if a.Scale != nil {
		if err := j.refuseVanishing(entities, move); err != nil {
			return changed{}, err
		}
	}
	if err := j.Move(entities, geom.Translation(shift).Mul(move)); err != nil {
		return changed{}, err
	}
	return j.report(entities...)
}

// refuseVanishing refuses a scale that takes a side of a part under SketchUp's tolerance.
func (j *job) refuseVanishing(entities []*draft.Entity, move geom.Transform) error {
	for _, e := range entities {
		world, size := e.World(), j.OwnSize(e)
		for i, axis := range []geom.Vec{world.X, world.Y, world.Z} {
			factor := move.Direction(axis.Unit()).Len()
			if size[i] >= geom.Tolerance && size[i]*factor < geom.Tolerance || factor < 1e-9 {
				return failure.New(failure.TooSmall, "That scale makes %s thinner than SketchUp's 0.0254 mm. Use a larger factor.", e)
			}
		}
	}
	return nil
}

// sides gives each side's axis and which way it faces along it.
var sides = map[string]struct {
	axis  int
	upper bool
}{"left": {0, false}, "right": {0, true}, "front": {1, false}, "back": {1, true}, "bottom": {2, false}, "top": {2, true}}

func alignEntity(j *job, a struct {
	EntityID string `json:"entity_id"`
	TargetID string `json:"target_id"`
	Side     string
	Gap      float64
},
) (changed, error) {
	entities, err := j.targets(targets{EntityID: a.EntityID})
	if err != nil {
		return changed{}, err
	}
	target, err := j.some(a.TargetID)
	if err != nil {
		return changed{}, err
	}
	for _, e := range entities {
		for _, t := range target {
			if t == e || t.Inside(e) {
				return changed{}, invalid("%s would move along with %s. Choose another target_id.", t, e)
			}
		}
	}
	in := j.lengths()
	gap := in.distance("gap", a.Gap)
	in.note(j.SurveyAll(entities...))
	if in.note(j.SurveyAll(target...)); in.err != nil {
		return changed{}, in.err
	}
	own, other, side := j.Bounds(entities...), j.Bounds(target...), sides[a.Side]
	var shift geom.Vec
	if shift[side.axis] = other.Min[side.axis] - gap - own.Max[side.axis]; side.upper {
		shift[side.axis] = other.Max[side.axis] + gap - own.Min[side.axis]
	}
	if math.IsInf(shift[side.axis], 0) || math.IsNaN(shift[side.axis]) {
		return changed{}, invalid("One of the two has no geometry to align by.")
	}
	if err := j.Move(entities, geom.Translation(shift)); err != nil {
		return changed{}, err
	}
	return j.report(entities...)
}

type copyArguments struct {
	motion
	newPart
	Count int `json:"count"`
}

func copyEntity(j *job, a copyArguments) (changed, error) {
	originals, err := j.targets(a.targets)
	if err != nil {
		return changed{}, err
	}
	originals, count := j.Distinct(originals), cmp.Or(a.Count, 1)
	in := j.lengths()
	axis, shift := in.direction("rotation_axis", a.RotationAxis, geom.Z), in.vector("translation", a.Translation)
	var pivot geom.Vec
	if a.RotationDegrees != 0 {
		pivot = j.pivot(in, a.Pivot, originals)
	}
	if in.err != nil {
		return changed{}, in.err
	}
	// Each is worked out from the original, so that errors do not add up along a row.
	nth := func(n int) geom.Transform {
		return geom.Translation(shift.Scale(float64(n))).Mul(geom.Rotation(axis, a.RotationDegrees*float64(n)).About(pivot))
	}
	firsts, err := j.firstCopies(originals, a.newPart, nth(1), count)
	if err != nil {
		return changed{}, err
	}
	copies, back := firsts, nth(1).Inverse()
	for n := 2; n <= count; n++ {
		for _, first := range firsts {
			next, err := j.Copy(first, first.Parent(), nth(n).Mul(back))
			if err != nil {
				return changed{}, err
			}
			copies = append(copies, next)
		}
	}
	result, err := j.report(copies...)
	if result.Entity != nil {
		result.Entities = []entityView{*result.Entity}
	}
	return result, err
}

// firstCopies makes one copy of each part, and one group of the loose geometry of each parent, with the name and
// looks that were asked for. The rest are copies of these.
func (j *job) firstCopies(originals []*draft.Entity, a newPart, move geom.Transform, count int) (copies []*draft.Entity, err error) {
	loose := map[*draft.Entity][]*draft.Entity{}
	var distinct []*draft.Entity
	for _, e := range originals {
		if !e.IsLoose() || loose[e.Parent()] == nil {
			distinct = append(distinct, e)
		}
		if e.IsLoose() {
			loose[e.Parent()] = append(loose[e.Parent()], e)
		}
	}
	if err := j.Reserve(len(distinct) * count); err != nil {
		return nil, err
	}
	for _, e := range distinct {
		parent := e.Parent()
		if a.ParentID != "" {
			if parent, err = j.part(a.ParentID); err != nil {
				return nil, err
			}
		}
		var copied *draft.Entity
		if e.IsLoose() {
			copied, err = j.copyLoose(loose[e.Parent()], parent, move)
		} else {
			copied, err = j.Copy(e, parent, move)
		}
		if err == nil && a.Name != "" {
			err = j.Rename(copied, a.Name)
		}
		if err == nil {
			err = j.dress(copied, a)
		}
		if err != nil {
			return nil, err
		}
		copies = append(copies, copied)
	}
	return copies, nil
}

// copyLoose copies into a group, so that the copy does not stick to whatever it lands on.
func (j *job) copyLoose(loose []*draft.Entity, parent *draft.Entity, move geom.Transform) (*draft.Entity, error) {
	shape, err := j.Gather(loose[0].Parent(), loose)
	if err != nil {
		return nil, err
	}
	if len(shape.Stray) > 0 {
		return nil, failure.New(failure.Unsupported, "Edges without their faces cannot be copied loose. Group them with group_entities, and copy the group.")
	}
	return j.Add(parent, "Copy", shape.Mesh, move.Mul(loose[0].World()))
}
