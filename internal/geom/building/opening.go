package building

import (
	"cmp"
	"math"
	"slices"

	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/boolean"
	"github.com/trysquare/trysquare/internal/geom/shape"
)

// nearWall is how far from a wall a point may be and still mean it.
const nearWall = 300

// Cut is a wall with a new opening. Center is the opening's middle, and Thickness the wall's there.
type Cut struct {
	Mesh      geom.Mesh
	Center    geom.Vec
	Thickness float64
}

func checkOpening(name string, width, height, sill float64) error {
	if !(sill >= 0) {
		return geom.Refuse(geom.Invalid, "the sill of %s is its height above the wall's base, and cannot be negative", name)
	}
	return cmp.Or(shape.CheckSize("the width of "+name, width), shape.CheckSize("the height of "+name, height), shape.CheckFinite("the sill", geom.Vec{sill}))
}

// CutOpening cuts a door or window through the one wall of m that is at a plan point, centred on it.
// The sill is measured from that wall's base.
func CutOpening(m geom.Mesh, at geom.Vec, width, height, sill float64) (Cut, error) {
	if err := cmp.Or(checkOpening("the opening", width, height, sill), shape.CheckFinite("the point", geom.Vec{at[0], at[1]}), geom.CheckSolid("the wall", m)); err != nil {
		return Cut{}, err
	}
	m, _ = m.Outward()
	wall, found := wallAt(m, level(at))
	if !found {
		return Cut{}, geom.Refuse(geom.Invalid, "there is no wall with two upright, parallel faces at this point; give a point on the wall").Near(level(at))
	}
	// The opening is drawn with its X along the wall and its Y into it.
	inward := wall.normal.Scale(-1)
	along := leftOf(wall.normal)
	corner := wall.foot.Sub(along.Scale(width / 2)).Add(geom.Vec{0, 0, wall.base + sill})
	cutter := block(corner, along, geom.Vec{width, wall.thickness, height})
	centre := cutter.Bounds().Center()
	filled, err := boolean.Overlap(m, cutter)
	if err != nil {
		return Cut{}, err
	}
	if cutter.Volume()-filled > wall.thickness*min(width, height)*geom.Tolerance {
		return Cut{}, geom.Refuse(geom.Invalid, "the opening does not fit: it overlaps another opening, or runs past the end or the top of the wall; move it or make it smaller").Near(centre)
	}
	const skin = 1
	for _, depth := range []float64{-skin, wall.thickness} {
		blocked, err := boolean.Overlap(m, block(corner.Add(inward.Scale(depth)), along, geom.Vec{width, skin, height}))
		if err != nil {
			return Cut{}, err
		}
		if blocked > skin*min(width, height)*geom.Tolerance {
			return Cut{}, geom.Refuse(geom.Invalid, "the opening does not fit: it runs into a corner or another wall; move it or make it smaller").Near(centre)
		}
	}
	for i := range cutter.Faces {
		cutter.Faces[i].Look = wall.look
	}
	m, err = boolean.Difference(m, cutter)
	return Cut{m, centre, wall.thickness}, reworded(err, geom.NotSolid, "the opening leaves no solid wall; keep some wall round it")
}

// panel is an upright face seen from above: a stretch from from to to along leftOf(normal).
type panel struct {
	normal                 geom.Vec
	offset, from, to, base float64
	look                   geom.Look
}

// slab is a piece of wall behind a panel. foot is the asked point, moved square onto the panel's plane.
type slab struct {
	panel
	foot                geom.Vec
	thickness, distance float64
}

// panelsOf measures the upright faces of m from a plan point.
func panelsOf(m geom.Mesh, at geom.Vec) (panels []panel) {
	for _, f := range m.Faces {
		n := m.Normal(f)
		if math.Abs(n[2]) > 1e-5 || n == (geom.Vec{}) {
			continue
		}
		n = level(n).Unit()
		seen := geom.Transform{X: n, Y: leftOf(n), Z: geom.Z, Origin: at}.Inverse()
		box := geom.EmptyBox()
		for _, v := range f.Loops[0] {
			box = box.Union(geom.BoxOf(seen.Point(m.Vertices[v])))
		}
		panels = append(panels, panel{n, box.Center()[0], box.Min[1], box.Max[1], box.Min[2], f.Look})
	}
	return panels
}

// wallAt finds the wall nearest a plan point. Ends and jambs also have a face behind them, so of
// slabs equally near it takes the one that is longest for its thickness.
func wallAt(m geom.Mesh, at geom.Vec) (best slab, found bool) {
	panels := slices.DeleteFunc(panelsOf(m, at), func(p panel) bool { return max(p.from, -p.to) > nearWall })
	facing := func(p panel, normal geom.Vec) bool { return p.normal.Dist(normal) < 1e-5 }
	for _, p := range panels {
		s := slab{panel: p, foot: at.Add(p.normal.Scale(p.offset)), thickness: math.Inf(1)}
		aside := max(p.from, min(0, p.to))
		for _, q := range panels {
			behind := facing(q, p.normal.Scale(-1)) && -q.to-geom.Tolerance < aside && aside < -q.from+geom.Tolerance
			if depth := p.offset + q.offset; behind && depth >= geom.Tolerance {
				s.thickness = min(s.thickness, depth)
			}
		}
		s.distance = math.Hypot(aside, max(0, -p.offset, p.offset-s.thickness))
		if math.IsInf(s.thickness, 1) || s.distance > nearWall {
			continue
		}
		slimmer := (s.to-s.from)*best.thickness > (best.to-best.from)*s.thickness
		if !found || s.distance < best.distance-geom.Tolerance || s.distance < best.distance+geom.Tolerance && slimmer {
			best, found = s, true
		}
	}
	// A face may be drawn in pieces, and one side may run on down past the floor.
	lowest := func(normal geom.Vec, offset float64) float64 {
		base := math.Inf(1)
		for _, p := range panels {
			if facing(p, normal) && math.Abs(p.offset-offset) < geom.Tolerance {
				base = min(base, p.base)
			}
		}
		return base
	}
	best.base = max(lowest(best.normal, best.offset), lowest(best.normal.Scale(-1), best.thickness-best.offset))
	return best, found
}
