package cli

import (
	"github.com/spf13/cobra"

	"github.com/trysquare/trysquare/internal/sidecar"
)

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the sidecar; the SketchUp extension starts this itself",
		Long: "Run the sidecar for one SketchUp. The extension starts it, with TRYSQUARE_HOST_PID,\n" +
			"TRYSQUARE_BRIDGE_PORT and TRYSQUARE_BRIDGE_TOKEN in its environment. It ends when that SketchUp does.",
		Example: "  trysquare serve",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			config, err := sidecar.FromEnvironment()
			if err != nil {
				return err
			}
			return sidecar.Run(command.Context(), config)
		},
	}
}
