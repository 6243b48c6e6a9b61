// Package tools is what each tool does, a file for each family, and the one path that every call takes:
// check the arguments, run the tool on a draft, and submit the draft if the tool changes anything.
package tools

import (
	"encoding/json"
	"fmt"

	"github.com/trysquare/trysquare/internal/draft"
)

// effect is what a tool does to SketchUp.
type effect struct {
	// mutates is set for a tool whose draft is committed, and which so cannot succeed without a verdict.
	// The tool's JSON file tells clients the same.
	mutates bool
	// batchable is set for a tool that may be a step of a batch.
	batchable bool
	// modelless is set for a tool that works while no model is open.
	modelless bool
	// aloneWith names the argument with which a Transient tool opens an operation. Aborting that raises the revision,
	// so such a call runs alone, like a mutation.
	aloneWith string
	draft.Manner
}

// submits reports whether the tool's draft goes to SketchUp, to stay or to be taken back.
func (e effect) submits() bool { return e.mutates || e.Transient }

// sequel is what a Transient tool returns. Told how its plan ended, it gives the result.
type sequel func(submitted error) (any, error)

var (
	// reads looks at the model as SketchUp has it.
	reads = effect{}
	// measures looks at the draft, and so may follow other steps in a batch.
	measures = effect{batchable: true}
	// edits changes the model in one undo step.
	edits = effect{mutates: true, batchable: true, Manner: draft.Manner{Operation: true, Undoable: true}}
	// editsAlone is edits for a tool whose outcome the draft cannot foresee.
	editsAlone = effect{mutates: true, Manner: edits.Manner}
	// acts changes what SketchUp's undo does not cover. Its steps put things back themselves on a mismatch.
	acts = effect{mutates: true}
)

type tool struct {
	effect
	run func(*job, json.RawMessage) (any, error)
}

var registry = map[string]tool{}

// define registers a tool. Its arguments have passed its schema, and its result must marshal as an object.
func define[Arguments, Result any](name string, does effect, run func(*job, Arguments) (Result, error)) {
	registry[name] = tool{does, func(j *job, raw json.RawMessage) (any, error) {
		var arguments Arguments
		if err := json.Unmarshal(raw, &arguments); err != nil {
			return nil, fmt.Errorf("%s takes other arguments than its schema: %w", name, err)
		}
		return run(j, arguments)
	}}
}

// none is the arguments of a tool that has none of its own.
type none struct{}
