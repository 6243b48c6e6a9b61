package tools

import (
	"math"
	"slices"

	"github.com/trysquare/trysquare/internal/draft"
	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/shape"
)

// shell is faces of a part, or of the root, that edges connect.
type shell struct {
	holder *draft.Entity
	// faces are indices into the holder's shape, and mesh is those faces in the world's axes.
	faces []int
	mesh  geom.Mesh
	// picked is the face of mesh that the shell was found by.
	picked int
}

// shellOf returns the shell that a face belongs to.
func (j *job) shellOf(face *draft.Entity) (shell, error) {
	holder := face.Parent()
	own, err := j.Shape(holder)
	if err != nil {
		return shell{}, err
	}
	at := slices.Index(own.FaceIDs, face.ShapeID())
	for _, faces := range own.Mesh.ShellFaces() {
		if picked := slices.Index(faces, at); picked >= 0 {
			return shell{holder, faces, own.Mesh.Part(faces).Transformed(holder.World()), picked}, nil
		}
	}
	return shell{}, invalid("%s was redrawn by an earlier step. Find the new face with get_entity, in another call.", face)
}

// reshaped is the result of changing a shell: the part that holds it, or its own measures if it lies loose.
type reshaped struct {
	changed
	Bounds *boundsView `json:"bounds,omitempty"`
	Volume float64     `json:"volume,omitempty"`
}

func (j *job) reportShell(holder *draft.Entity, mesh geom.Mesh) (result reshaped, err error) {
	if holder.IsPart() {
		result.changed, err = j.report(holder)
		return result, err
	}
	if result.Bounds = j.unit.bounds(mesh.Bounds()); mesh.Closed() {
		solid, _ := mesh.Outward()
		result.Volume = j.unit.volume(solid.Volume())
	}
	return result, nil
}

// pushPull moves a face along direction. Without one it moves out of its solid, or else the way that it faces.
func (j *job) pushPull(face *draft.Entity, direction geom.Vec, distance float64) (result reshaped, err error) {
	p, err := j.shellOf(face)
	if err != nil {
		return result, err
	}
	normal := p.mesh.Normal(p.mesh.Faces[p.picked])
	if direction == (geom.Vec{}) {
		if direction, err = j.outOf(p); err != nil {
			return result, err
		}
	}
	if math.Abs(direction.Dot(normal)) < 0.999 {
		return result, invalid("A face is pushed or pulled square to itself. Leave direction out, or move the face with transform_entity.")
	}
	after, err := shape.PushPull(p.mesh, p.picked, math.Copysign(1, direction.Dot(normal))*distance)
	if err != nil {
		return result, err
	}
	slid := len(after.Vertices) == len(p.mesh.Vertices) && slices.EqualFunc(after.Faces, p.mesh.Faces, func(a, b geom.Face) bool {
		return slices.EqualFunc(a.Loops, b.Loops, slices.Equal)
	})
	if slid {
		err = j.slide(p, after)
	} else {
		err = j.Redraw(p.holder, p.faces, after)
	}
	if err != nil {
		return result, err
	}
	if result, err = j.reportShell(p.holder, after); err == nil && slid && !p.holder.IsPart() {
		result.changed, err = j.report(face)
	}
	return result, err
}

// outOf returns the picked face's normal, turned away from the material if there is any.
func (j *job) outOf(p shell) (geom.Vec, error) {
	own, err := j.Shape(p.holder)
	if err != nil {
		return geom.Vec{}, err
	}
	// Only the whole part can tell whether the shell is a cavity in it.
	if solid, closed := own.Solid(); closed {
		solid = solid.Part(p.faces[p.picked : p.picked+1]).Transformed(p.holder.World())
		return solid.Normal(solid.Faces[0]), nil
	}
	mesh := p.mesh
	if mesh.Closed() {
		mesh, _ = mesh.Outward()
	}
	return mesh.Normal(mesh.Faces[p.picked]), nil
}

// slide moves a shell's vertices to where after has them, so that its faces and edges stay the same entities.
func (j *job) slide(p shell, after geom.Mesh) error {
	own, err := j.Shape(p.holder)
	if err != nil {
		return err
	}
	var used []int
	for _, i := range p.faces {
		used = append(used, slices.Concat(own.Mesh.Faces[i].Loops...)...)
	}
	slices.Sort(used)
	places, inward := slices.Clone(own.Mesh.Vertices), p.holder.World().Inverse()
	for k, v := range slices.Compact(used) {
		places[v] = places[v].Add(inward.Direction(after.Vertices[k].Sub(p.mesh.Vertices[k])))
	}
	return j.MoveVertices(p.holder, places)
}
