package rig

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"testing"
)

// STL is what a binary STL file holds, measured without the product's code.
type STL struct {
	// Bounds is the lowest corner, then the highest.
	Bounds []float64
	// Volume is negative if the triangles face inward.
	Volume    float64
	Triangles int
}

// ReadSTL ends the test unless the file is a binary STL.
func ReadSTL(t testing.TB, path string) STL {
	t.Helper()
	file, err := os.ReadFile(path)
	Must(t, err)
	if len(file) < 84 || len(file) != 84+50*int(binary.LittleEndian.Uint32(file[80:])) {
		t.Fatalf("%s, of %d bytes, is no binary STL", path, len(file))
	}
	facets := make([]struct {
		Normal  [3]float32
		Corners [3][3]float32
		Spare   uint16
	}, (len(file)-84)/50)
	Must(t, binary.Read(bytes.NewReader(file[84:]), binary.LittleEndian, facets))
	far := math.Inf(1)
	stl := STL{Bounds: []float64{far, far, far, -far, -far, -far}, Triangles: len(facets)}
	for _, facet := range facets {
		at := func(corner, axis int) float64 { return float64(facet.Corners[corner][axis%3]) }
		for axis := range 3 {
			stl.Volume += at(0, axis) * (at(1, axis+1)*at(2, axis+2) - at(1, axis+2)*at(2, axis+1)) / 6
			stl.Bounds[axis] = min(stl.Bounds[axis], at(0, axis), at(1, axis), at(2, axis))
			stl.Bounds[axis+3] = max(stl.Bounds[axis+3], at(0, axis), at(1, axis), at(2, axis))
		}
	}
	return stl
}
