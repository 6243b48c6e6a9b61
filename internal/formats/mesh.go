package formats

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/trysquare/trysquare/internal/geom"
)

// Mesh is what a mesh file holds, in the file's own unit.
type Mesh struct {
	Faces  int
	Bounds geom.Box
}

// Measurable reports whether Measure reads files with that extension.
func Measurable(extension string) bool { return extension == "stl" || extension == "obj" }

// Measure reads an STL or OBJ file through, and returns why it is not one.
func Measure(path, extension string) (Mesh, error) {
	file, err := open(path)
	if err != nil {
		return Mesh{}, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	info, err := file.Stat()
	if err != nil {
		return Mesh{}, err
	}
	in := bufio.NewReader(file)
	if extension == "obj" {
		mesh, _, err := measureText(in, "v", "f")
		return mesh, err
	}
	// A binary file may start with "solid" too, so only its length tells it from text.
	if head, _ := in.Peek(stlHead); len(head) == stlHead {
		if count := int64(binary.LittleEndian.Uint32(head[80:])); info.Size() == stlHead+stlFacet*count {
			return measureBinarySTL(in, int(count))
		}
	}
	mesh, last, err := measureText(in, "vertex", "endfacet")
	if err == nil && last != "endsolid" {
		err = errors.New("not a whole .stl file")
	}
	return mesh, err
}

const stlHead, stlFacet = 84, 50

func measureBinarySTL(in *bufio.Reader, count int) (Mesh, error) {
	mesh := Mesh{count, geom.EmptyBox()}
	_, err := in.Discard(stlHead)
	var facet [stlFacet]byte
	for ; count > 0 && err == nil; count-- {
		_, err = io.ReadFull(in, facet[:])
		for corner := 1; corner <= 3; corner++ {
			var p geom.Vec
			for axis := range p {
				p[axis] = float64(math.Float32frombits(binary.LittleEndian.Uint32(facet[12*corner+4*axis:])))
			}
			mesh.Bounds = mesh.Bounds.Union(geom.Box{Min: p, Max: p})
		}
	}
	return mesh, err
}

// measureText reads lines that start with a keyword, and also returns the last line's.
func measureText(in io.Reader, vertex, face string) (mesh Mesh, last string, err error) {
	mesh.Bounds = geom.EmptyBox()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		words := strings.Fields(lines.Text())
		if len(words) == 0 {
			continue
		}
		switch last = strings.ToLower(words[0]); last {
		case face:
			mesh.Faces++
		case vertex:
			p, ok := point(words[1:])
			if !ok {
				return mesh, last, fmt.Errorf("the vertex %.80q", lines.Text())
			}
			mesh.Bounds = mesh.Bounds.Union(geom.Box{Min: p, Max: p})
		}
	}
	return mesh, last, lines.Err()
}

func point(words []string) (p geom.Vec, ok bool) {
	if len(words) < len(p) {
		return p, false
	}
	for axis := range p {
		var err error
		if p[axis], err = strconv.ParseFloat(words[axis], 64); err != nil {
			return p, false
		}
	}
	return p, true
}
