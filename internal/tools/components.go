package tools

import (
	"cmp"

	"github.com/trysquare/trysquare/internal/bridge"
	"github.com/trysquare/trysquare/internal/draft"
	"github.com/trysquare/trysquare/internal/formats"
	"github.com/trysquare/trysquare/internal/geom"
)

func init() {
	define("make_component", edits, makeComponent)
	define("place_component", edits, placeComponent)
	define("list_components", reads, listComponents)
	define("import_model", editsAlone, importModel)
	define("purge_unused", editsAlone, purgeUnused)
}

type componentResult struct {
	changed
	Definition string `json:"definition"`
}

func (j *job) reportComponent(e *draft.Entity) (*componentResult, error) {
	made, err := j.report(e)
	return &componentResult{made, clip(e.Definition().Name)}, err
}

func makeComponent(j *job, a struct {
	EntityID string `json:"entity_id"`
	Name     string
},
) (*componentResult, error) {
	e, err := j.part(a.EntityID)
	if err == nil {
		err = j.NameComponent(e, cmp.Or(a.Name, e.Name(), "Component"))
	}
	if err != nil {
		return nil, err
	}
	return j.reportComponent(e)
}

func placeComponent(j *job, a struct {
	newPart
	Definition, Path string
	Origin           geom.Vec
	RotationDegrees  float64 `json:"rotation_degrees"`
},
) (*componentResult, error) {
	if (a.Definition == "") == (a.Path == "") {
		return nil, invalid("Give either definition, a name from list_components, or path, a .skp file.")
	}
	in := j.lengths()
	world := geom.Translation(in.point("origin", a.Origin)).Mul(geom.Rotation(geom.Z, a.RotationDegrees))
	if in.err != nil {
		return nil, in.err
	}
	if a.Path != "" && j.names != nil {
		return nil, invalid("A file cannot be loaded in a batch. Place it once on its own; a batch can then place its definition.")
	} else if a.Path != "" {
		path, err := modelFile(a.Path)
		if err != nil {
			return nil, err
		}
		return j.bringIn(path, nil, a.newPart, world)
	}
	parent, err := j.parent(a.ParentID)
	if err == nil {
		err = j.Reserve(1)
	}
	if err != nil {
		return nil, err
	}
	e, err := j.Place(a.Definition, parent, world)
	if err == nil {
		err = j.nameAndDress(e, a.newPart)
	}
	if err != nil {
		return nil, err
	}
	return j.reportComponent(e)
}

func (j *job) nameAndDress(e *draft.Entity, a newPart) error {
	if a.Name != "" {
		if err := j.Rename(e, a.Name); err != nil {
			return err
		}
	}
	return j.dress(e, a)
}

// bringIn places what is in a file. Its result is filled in from the read-back.
func (j *job) bringIn(path string, options any, a newPart, world geom.Transform) (*componentResult, error) {
	parent, err := j.parent(a.ParentID)
	if err != nil {
		return nil, err
	}
	e, err := j.Import(path, options, parent, world)
	if err != nil {
		return nil, err
	}
	// SketchUp may end the operation to import, and an abort then no longer covers it.
	j.effect.Lasting = true
	result := new(componentResult)
	j.Expect(draft.Expectation{Judge: func(*draft.Verdict) {
		result.Entity, result.Definition = new(j.view(e)), clip(e.Definition().Name)
	}})
	return result, j.nameAndDress(e, a)
}

// importers has the words for the units of each format that has no unit of its own.
var importers = map[string]spelling{
	"stl": stlUnits, "obj": stlUnits, "3ds": otherUnits, "dae": nil, "dwg": nil, "dxf": nil, "glb": nil, "ifc": nil, "kmz": nil, "usdz": nil,
}

// smallMeshFile is the size in bytes up to which triangles are merged into faces. On a scan that takes minutes.
const smallMeshFile = 250_000

