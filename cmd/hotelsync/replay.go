package main

import (
	"github.com/spf13/cobra"

	"hotelsync/compensation"
	"hotelsync/internal/policy"
)

func replayCommand(a *app) *cobra.Command {
	var s scope
	var filter compensation.Filter
	command := &cobra.Command{
		Use:   "replay [ID...]",
		Short: "Sync the hotels that have open failures",
		Example: `  hotelsync replay
  hotelsync replay H0000001
  hotelsync replay --stage write --table hotel_rooms`,
		RunE: func(command *cobra.Command, ids []string) error {
			request, err := s.request(command, policy.Replay, ids)
			if err != nil {
				return err
			}
			filter.HotelIDs, request.IDs = request.IDs, nil
			request.Entries = filter
			return a.forEach(boundToOne(request), asTheyEnd, func(c *supplierCommand) error {
				if err := c.checkFilter(command.Context(), filter); err != nil {
					return usage(err)
				}
				return c.carryOut(command.Context(), request)
			})
		},
	}
	addFilter(command, &filter)
	s.addIDsFile(command)
	s.addPermits(command)
	return command
}
