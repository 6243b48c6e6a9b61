package rig

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/trysquare/trysquare/internal/call"
)

// Result is a JSON value. Its methods take a gjson path, such as "entity.bounds.min.0" or "entities.#.id", or
// none for the value itself. A path that is missing or of another type ends the test.
type Result struct {
	// Image is the picture that came beside a tool's result, if any.
	Image *call.Image

	t     testing.TB
	value gjson.Result
}

// Parse reads JSON.
func Parse[Text string | []byte](t testing.TB, text Text) Result {
	t.Helper()
	if !gjson.Valid(string(text)) {
		t.Fatalf("not JSON: %.2000q", text)
	}
	return Result{t: t, value: gjson.Parse(string(text))}
}

// String is the JSON text.
func (r Result) String() string { return r.value.Raw }

// Has reports whether the path leads to anything but null.
func (r Result) Has(path string) bool { return r.value.Get(path).Type != gjson.Null }

// Get is the value at a path.
func (r Result) Get(path ...string) Result {
	r.t.Helper()
	return Result{t: r.t, value: r.at(path, "value", gjson.Result.Exists)}
}

// Num is a number.
func (r Result) Num(path ...string) float64 {
	r.t.Helper()
	return r.at(path, "number", func(v gjson.Result) bool { return v.Type == gjson.Number }).Num
}

// Int is a whole number.
func (r Result) Int(path ...string) int {
	r.t.Helper()
	whole := func(v gjson.Result) bool { return v.Type == gjson.Number && v.Num == math.Trunc(v.Num) }
	return int(r.at(path, "whole number", whole).Int())
}

// Str is a string.
func (r Result) Str(path ...string) string {
	r.t.Helper()
	return r.at(path, "string", func(v gjson.Result) bool { return v.Type == gjson.String }).Str
}

// Bool is true or false.
func (r Result) Bool(path ...string) bool {
	r.t.Helper()
	return r.at(path, "boolean", gjson.Result.IsBool).Bool()
}

// Len is the length of an array.
func (r Result) Len(path ...string) int {
	r.t.Helper()
	return len(r.List(path...))
}

// List is the members of an array.
func (r Result) List(path ...string) []Result {
	r.t.Helper()
	var members []Result
	for _, member := range r.at(path, "array", gjson.Result.IsArray).Array() {
		members = append(members, Result{t: r.t, value: member})
	}
	return members
}

// Nums is an array of numbers.
func (r Result) Nums(path ...string) (numbers []float64) {
	r.t.Helper()
	r.Decode(&numbers, path...)
	return numbers
}

// Strs is an array of strings.
func (r Result) Strs(path ...string) (texts []string) {
	r.t.Helper()
	r.Decode(&texts, path...)
	return texts
}

// Decode unmarshals a value.
func (r Result) Decode(into any, path ...string) {
	r.t.Helper()
	Must(r.t, json.Unmarshal([]byte(r.Get(path...).String()), into))
}

func (r Result) at(path []string, kind string, is func(gjson.Result) bool) gjson.Result {
	r.t.Helper()
	value := r.value
	for _, step := range path {
		value = value.Get(step)
	}
	if !is(value) {
		r.t.Fatalf("no %s at %q in %.2000s", kind, strings.Join(path, "."), r)
	}
	return value
}
