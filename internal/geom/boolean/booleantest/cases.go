package booleantest

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/shape"
)

// Case is a chain with the measures of its result. Faces is 0 where the count is not fixed.
type Case struct {
	Chain
	Expect Measures
}

// Measures describes a solid.
type Measures struct {
	Volume, Area float64
	Min, Max     geom.Vec
	Faces        int
}

type toolCall struct {
	Tool, As  string
	Arguments arguments
}

type arguments struct {
	Origin, Center, Pivot, Translation geom.Vec
	Width, Depth, Height, Radius       float64
	Segments                           int
	Vertices                           []geom.Vec
	Faces                              [][]int
	Operation                          string
	Entity                             string   `json:"entity_id"`
	Target                             string   `json:"target_id"`
	Tools                              []string `json:"tool_ids"`
	Axis                               geom.Vec `json:"rotation_axis"`
	Degrees                            float64  `json:"rotation_degrees"`
}

// ReadCases reads batches of tool calls, in each of which all operations are made on one part.
func ReadCases(path string) ([]Case, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var batches []struct {
		Name   string
		Expect Measures
		Steps  []toolCall
	}
	if err := json.Unmarshal(text, &batches); err != nil {
		return nil, err
	}
	cases := make([]Case, len(batches))
	for i, batch := range batches {
		cases[i].Name, cases[i].Expect = batch.Name, batch.Expect
		parts := map[string]geom.Mesh{}
		for _, call := range batch.Steps {
			if err := cases[i].read(call, parts); err != nil {
				return nil, fmt.Errorf("%s: %w", batch.Name, err)
			}
		}
	}
	return cases, nil
}

func (c *Chain) read(call toolCall, parts map[string]geom.Mesh) (err error) {
	a, name := call.Arguments, "$"+call.As
	switch call.Tool {
	case "add_box":
		parts[name] = Box(a.Origin, geom.Vec{a.Width, a.Depth, a.Height})
	case "add_cylinder":
		parts[name], err = shape.Cylinder(a.Radius, a.Height, a.Segments)
		parts[name] = parts[name].Transformed(geom.Translation(a.Center))
	case "add_mesh":
		parts[name], err = shape.Polyhedron(a.Vertices, a.Faces)
	case "transform_entity":
		move := geom.Translation(a.Translation).Mul(geom.Rotation(a.Axis, a.Degrees).About(a.Pivot))
		parts[a.Entity] = parts[a.Entity].Transformed(move)
	case "boolean_operation":
		step := Step{Operation: a.Operation}
		for _, tool := range a.Tools {
			step.Tools = append(step.Tools, parts[tool])
		}
		c.Start, c.Steps = parts[a.Target], append(c.Steps, step)
	default:
		err = fmt.Errorf("unknown tool %s", call.Tool)
	}
	return err
}

// Joinery reports whether the case is of the size of a joint: boards, and a few holes in them.
func (c Case) Joinery() bool {
	return strings.HasPrefix(c.Name, "flush") || strings.HasPrefix(c.Name, "oblique") || strings.HasPrefix(c.Name, "drilled")
}

// Box returns a box by its lowest corner and its size.
func Box(origin, size geom.Vec) geom.Mesh {
	return shape.Box(size).Transformed(geom.Translation(origin))
}
