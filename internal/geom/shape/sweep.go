package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/trysquare/trysquare/internal/geom"
)

// Sweep carries a profile along a path without twist, and mitres the corners. Looking along the first
// segment, the profile's X is to the right and its Y up; if that segment is plumb they are the world's
// X and Y. The path is closed if it ends where it starts.
func Sweep(profile Profile, path []geom.Vec) (geom.Mesh, error) {
	section, err := profile.ring("the profile")
	if err = cmp.Or(err, CheckFinite("the path", path...)); err != nil {
		return geom.Mesh{}, err
	}
	closed := len(path) > 2 && path[0].Dist(path[len(path)-1]) < geom.Tolerance
	var stops []geom.Vec
	for _, i := range Turning(path, closed) {
		stops = append(stops, path[i])
	}
	if len(stops) < 2 {
		return geom.Mesh{}, geom.Refuse(geom.Invalid, "the path needs at least two different points")
	}
	if closed && stops[0] != path[0] {
		// The start lay along a segment, which must still be the first.
		stops = slices.Concat(stops[len(stops)-1:], stops[:len(stops)-1])
	}
	smooth := curved(stops, closed)
	if closed {
		stops = append(stops, stops[0])
	}
	if err := CheckFaces(float64(len(section)) * float64(len(stops)-1)); err != nil {
		return geom.Mesh{}, err
	}
	joints, err := mitres(section, stops, closed)
	if err != nil {
		return geom.Mesh{}, err
	}
	m := geom.Mesh{Soft: map[geom.Edge]bool{}}
	rings := make([][]int, len(joints))
	for k, joint := range joints {
		if k < len(smooth) {
			if rings[k] = addVertices(&m, joint.points); smooth[k] {
				softenRing(&m, rings[k])
			}
		} else if rings[k] = matching(joints[0].points, joint.points); rings[k] == nil {
			return geom.Mesh{}, geom.Refuse(geom.Invalid, "the profile comes back turned, as the closed path is not flat; sweep it as an open path, or in parts").Near(stops[0])
		}
		if k > 0 {
			addBand(&m, section, rings[k-1], rings[k])
		}
	}
	if !closed {
		addCaps(&m, rings[0], rings[len(rings)-1])
	}
	if at, found := collision(section, joints, closed); found {
		return geom.Mesh{}, geom.Refuse(geom.Invalid, "the sweep runs into itself; use a smaller profile, or sweep the path in parts and unite them").Near(at)
	}
	if m.Volume() < 0 {
		m = m.Reversed()
	}
	return checked(merged(m, rounding/100))
}

// mitre is the section where it meets a stop of the path, in a plane whose normal points onward.
type mitre struct {
	points []geom.Vec
	normal geom.Vec
}

func mitres(section ring, stops []geom.Vec, closed bool) ([]mitre, error) {
	last := len(stops) - 1
	heading := func(segment int) geom.Vec {
		if closed {
			segment = (segment + last) % last
		}
		segment = max(0, min(last-1, segment))
		return stops[segment+1].Sub(stops[segment]).Unit()
	}
	frame := upright(heading(0))
	joints := make([]mitre, len(stops))
	for k, stop := range stops {
		folds := geom.Refuse(geom.Invalid, "the path turns too tightly for the profile, so a mitre folds over; use a smaller profile or a wider turn").Near(stop)
		along, normal := heading(max(0, k-1)), heading(k-1).Add(heading(k)).Unit()
		if along.Dot(normal) < 1e-3 {
			return nil, folds
		}
		joints[k] = mitre{make([]geom.Vec, len(section)), normal}
		for i, p := range section {
			offset := frame.Direction(p.at)
			joints[k].points[i] = stop.Add(offset).Sub(along.Scale(offset.Dot(normal) / along.Dot(normal)))
			if k > 0 && joints[k].points[i].Sub(joints[k-1].points[i]).Dot(along) < rounding {
				return nil, folds.Near(stops[k-1])
			}
		}
		if k > 0 {
			frame = pastMitre(frame, normal)
		}
	}
	return joints, nil
}

