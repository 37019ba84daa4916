package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/policy"
)

func afterWriteCommand(a *app) *cobra.Command {
	var s scope
	command := &cobra.Command{
		Use:   "after-write [ID...]",
		Short: "Call the model's after_write function for all stored hotels",
		Long: `After-write gives all stored hotels, or the given ones, to the profile's after_write function, a batch at a time.
Run it when the function is new or edited, as a sync gives it only the hotels that changed. It does not ask the supplier.`,
		Example: `  hotelsync after-write
  hotelsync after-write H0000001`,
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, ids []string) error {
			request, err := s.request(command, policy.AfterWrite, ids)
			if err != nil {
				return err
			}
			return c.carryOut(command.Context(), request)
		}),
	}
	s.addIDsFile(command)
	return command
}
