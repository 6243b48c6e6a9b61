package home

// PointerFile lies beside the extension in a Plugins folder, and holds a Pointer.
const PointerFile = "trysquare.json"

// Pointer tells the extension, which sees no shell variables, where its home and its sidecar are.
type Pointer struct {
	Format  int    `json:"format"`
	Home    Dir    `json:"home"`
	Sidecar string `json:"sidecar"`
}

// Pointer leads to this home and to the given program.
func (d Dir) Pointer(sidecar string) Pointer { return Pointer{Format: 1, Home: d, Sidecar: sidecar} }
