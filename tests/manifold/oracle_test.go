// Package manifold_test checks the boolean kernel against npm's manifold-3d, and times the two side by side.
package manifold_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/trysquare/trysquare/internal/geom"
	"github.com/trysquare/trysquare/internal/geom/boolean/booleantest"
)

// oracle is a running oracle.js.
type oracle struct {
	requests *json.Encoder
	answers  *json.Decoder
}

type triangleMesh struct {
	Positions []float64 `json:"positions"`
	Triangles []int     `json:"triangles"`
}

type requestStep struct {
	Operation string         `json:"operation"`
	Tools     []triangleMesh `json:"tools"`
}

type request struct {
	Start triangleMesh  `json:"start"`
	Steps []requestStep `json:"steps"`
	Runs  int           `json:"runs"`
}

type answer struct {
	Results []struct{ Volume, Area float64 }
	Seconds float64
}

func startOracle(t testing.TB) oracle {
	t.Helper()
	if _, err := os.Stat("node_modules/manifold-3d"); err != nil {
		const advice = "manifold-3d is missing; run `npm ci --prefix tests/manifold`"
		if os.Getenv("CI") != "" {
			t.Fatal(advice)
		}
		t.Skip(advice)
	}
	node := exec.Command("node", "oracle.js")
	node.Stderr = os.Stderr
	in, err := node.StdinPipe()
	check(t, err)
	out, err := node.StdoutPipe()
	check(t, err)
	check(t, node.Start())
	t.Cleanup(func() {
		check(t, in.Close())
		check(t, node.Wait())
	})
	return oracle{json.NewEncoder(in), json.NewDecoder(out)}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (o oracle) ask(t testing.TB, chain booleantest.Chain, runs int) (a answer) {
	t.Helper()
	r := request{Start: triangulated(chain.Start), Steps: make([]requestStep, len(chain.Steps)), Runs: runs}
	for i, step := range chain.Steps {
		r.Steps[i].Operation = step.Operation
		for _, tool := range step.Tools {
			r.Steps[i].Tools = append(r.Steps[i].Tools, triangulated(tool))
		}
	}
	check(t, o.requests.Encode(r))
	check(t, o.answers.Decode(&a))
	return a
}

func triangulated(m geom.Mesh) (out triangleMesh) {
	for _, p := range m.Vertices {
		out.Positions = append(out.Positions, p[:]...)
	}
	for _, f := range m.Faces {
		for _, triangle := range m.Triangulate(f) {
			out.Triangles = append(out.Triangles, triangle[:]...)
		}
	}
	return out
}
