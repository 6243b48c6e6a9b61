package cli

import (
	"github.com/spf13/cobra"

	"github.com/trysquare/trysquare/internal/demo"
)

func demoCommand() *cobra.Command {
	var folder string
	var year int
	command := &cobra.Command{
		Use:   "demo",
		Short: "Build a table in the simulator, over MCP",
		Long: "Starts the simulator in a home of its own and builds an oak table in it as an AI client would.\n" +
			"Leaves table.stl, table.png and cut-list.csv in a folder. Needs Ruby, and no SketchUp.",
		Example: "  trysquare demo --out demo",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return demo.Run(command.Context(), folder, year, command.OutOrStdout())
		},
	}
	command.Flags().StringVar(&folder, "out", "demo", "the `folder` for the files")
	command.Flags().IntVar(&year, "year", 0, "the SketchUp release to imitate (default: the newest)")
	return command
}
