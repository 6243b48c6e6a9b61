// Package ruby carries the extension and the simulator inside the binary.
package ruby

import (
	"embed"
	"io/fs"
)

//go:embed trysquare.rb trysquare
var extension embed.FS

//go:embed simulator
var simulator embed.FS

// Extension is what goes into SketchUp's Plugins folder: trysquare.rb and trysquare/.
var Extension fs.FS = extension

// Simulator is the stand-in for SketchUp, with main.rb at its root. It runs with compat.APIList beside that.
var Simulator, _ = fs.Sub(simulator, "simulator") // Sub fails only on a malformed name.
