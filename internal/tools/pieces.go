package tools

import (
	"math"
	"slices"

	"github.com/trysquare/trysquare/internal/draft"
)

// piece is a part with faces of its own, or the loose faces at the root.
type piece struct {
	*draft.Entity
	shape *draft.Shape
	solid bool
}

// skip is something that a fit check or a cut list leaves out.
type skip struct {
	ID     *draft.Entity `json:"id"`
	Name   string        `json:"name"`
	Reason string        `json:"reason"`
}

// skips is as many of those as fit beside a page of results.
type skips struct {
	Skipped      []skip `json:"skipped"`
	SkippedCount int    `json:"skipped_count"`
}

// pieces returns all that is visible and has faces, in the entities or else in the whole model,
// and what of it is hidden, loose or no solid.
func (j *job) pieces(ids []string) (found []piece, skipped []skip, err error) {
	tops := []*draft.Entity{j.Root()}
	if ids != nil {
		if tops, err = j.some(ids...); err != nil {
			return nil, nil, err
		}
	}
	hidden, err := j.hiddenness()
	if err != nil {
		return nil, nil, err
	}
	all, err := j.Descendants(draft.Outermost(tops), func(e *draft.Entity) bool { return !hidden(e) })
	if err == nil {
		err = j.Load(draft.Shapes, slices.DeleteFunc(slices.Clone(all), hidden)...)
	}
	if err != nil {
		return nil, nil, err
	}
	leave := func(e *draft.Entity, reason string) { skipped = append(skipped, skip{e, clip(e.Name()), reason}) }
	for _, e := range all {
		switch {
		case e.IsLoose():
			leave(e, "loose_geometry")
		case !e.IsPart() && e != j.Root():
		case hidden(e):
			leave(e, "hidden")
		default:
			shape, err := j.Shape(e)
			if err != nil {
				return nil, nil, err
			}
			if len(shape.Mesh.Vertices) == 0 {
				continue
			}
			_, solid := shape.Solid()
			if e == j.Root() {
				solid = false
				leave(e, "loose_geometry")
			} else if !solid {
				leave(e, "not_solid")
			}
			found = append(found, piece{e, shape, solid})
		}
	}
	return found, skipped, nil
}

// hiddenness returns a test for whether an entity is hidden, itself or by its tag.
func (j *job) hiddenness() (func(*draft.Entity) bool, error) {
	tags, err := j.Tags()
	off := map[string]bool{}
	for _, tag := range tags {
		if !tag.Default {
			off[tag.Name] = !tag.Visible || tag.FolderHidden
		}
	}
	return func(e *draft.Entity) bool { return e.Look().Hidden || off[e.Look().Tag] }, err
}

// continuation says where the next page starts, for several lists that are paged together.
type continuation struct {
	Truncated  bool `json:"truncated"`
	NextOffset int  `json:"next_offset,omitempty"`
}

// fits returns how many items of a page fit in one share of a result, or 0 if all that are left do.
func fits[T any](items []T, at paging, shares int) int {
	room, wanted := resultBytes/shares, window(items, at)
	for i, item := range wanted {
		// An id that SketchUp has yet to give weighs nothing so far.
		if room -= weigh(item) + 8; room < 0 {
			return max(i, 1)
		}
	}
	if at.Offset+len(wanted) < len(items) {
		return len(wanted)
	}
	return 0
}

// together returns the length of a page that suits each of the lists.
func together(at paging, lengths ...int) (int, continuation) {
	lengths = slices.DeleteFunc(lengths, func(length int) bool { return length == 0 })
	if len(lengths) == 0 {
		return math.MaxInt, continuation{}
	}
	return slices.Min(lengths), continuation{true, at.Offset + slices.Min(lengths)}
}

func stretchOf[T any](items []T, offset, length int) []T {
	return append([]T{}, window(items, paging{Limit: length, Offset: offset})...)
}
