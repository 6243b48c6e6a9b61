package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/failure"
	"github.com/trysquare/trysquare/internal/geom"
)

// Component is a definition that users know by name.
type Component struct {
	Definition
	// Box is SketchUp's own, in the component's axes.
	Box geom.Box
}

// library returns each definition by the name that SketchUp has, or will have, for it.
func (d *Draft) library() (map[string]*definition, error) {
	if d.components == nil {
		answer, err := d.learn(bridge.Query{Components: true})
		if err != nil {
			return nil, err
		}
		d.components = append([]bridge.Component{}, answer.Components...)
	}
	byName := map[string]*definition{}
	for _, n := range d.watched {
		// SketchUp numbers the name of a copy that was made unique.
		if def := n.def; def != nil && def.ref < 0 && !def.group && !def.copied && byName[def.name] == nil {
			byName[def.name] = def
		}
	}
	for _, component := range d.components {
		if def := d.definition(component.ID); def.group || !def.named {
			byName[component.Name] = def
		}
	}
	for _, def := range d.watchedDefinitions {
		if def.named && !def.group {
			byName[def.name] = def
		}
	}
	return byName, nil
}

// Components returns the model's, in order of name.
func (d *Draft) Components() (components []Component, err error) {
	byName, err := d.library()
	images := map[bridge.Ref]bool{}
	for _, component := range d.components {
		images[component.ID] = component.Image
	}
	for name, def := range byName {
		if !def.group && !images[def.ref] {
			components = append(components, Component{Definition{DefinitionKey{def}, name, def.instances, def.size}, def.box})
		}
	}
	slices.SortFunc(components, func(a, b Component) int { return strings.Compare(a.Name, b.Name) })
	return components, err
}

// NameComponent is MakeComponent for a name that may be taken. Without AllInstances, other copies keep theirs.
func (d *Draft) NameComponent(e *Entity, name string) error {
	if !e.IsPart() {
		return NotAPart(e)
	}
	byName, err := d.library()
	if err != nil {
		return err
	}
	def := e.node.def
	if holder := byName[name]; holder != nil && holder != def {
		return failure.New(failure.InvalidArguments,
			"The model already has a component named %.80q. Choose another name, or place that one with place_component.", name).With("name", name)
	}
	if !def.group && def.name != name {
		if err := d.claimInside(e); err != nil {
			return err
		}
	}
	if err := d.MakeComponent(e, name); err != nil {
		return err
	}
	return d.Rename(e, name)
}

// Place adds an instance of a component inside parent.
func (d *Draft) Place(name string, parent *Entity, world geom.Transform) (*Entity, error) {
	components, err := d.Components()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(components, func(c Component) bool { return c.Name == name })
	if at < 0 {
		at = slices.IndexFunc(components, func(c Component) bool { return strings.EqualFold(c.Name, name) })
	}
	if at < 0 {
		return nil, failure.New(failure.NotFound,
			"There is no component %.80q. list_components shows the model's, and make_component makes one of a group.", name).With("definition", name)
	}
	def := components[at].Key.def
	if def.size == 0 && def.ref > 0 {
		return nil, failure.New(failure.InvalidArguments, "The component %.80q is empty, and SketchUp would drop its instance.", name)
	}
	if err := d.claimInside(parent); err != nil {
		return nil, err
	}
	e := d.addPart(parent, def, properties{}, world)
	if err := refuseOpen(e); err != nil {
		return nil, err
	}
	if err := d.refuseCycle(e, parent); err != nil {
		return nil, err
	}
	return e, WithinReach(def.box.Transformed(world))
}

// Import adds an instance of what is in a file, and must be the draft's first change. The options are the importer's,
// or nil for a .skp file. The part can be measured only once the read-back is being judged.
func (d *Draft) Import(path string, options any, parent *Entity, world geom.Transform) (*Entity, error) {
	if len(d.steps) > 0 || len(d.dirty) > 0 {
		return nil, fmt.Errorf("the import of %s is not the first change", path)
	}
	def := &definition{ref: d.Handle(), size: unknownSize, box: geom.EmptyBox()}
	var report bridge.Imported
	d.Do("import", bridge.Import{As: def.ref, Path: path, Options: options}, &report)
	d.Expect(Expectation{
		Ask: func(query *bridge.Query) {
			if id := d.ID(def.ref); id > 0 && report.Size <= heavy {
				query.Shapes, query.Children = append(query.Shapes, id), append(query.Children, id)
			}
		},
		Judge: func(v *Verdict) { d.judgeImport(v, def, report) },
	})
	if err := d.claimInside(parent); err != nil {
		return nil, err
	}
	return d.addPart(parent, def, properties{}, world), nil
}

func (d *Draft) judgeImport(v *Verdict, def *definition, report bridge.Imported) {
	id := d.ID(def.ref)
	for _, summary := range v.Answer.Definitions {
		if summary.ID == id {
			def.name, def.size, def.instances, def.box = summary.Name, summary.Size, summary.Instances, summary.Box.Box()
		}
	}
	if !v.That(def.size != unknownSize && def.size > 0, "imported_entities", "some", "none") {
		return
	}
	if report.Size <= heavy && len(v.Answer.Children) == 0 {
		def.shape, def.hasChildren = shapesOf([]bridge.Ref{id}, v.Answer)[id], true
	}
	if report.Stale {
		d.Warn("This is the component loaded from that path earlier. Before 2023, SketchUp does not read a changed file again; copy it to a new name.")
	}
}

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
