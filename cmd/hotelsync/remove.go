package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/policy"
)

func removeCommand(a *app) *cobra.Command {
	var s scope
	command := &cobra.Command{
		Use:   "remove ID...",
		Short: "Remove hotels by hand, for a supplier that never says \"gone\"",
		Long: `Remove deletes the hotels' rows and marks their summaries inactive, without asking the supplier.
Nothing is held. A hotel that the supplier still lists comes back with the next sync.`,
		Example: `  hotelsync remove H0000001 H0000002
  hotelsync remove --ids-file closed.csv`,
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, ids []string) error {
			request, err := s.request(command, policy.Remove, ids)
			if err != nil {
				return err
			}
			return c.carryOut(command.Context(), request)
		}),
	}
	s.addIDsFile(command)
	return command
}
