package tools

import (
	"testing"

	"github.com/trysquare/trysquare/skills"
)

// Clients and the relay go by the JSON file, and the dispatcher by the effect.
func TestEachToolMutatesAsItsFileSays(t *testing.T) {
	for _, declared := range skills.Tools() {
		code, defined := registry[declared.Name]
		if !defined && aboutHost[declared.Name] == nil {
			t.Errorf("%s has a file and no code", declared.Name)
		} else if code.mutates == declared.ReadOnly {
			t.Errorf("%s has mutates %v in its file, and %v in its effect", declared.Name, !declared.ReadOnly, code.mutates)
		}
	}
	for name, code := range registry {
		if _, declared := skills.Find(name); !declared {
			t.Errorf("%s has code and no file", name)
		}
		if code.aloneWith != "" && !skills.Takes(name, code.aloneWith) {
			t.Errorf("%s has no argument %s", name, code.aloneWith)
		}
	}
}
