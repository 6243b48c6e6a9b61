package geom

import "math"

// xyz is a Vec for inner loops. The compiler keeps a struct in registers, but copies an array through
// memory at each step of a sum, which takes ten times as long.
type xyz struct{ x, y, z float64 }

func (a *Vec) xyz() xyz { return xyz{a[0], a[1], a[2]} }

func (a xyz) vec() Vec { return Vec{a.x, a.y, a.z} }

func (a xyz) storeIn(v *Vec) { v[0], v[1], v[2] = a.x, a.y, a.z }

func (a xyz) add(b xyz) xyz { return xyz{a.x + b.x, a.y + b.y, a.z + b.z} }

func (a xyz) sub(b xyz) xyz { return xyz{a.x - b.x, a.y - b.y, a.z - b.z} }

func (a xyz) scale(s float64) xyz { return xyz{a.x * s, a.y * s, a.z * s} }

func (a xyz) dot(b xyz) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a xyz) cross(b xyz) xyz { return xyz{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

func (a xyz) len() float64 { return math.Sqrt(a.dot(a)) }

func (a xyz) unit() xyz {
	length := a.len()
	if length == 0 {
		return xyz{}
	}
	return xyz{a.x / length, a.y / length, a.z / length}
}

func (a xyz) lerp(b xyz, t float64) xyz { return a.add(b.sub(a).scale(t)) }
