package tools

import (
	"cmp"

	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/shape"
)

func init() { define("add_dimension", edits, addDimension) }

type dimensionResult struct {
	changed
	Length float64 `json:"length"`
}

func addDimension(j *job, a struct {
	Start, End geom.Vec
	Offset     *geom.Vec
	Tag        string
},
) (result dimensionResult, err error) {
	in := j.lengths()
	start, end := in.point("start", a.Start), in.point("end", a.End)
	length := start.Dist(end)
	if err := cmp.Or(in.err, shape.CheckSize("the distance from start to end", length)); err != nil {
		return result, err
	}
	along := end.Sub(start).Unit()
	// By default the line lies to the right of travel, seen from above, or to -X of an upright.
	offset := geom.X.Scale(-1)
	if right := along.Cross(geom.Z); right.Len() > 1e-3 {
		offset = right.Unit()
	}
	if offset = offset.Scale(max(length/10, 1)); a.Offset != nil {
		offset = in.vector("offset", *a.Offset)
	}
	offset = offset.Sub(along.Scale(offset.Dot(along)))
	if err := cmp.Or(in.err, shape.CheckSize("offset, measured square to the line from start to end,", offset.Len())); err != nil {
		return result, err
	}
	e := j.AddDimension(start, end, offset)
	if err := j.dress(e, newPart{Tag: a.Tag}); err != nil {
		return result, err
	}
	result.Length = j.unit.length(length)
	result.changed, err = j.report(e)
	return result, err
}