type importResult struct {
	*componentResult
	Path            string `json:"path"`
	Imported        bool   `json:"imported"`
	RootEntityCount int    `json:"root_entity_count"`
}

func importModel(j *job, a struct {
	newPart
	Path    string
	Options hostOptions
	Unit    unit
},
) (*importResult, error) {
	path, err := inputPath(a.Path, "3ds", "dae", "dwg", "dxf", "glb", "ifc", "kmz", "obj", "skp", "stl", "usdz")
	if err != nil {
		return nil, err
	}
	var options any
	if kind := extensionOf(path); kind == "skp" {
		_, err = modelFile(path)
	} else {
		defaults := hostOptions{"preserve_origin": optionOn, "swap_yz": optionOff}
		defaults.set("merge_coplanar_faces", sizeOfFile(path) <= smallMeshFile)
		own := a.Options.over(defaults)
		if options = own; importers[kind] != nil {
			err = j.settleUnit(own, importers[kind], a.Unit)
		}
		if err == nil && formats.Measurable(kind) {
			err = refuseFaceless(path)
		}
	}
	if err != nil {
		return nil, err
	}
	result := &importResult{Path: path, Imported: true}
	result.componentResult, err = j.bringIn(path, options, a.newPart, geom.Identity)
	j.Expect(draft.Expectation{
		Ask:   func(query *bridge.Query) { query.Definitions = append(query.Definitions, bridge.Root) },
		Judge: func(v *draft.Verdict) { result.RootEntityCount = rootSize(v.Answer) },
	})
	return result, err
}

// refuseFaceless spares the user the importer's dialog about a bad file.
func refuseFaceless(path string) error {
	if mesh, _ := formats.Measure(path, extensionOf(path)); mesh.Faces == 0 { // An importer may forgive a flaw further on.
		return invalid("%s holds no faces, or is not a .%s file. Check the file.", path, extensionOf(path)).With("path", path)
	}
	return nil
}

type componentView struct {
	Name      string `json:"name"`
	Instances int    `json:"instances"`
	// Size is along the component's own axes.
	Size geom.Vec `json:"size"`
}

type componentList struct {
	Components []componentView `json:"components"`
	page
}

func listComponents(j *job, a paging) (componentList, error) {
	components, err := j.Components()
	views, rest := paged(components, a, func(c draft.Component) componentView {
		view := componentView{Name: clip(c.Name), Instances: c.Instances}
		if !c.Box.Empty() {
			view.Size = j.unit.point(c.Box.Size())
		}
		return view
	})
	return componentList{views, rest}, err
}

type purgeResult struct {
	Definitions []string `json:"definitions"`
	Materials   []string `json:"materials"`
	Tags        []string `json:"tags"`
	// Total counts the names left out of long lists too.
	Total     int  `json:"total"`
	Truncated bool `json:"truncated"`
	DryRun    bool `json:"dry_run,omitempty"`
}

func purgeUnused(j *job, a struct {
	DryRun bool `json:"dry_run"`
},
) (purgeResult, error) {
	usage, err := j.Usage()
	if err != nil {
		return purgeResult{}, err
	}
	result := purgeResult{Definitions: []string{}, Materials: []string{}, Tags: []string{}, DryRun: a.DryRun}
	taken := map[*[]string]int{}
	list := func(names *[]string, name string) {
		result.Total++
		if taken[names] += weigh(clip(name)); taken[names] > resultBytes/3 {
			result.Truncated = true
			return
		}
		*names = append(*names, clip(name))
	}
	for _, component := range usage.UnusedDefinitions {
		if !component.Group {
			list(&result.Definitions, component.Name)
		}
	}
	for _, material := range usage.UnusedMaterials {
		list(&result.Materials, material.Name)
	}
	for _, tag := range usage.UnusedTags {
		list(&result.Tags, tag.Name)
	}
	if a.DryRun {
		j.effect = reads
	} else if result.Total > 0 {
		j.Purge(usage)
	}
	return result, nil
}
