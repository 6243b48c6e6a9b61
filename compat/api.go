package compat

import _ "embed" // for APIList

// APIList is sketchup-api.tsv: SketchUp's documented Ruby API, and the release that added each part.
//
//go:embed sketchup-api.tsv
var APIList []byte
