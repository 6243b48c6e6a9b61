package tools

import (
	"testing"

	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/tests/rig"
)

func TestUndoAndHiddenParts(t *testing.T) {
	host, client := rig.StartWorkshop(t, rig.Options{})
	id := client.Call(t, "add_box", `{"width": 10, "depth": 20, "height": 30}`).Str("entity.id")
	host.Ruby(t, `$part = Workshop.model.entities[0]
		Workshop.edit do
		  $part.hidden = true
		  $without = Workshop.model.pages.add("Without")
		  $part.hidden = false
		  $with = Workshop.model.pages.add("With")
		end; nil`)

	client.Call(t, "transform_entity", rig.Args{"entity_id": id, "translation": []int{100, 0, 0}})
	wantSame(t, "hidden by the scene", host.Ruby(t, `Workshop.model.pages.selected_page = $without; $part.hidden?`).Bool(), true)
	client.Call(t, "undo", nil)
	rig.Near(t, "the part", client.Call(t, "get_entity", rig.Args{"entity_id": id}).Corners("entity"), 0, 0, 0, 10, 20, 30)

	// The same scene, shown as the undo ends, stands for an undo that leaves the part hidden.
	host.Ruby(t, `Workshop.model.pages.selected_page = $with
		Sketchup.singleton_class.prepend(Module.new { def undo; super.tap { Workshop.model.pages.selected_page = $without }; end }); nil`)
	client.Call(t, "update_entities", rig.Args{"entity_ids": []string{id}, "hidden": true})
	wantSame(t, "the check", client.FailWith(t, failure.VerificationFailed, "undo", nil).Details["check"], "restored")
}
