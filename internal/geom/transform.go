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
func (t Transform) Point(p Vec) Vec { return t.Direction(p).Add(t.Origin) }

// Direction maps a direction, which translation leaves alone.
func (t Transform) Direction(v Vec) Vec {
	return Vec{
		t.X[0]*v[0] + t.Y[0]*v[1] + t.Z[0]*v[2],
		t.X[1]*v[0] + t.Y[1]*v[1] + t.Z[1]*v[2],
		t.X[2]*v[0] + t.Y[2]*v[1] + t.Z[2]*v[2],
	}
}

// Mul returns the map that applies inner first, then t.
func (t Transform) Mul(inner Transform) Transform {
	return Transform{t.Direction(inner.X), t.Direction(inner.Y), t.Direction(inner.Z), t.Point(inner.Origin)}
}

// About returns t acting about pivot in place of the origin.
func (t Transform) About(pivot Vec) Transform {
	return Translation(pivot).Mul(t).Mul(Translation(pivot.Scale(-1)))
}

// Det is the factor on volumes; it is negative for a mirror.
func (t Transform) Det() float64 { return t.X.Dot(t.Y.Cross(t.Z)) }

// Inverse undoes t, whose Det must not be zero.
func (t Transform) Inverse() Transform {
	k := 1 / t.Det()
	a, b, c := t.Y.Cross(t.Z).Scale(k), t.Z.Cross(t.X).Scale(k), t.X.Cross(t.Y).Scale(k)
	inverse := Transform{X: Vec{a[0], b[0], c[0]}, Y: Vec{a[1], b[1], c[1]}, Z: Vec{a[2], b[2], c[2]}}
	inverse.Origin = inverse.Direction(t.Origin).Scale(-1)
	return inverse
}

// Bounds returns the box round the points under t.
func (t Transform) Bounds(points []Vec) Box {
	box := EmptyBox()
	for _, p := range points {
		p = t.Point(p)
		box = box.Union(Box{p, p})
	}
	return box
}
