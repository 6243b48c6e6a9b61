package geom

import "math"

// Transform is an affine map: where the three unit axes and the origin go.
type Transform struct{ X, Y, Z, Origin Vec }

// Identity changes nothing.
var Identity = Transform{X: X, Y: Y, Z: Z}

// Translation moves by v.
func Translation(v Vec) Transform { return Transform{X, Y, Z, v} }

// Scaling scales each axis about the origin.
func Scaling(s Vec) Transform { return Transform{X: X.Scale(s[0]), Y: Y.Scale(s[1]), Z: Z.Scale(s[2])} }

// Rotation turns counter-clockwise about an axis through the origin.
func Rotation(axis Vec, degrees float64) Transform {
	sin, cos := SinCos(degrees)
	n := axis.Unit()
	turn := func(v Vec) Vec {
		return v.Scale(cos).Add(n.Cross(v).Scale(sin)).Add(n.Scale(n.Dot(v) * (1 - cos)))
	}
	return Transform{X: turn(X), Y: turn(Y), Z: turn(Z)}
}

// SinCos takes degrees, and is exact at quarter turns so that square work stays square.
func SinCos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	sin, cos = math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// Point maps a point.
func (t Transform) Point(p Vec) Vec { return t.point(&p).vec() }

func (t *Transform) point(p *Vec) xyz { return t.direction(p).add(t.Origin.xyz()) }

// Direction maps a direction, which translation leaves alone.
func (t Transform) Direction(v Vec) Vec { return t.direction(&v).vec() }

func (t *Transform) direction(v *Vec) xyz {
	return t.X.xyz().scale(v[0]).add(t.Y.xyz().scale(v[1])).add(t.Z.xyz().scale(v[2]))
}

// Mul returns the map that applies inner first, then t.
func (t Transform) Mul(inner Transform) Transform {
	return Transform{t.direction(&inner.X).vec(), t.direction(&inner.Y).vec(), t.direction(&inner.Z).vec(), t.point(&inner.Origin).vec()}
}

// About returns t acting about pivot in place of the origin.
func (t Transform) About(pivot Vec) Transform {
	return Translation(pivot).Mul(t).Mul(Translation(pivot.Scale(-1)))
}

// Det is the factor on volumes; it is negative for a mirror.
func (t Transform) Det() float64 { return t.X.xyz().dot(t.Y.xyz().cross(t.Z.xyz())) }

// Inverse undoes t, whose Det must not be zero.
func (t Transform) Inverse() Transform {
	k, x, y, z := 1/t.Det(), t.X.xyz(), t.Y.xyz(), t.Z.xyz()
	a, b, c := y.cross(z).scale(k), z.cross(x).scale(k), x.cross(y).scale(k)
	inverse := Transform{X: Vec{a.x, b.x, c.x}, Y: Vec{a.y, b.y, c.y}, Z: Vec{a.z, b.z, c.z}}
	inverse.direction(&t.Origin).scale(-1).storeIn(&inverse.Origin)
	return inverse
}

// Bounds returns the box round the points under t.
func (t Transform) Bounds(points []Vec) Box {
	box := EmptyBox()
	for i := range points {
		var p Vec
		t.point(&points[i]).storeIn(&p)
		box.Include(&p)
	}
	return box
}
