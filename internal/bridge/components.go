package bridge

// Component is an entry in the model's list of definitions, where groups and images have theirs too.
type Component struct {
	ID Ref `json:"id"`
	// Name is SketchUp's own, which no other definition may have.
	Name  string `json:"name"`
	Group bool   `json:"group"`
	Image bool   `json:"image"`
}

// Import is the argument of import, which must be a plan's first step.
type Import struct {
	As   Ref    `json:"as"`
	Path string `json:"path"`
	// LightAs is bound to the definition too, if that holds at most Light entities.
	LightAs Ref `json:"light_as"`
	Light   int `json:"light"`
	// Options are the importer's. A .skp file has none, and is loaded.
	Options any `json:"options,omitempty"`
}

// Imported is the report of import.
type Imported struct {
	// Stale is set if SketchUp gave a definition that the model had, which is not known to match the file.
	Stale bool `json:"stale"`
}
