package draft

import (
	"slices"
	"sync"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/internal/geom"
)

// Shape is a definition's own faces and edges, in its own axes. It is never changed once made.
type Shape struct {
	// Mesh has the faces as they are wound, and the vertices of stray edges too.
	Mesh geom.Mesh
	// Stray is the edges that bound no face.
	Stray []geom.Edge
	// FaceIDs and EdgeIDs are empty for faces that a draft drew.
	FaceIDs []bridge.Ref
	EdgeIDs map[geom.Edge]bridge.Ref

	solid func() (geom.Mesh, bool)
}

func newShape(mesh geom.Mesh, like *Shape) *Shape {
	s := &Shape{Mesh: mesh}
	if like != nil {
		s.Stray, s.FaceIDs, s.EdgeIDs = like.Stray, like.FaceIDs, like.EdgeIDs
	}
	s.solid = sync.OnceValues(func() (geom.Mesh, bool) {
		if !mesh.Closed() {
			return geom.Mesh{}, false
		}
		faces := mesh
		if len(s.Stray) > 0 {
			all := make([]int, len(mesh.Faces))
			for i := range all {
				all[i] = i
			}
			faces = mesh.Part(all)
		}
		outward, _ := faces.Outward()
		return outward, true
	})
	return s
}

// Solid returns the faces, all pointing outward, if they enclose a volume. Stray edges are left out.
func (s *Shape) Solid() (geom.Mesh, bool) { return s.solid() }

// shapesOf converts an answer. A definition that it does not mention has no faces or edges.
func shapesOf(asked []bridge.Ref, answer *bridge.Answer) map[bridge.Ref]*Shape {
	shapes := make(map[bridge.Ref]*Shape, len(asked))
	for _, raw := range answer.Shapes {
		shapes[raw.ID] = shapeOf(raw)
	}
	for _, ref := range asked {
		if shapes[ref] == nil {
			shapes[ref] = newShape(geom.Mesh{}, nil)
		}
	}
	return shapes
}

func shapeOf(raw bridge.Shape) *Shape {
	mesh := geom.Mesh{Vertices: raw.Vertices.Vecs(), Faces: make([]geom.Face, len(raw.Faces)), Soft: map[geom.Edge]bool{}}
	ids := &Shape{FaceIDs: make([]bridge.Ref, len(raw.Faces)), EdgeIDs: make(map[geom.Edge]bridge.Ref, len(raw.Edges)/4)}
	used := make(map[geom.Edge]bool, len(raw.Edges)/4)
	for i, face := range raw.Faces {
		mesh.Faces[i], ids.FaceIDs[i] = geom.Face{Loops: outerFirst(mesh, face.Loops), Look: lookOf(face.Look)}, face.ID
		for from, to := range mesh.Faces[i].Sides {
			used[geom.EdgeOf(from, to)] = true
		}
	}
	for numbers := range slices.Chunk(raw.Edges, 4) {
		edge := geom.EdgeOf(int(numbers[1]), int(numbers[2]))
		ids.EdgeIDs[edge] = bridge.Ref(numbers[0])
		if numbers[3] == 1 {
			mesh.Soft[edge] = true
		}
		if !used[edge] {
			ids.Stray = append(ids.Stray, edge)
		}
	}
	return newShape(mesh, ids)
}

// outerFirst puts the outer loop first and winds the holes against it. SketchUp promises neither.
func outerFirst(mesh geom.Mesh, loops [][]int) [][]int {
	if len(loops) == 1 {
		return loops
	}
	areas, outer := make([]geom.Vec, len(loops)), 0
	for i := range loops {
		if areas[i] = mesh.AreaVector(geom.Face{Loops: loops[i : i+1]}); areas[i].Len() > areas[outer].Len() {
			outer = i
		}
	}
	for i := range loops {
		if i != outer && areas[i].Dot(areas[outer]) > 0 {
			slices.Reverse(loops[i])
		}
	}
	loops[0], loops[outer] = loops[outer], loops[0]
	return loops
}

func lookOf(look bridge.Look) geom.Look {
	return geom.Look{Front: look.Material, Back: look.BackMaterial, Tag: look.Tag, Hidden: look.Hidden}
}

// setShape takes a shape as SketchUp reports it.
func (def *definition) setShape(reported *Shape) {
	if def.shape = reported; reported != nil && def.open != nil {
		def.shape = newShape(reported.Mesh.Transformed(def.open.Inverse()), reported)
	}
}

// currentShape returns the loaded shape, with what has since been set on single faces.
func (def *definition) currentShape() *Shape {
	if len(def.repainted) > 0 {
		looks := map[bridge.Ref]geom.Look{}
		for _, n := range def.repainted {
			looks[n.origin] = lookOf(n.Look)
		}
		mesh := def.shape.Mesh
		mesh.Faces = slices.Clone(mesh.Faces)
		for i, id := range def.shape.FaceIDs {
			if look, found := looks[id]; found {
				mesh.Faces[i].Look = look
			}
		}
		def.shape, def.repainted = newShape(mesh, def.shape), nil
	}
	return def.shape
}

// Shape returns the own faces and edges of a part or the Root, in its own axes.
func (d *Draft) Shape(e *Entity) (*Shape, error) {
	def := e.node.def
	if def == nil {
		return nil, NotAPart(e)
	}
	if def.unsettled {
		return nil, unsettled(e)
	}
	if err := d.load(Shapes, def); err != nil {
		return nil, err
	}
	return def.currentShape(), nil
}

// Solid returns a part's own faces in the world's axes, pointing outward, or says why they are no solid.
func (d *Draft) Solid(e *Entity) (geom.Mesh, error) {
	shape, err := d.Shape(e)
	if err != nil {
		return geom.Mesh{}, err
	}
	if solid, ok := shape.Solid(); ok {
		return solid.Transformed(e.World()), nil
	}
	if len(shape.Mesh.Faces) == 0 {
		return geom.Mesh{}, geom.Refuse(geom.NotSolid,
			"%s has no faces of its own. If it is an assembly, name a part inside it; list_entities with parent_id shows them", e)
	}
	open := shape.Mesh.OpenEdges()
	refusal := geom.Refuse(geom.NotSolid, "%s is not a solid: %d of its edges do not have exactly two faces", e, len(open))
	for _, edge := range open[:min(len(open), 8)] {
		refusal = refusal.Near(e.World().Point(shape.Mesh.Vertices[edge[0]].Lerp(shape.Mesh.Vertices[edge[1]], 0.5)))
	}
	return geom.Mesh{}, refusal
}

// NotAPart is the refusal for an entity that had to be a group or a component instance.
func NotAPart(e *Entity) error {
	return failure.New(failure.InvalidArguments, "%s is not a group or component. group_entities makes one of loose geometry.", e).
		With("entity_id", e.FirstID())
}

func unsettled(e *Entity) error {
	return failure.New(failure.Unsupported,
		"SketchUp merges and heals the loose geometry in %s as it is erased, grouped or ungrouped. Do that in one call and the rest in another.", e)
}
