package draft

import "github.com/trysquare/trysquare/internal/bridge"

// Purge removes what is unused.
func (d *Draft) Purge(usage Usage) {
	d.Do("purge_definitions", nil, nil)
	for _, material := range usage.UnusedMaterials {
		d.step("remove_material", bridge.Set{Target: d.use(material.ID)})
	}
	for _, tag := range usage.UnusedTags {
		d.step("remove_tag", bridge.Set{Target: d.use(tag.ID)})
	}
	d.palette.materials.changed, d.palette.tags.changed = true, true
	d.Expect(Expectation{
		Ask:   func(query *bridge.Query) { query.Components, query.Materials, query.Tags = true, true, true },
		Judge: usage.judgePurge,
	})
}

var presence = map[bool]string{true: "present", false: "absent"}

func (u Usage) judgePurge(v *Verdict) {
	left := func(check, name string, wanted, there bool) {
		same(v, check, name+" "+presence[wanted], name+" "+presence[there])
	}
	definitions, materials, tags := map[bridge.Ref]bool{}, map[string]bool{}, map[string]bool{}
	for _, component := range v.Answer.Components {
		definitions[component.ID] = true
	}
	for _, material := range v.Answer.Materials {
		materials[material.Name] = true
	}
	for _, tag := range v.Answer.Tags {
		tags[tag.Name] = true
	}
	for _, component := range u.UnusedDefinitions {
		left("definitions", component.Name, false, definitions[component.ID])
	}
	for _, component := range u.UsedDefinitions {
		left("definitions", component.Name, true, definitions[component.ID])
	}
	for name, use := range u.Materials {
		left("materials", name, use >= Needed, materials[name])
	}
	for name, use := range u.Tags {
		left("tags", name, use >= Needed, tags[name])
	}
}
