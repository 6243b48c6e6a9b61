package building

import (
	"math"

	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/boolean"
	"github.com/trysquare/trysquare/internal/geom/shape"
)

// Infill returns the solid that carries a wall up to the roof's underside, closing a gable or a shed's high sides.
// It has no faces unless the roof rests on the wall, the wall runs along the footprint's edge, and daylight shows between them.
func (r Roof) Infill(wall Standing) (geom.Mesh, error) {
	plate, bears := wall.Plate()
	if r.Type != Gable && r.Type != Shed || !bears || math.Abs(plate-r.Elevation) > geom.Tolerance || !r.follows(wall) {
		return geom.Mesh{}, nil
	}
	// The attic is a very thick roof, sunk until its top is this one's underside.
	sin, cos := geom.SinCos(r.Pitch)
	height := (geom.BoxOf(r.Footprint...).Size().Len()+r.Overhang)*sin/cos + 1
	thick := r
	thick.Thickness, thick.Elevation = 2*height*cos, r.Elevation-2*height
	attic, err := thick.Build()
	if err != nil {
		return geom.Mesh{}, err
	}
	raised, err := wall.raised(plate, height)
	if err != nil {
		return geom.Mesh{}, err
	}
	if shared, err := boolean.Overlap(raised, attic); err != nil || shared == 0 {
		return geom.Mesh{}, err
	}
	infill, err := boolean.Intersection(raised, attic)
	// Under an eave there is only a wedge, which cannot be seen from outside.
	if err != nil || infill.Bounds().Size()[2] < 1.5*wall.Thickness*sin/cos {
		return geom.Mesh{}, err
	}
	return infill, nil
}

// follows reports whether a wall runs along a side of the footprint, and so is no partition.
func (r Roof) follows(wall Standing) bool {
	for i, from := range r.Footprint {
		side := level(r.Footprint[(i+1)%len(r.Footprint)].Sub(from))
		for _, share := range []float64{0.5, 0.25, 0.75} {
			at, found := wallAt(wall.Mesh, level(from).Add(side.Scale(share)))
			if found && at.to-at.from > at.thickness && math.Abs(at.normal.Dot(side)) < 0.01*side.Len() {
				return true
			}
		}
	}
	return false
}

// raised returns the wall's level top at plate, drawn up by height.
func (s Standing) raised(plate, height float64) (geom.Mesh, error) {
	var prisms []geom.Mesh
	for _, f := range s.Mesh.Faces {
		if s.Mesh.Normal(f).Dist(geom.Z) >= 1e-5 || s.Mesh.Vertices[f.Loops[0][0]][2] < plate-geom.Tolerance {
			continue
		}
		var loops []shape.Profile
		for _, loop := range f.Loops {
			points := make([]geom.Vec, len(loop))
			for i, v := range loop {
				points[i] = level(s.Mesh.Vertices[v])
			}
			loops = append(loops, profileOf(points))
		}
		prism, err := shape.Extrude(loops[0], loops[1:], height, 1)
		if err != nil {
			return geom.Mesh{}, err
		}
		prisms = append(prisms, lifted(prism, plate))
	}
	if len(prisms) == 1 {
		return prisms[0], nil
	}
	return boolean.Union(prisms[0], prisms[1:]...)
}
