package tools

import (
	"regexp"
	"testing"

	"github.com/trysquare/trysquare/skills"
	"github.com/trysquare/trysquare/tests/rig"
)

var exampleCall = regexp.MustCompile("(?s)```json\n(.*?)```")

func TestEachGuidesExamplesRunInOrderOnAnEmptyModel(t *testing.T) {
	for _, skill := range skills.Names() {
		t.Run(skill, func(t *testing.T) {
			examples := exampleCall.FindAllStringSubmatch(skills.Guide(skill), -1)
			if len(examples) == 0 {
				t.Fatal("the guide has no example")
			}
			// A path in an example starts at ~.
			t.Setenv("HOME", t.TempDir())
			t.Setenv("USERPROFILE", t.TempDir())
			_, client := rig.StartWorkshop(t, rig.Options{})
			for _, example := range examples {
				call := rig.Parse(t, example[1])
				if result := client.Call(t, call.Str("tool"), call.Get("arguments").String()); result.Has("warnings") {
					t.Errorf("%s warns: %s", example[1], result.Get("warnings"))
				}
			}
		})
	}
}
