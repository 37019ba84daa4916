package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the linker.
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

func versionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  hotelsync version",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.json {
				return printJSON(a.printer, map[string]string{"version": currentVersion()})
			}
			a.printf("hotelsync %s\n", currentVersion())
			return nil
		},
	}
}
