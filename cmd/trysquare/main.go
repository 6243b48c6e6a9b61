// Command trysquare lets an AI client model in SketchUp, and proves each change before it reports it.
package main

import (
	"os"

	"github.com/trysquare/trysquare/internal/cli"
)

func main() { os.Exit(cli.Main()) }