func plumb(heading geom.Vec) bool { return heading.Cross(geom.Z).Len() <= rounding }

// upright returns the axes of a profile that sets out along heading.
func upright(heading geom.Vec) geom.Transform {
	frame := geom.Identity
	if !plumb(heading) {
		frame.X = heading.Cross(geom.Z).Unit()
		frame.Y = frame.X.Cross(heading)
	}
	return frame
}

// pastMitre carries a profile's axes round a corner, by mirroring them in its mitre.
func pastMitre(frame geom.Transform, normal geom.Vec) geom.Transform {
	frame.X = frame.X.Sub(normal.Scale(2 * frame.X.Dot(normal)))
	frame.Y = frame.Y.Sub(normal.Scale(2 * frame.Y.Dot(normal)))
	return frame
}

// Bank returns the most degrees by which Sweep's mitres tip a profile sideways, as where a slope turns
// onto a landing, and the start of that segment. It is 0 for a round profile, on which it does not show.
func Bank(profile Profile, path []geom.Vec) (degrees float64, at geom.Vec) {
	if section, err := profile.ring("the profile"); err != nil || section.round() {
		return 0, at
	}
	var frame geom.Transform
	var before geom.Vec
	stops := Turning(path, false)
	for k := 1; k < len(stops); k++ {
		start := path[stops[k-1]]
		heading := path[stops[k]].Sub(start).Unit()
		if before != (geom.Vec{}) {
			frame = pastMitre(frame, before.Add(heading).Unit())
		} else if frame = upright(heading); plumb(heading) {
			// Level means nothing until the path leaves the plumb.
			continue
		}
		if before = heading; !plumb(heading) {
			turn := degreesBetween(frame.X, upright(heading).X)
			if tipped := min(turn, 180-turn); tipped > degrees+rounding {
				degrees, at = tipped, start
			}
		}
	}
	return degrees, at
}

// round reports whether the ring is a circle about the origin.
func (r ring) round() bool {
	radius := r[0].at.Len()
	return !slices.ContainsFunc(r, func(p ringPoint) bool { return !p.smooth || math.Abs(p.at.Len()-radius) > radius/100 })
}

// matching returns where in first each point of again is, or nil if they are not the same ring.
func matching(first, again []geom.Vec) []int {
	indices := geom.Welded(slices.Concat(first, again))[len(first):]
	for i, v := range indices {
		if v != (indices[0]+i)%len(first) {
			return nil
		}
	}
	return indices
}

// collision returns a place where two lengths of a sweep that are not neighbours meet.
func collision(section ring, joints []mitre, closed bool) (geom.Vec, bool) {
	boxes := make([]geom.Box, len(joints)-1)
	for k := range boxes {
		boxes[k] = geom.BoxOf(joints[k].points...).Union(geom.BoxOf(joints[k+1].points...))
	}
	length := func(k int) geom.Mesh {
		m := geom.Mesh{Soft: map[geom.Edge]bool{}}
		from, to := addVertices(&m, joints[k].points), addVertices(&m, joints[k+1].points)
		addBand(&m, section, from, to)
		addCaps(&m, from, to)
		return m
	}
	// beyond reports whether length k is wholly past the mitre at the end of length i.
	beyond := func(k, i int) bool {
		end, least := joints[i+1], math.Inf(1)
		for _, joint := range joints[k : k+2] {
			for _, p := range joint.points {
				least = min(least, p.Sub(end.points[0]).Dot(end.normal))
			}
		}
		return least > rounding
	}
	for _, pair := range geom.OverlappingPairs(boxes) {
		i, k := pair[0], pair[1]
		if k-i == 1 || closed && k-i == len(boxes)-1 || beyond(k, i) || beyond(i, k) {
			continue
		}
		if a, b := length(i), length(k); geom.Within(a, b, 0) {
			_, at, _ := geom.Distance(a, b)
			return at, true
		}
	}
	return geom.Vec{}, false
}
