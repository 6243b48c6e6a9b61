// Package camera places a camera so that a subject fills the picture.
package camera

import (
	"math"

	"github.com/trysquare/trysquare/internal/geom"
)

// Camera is a point of view, in millimetres.
type Camera struct {
	Eye, Target, Up geom.Vec
	// Spread is half the height of the picture at a distance of 1. It is 0 in parallel projection.
	Spread float64
	// Height is that of the picture in parallel projection.
	Height float64
}

// Views gives the direction of sight of each standard view.
var Views = map[string]geom.Vec{
	"iso": {-1, 1, -1}, "front": {0, 1, 0}, "back": {0, -1, 0}, "left": {1, 0, 0}, "right": {-1, 0, 0},
	"top": {0, 0, -1}, "bottom": {0, 0, 1},
}

// Looking returns the camera upright at eye, facing target. From above, +Y is up; from below, -Y.
func (c Camera) Looking(eye, target geom.Vec) Camera {
	forward, up := target.Sub(eye).Unit(), geom.Z
	if math.Hypot(forward[0], forward[1]) < 1e-6 {
		up = geom.Y.Scale(-forward[2])
	}
	c.Eye, c.Target, c.Up = eye, target, forward.Cross(up).Cross(forward).Unit()
	return c
}

// Forward is the direction of sight, at length 1.
func (c Camera) Forward() geom.Vec { return c.Target.Sub(c.Eye).Unit() }

// margin is how much larger the picture is than its subject.
const margin = 1.12

// Framing returns the camera facing the same way, placed so that the points are centred and all in view.
// aspect is the picture's width over its height.
func (c Camera) Framing(points []geom.Vec, aspect float64) Camera {
	if len(points) == 0 {
		return c
	}
	forward := c.Forward()
	right := forward.Cross(c.Up).Unit()
	axes := geom.Transform{X: right, Y: right.Cross(forward), Z: forward}
	toCamera := axes.Inverse()
	box := toCamera.Bounds(points)
	middle, size := box.Center(), box.Size()
	// The eye stays well outside the subject, so that nothing is clipped.
	reach := max(size.Len(), 1)
	eye := geom.Vec{middle[0], middle[1], middle[2] - 2*reach}
	if c.Spread == 0 {
		c.Height = max(size[1], size[0]/aspect, 1) * margin
	} else {
		// Each pair of opposite sides of the field of view is pushed in until both touch the subject.
		eye[2] = box.Min[2] - reach/20
		for axis, slope := range []float64{c.Spread * aspect / margin, c.Spread / margin} {
			low, high := math.Inf(1), math.Inf(-1)
			for _, point := range points {
				p := toCamera.Point(point)
				low, high = min(low, p[axis]+slope*p[2]), max(high, p[axis]-slope*p[2])
			}
			eye[axis], eye[2] = (low+high)/2, min(eye[2], (low-high)/(2*slope))
		}
	}
	c.Eye, c.Target, c.Up = axes.Point(eye), axes.Point(geom.Vec{eye[0], eye[1], middle[2]}), axes.Y
	return c
}
