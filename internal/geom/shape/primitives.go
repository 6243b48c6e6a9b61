package shape

import (
	"cmp"

	"github.com/trysquare/trysquare/internal/geom"
)

// Box returns the box from the origin to size. Its faces are bottom, top, front, back, left and right.
func Box(size geom.Vec) geom.Mesh {
	corners := geom.Box{Max: size}.Corners()
	m := geom.Mesh{Vertices: corners[:]}
	for _, loop := range [][]int{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		m.Faces = append(m.Faces, geom.Face{Loops: [][]int{loop}})
	}
	return m
}

// Cylinder stands on the origin, with its first vertex on +X.
func Cylinder(radius, height float64, segments int) (geom.Mesh, error) {
	if err := CheckSize("radius", radius); err != nil {
		return geom.Mesh{}, err
	}
	return Cone(radius, radius, height, segments)
}

// Cone stands on the origin, with its first vertex on +X. One of its radii may be 0.
func Cone(radius, topRadius, height float64, segments int) (geom.Mesh, error) {
	err := cmp.Or(CheckSize("height", height), checkSegments(segments, 3, float64(segments)+2))
	section := ring{{}}
	if radius != 0 || topRadius == 0 {
		err = cmp.Or(err, CheckSize("radius", radius))
		section = append(section, ringPoint{at: geom.Vec{radius}})
	}
	if topRadius != 0 {
		err = cmp.Or(err, CheckSize("the top radius", topRadius))
		section = append(section, ringPoint{at: geom.Vec{topRadius, height}})
	}
	if err != nil {
		return geom.Mesh{}, err
	}
	return checked(lathe(append(section, ringPoint{at: geom.Vec{0, height}}), 360, segments))
}

// Sphere is centred on the origin, with segments round its equator and half as many bands, or two.
func Sphere(radius float64, segments int) (geom.Mesh, error) {
	bands := max(2, segments/2)
	if err := cmp.Or(CheckSize("radius", radius), checkSegments(segments, 3, float64(segments)*float64(bands))); err != nil {
		return geom.Mesh{}, err
	}
	section := make(ring, bands+1)
	for i := range section {
		sin, cos := geom.SinCos(180 * float64(i) / float64(bands))
		section[i] = ringPoint{geom.Vec{radius * sin, -radius * cos}, 180/float64(bands) < smoothTurn}
	}
	return checked(lathe(section, 360, segments))
}
