package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/policy"
)

func syncCommand(a *app) *cobra.Command {
	var s scope
	var all bool
	command := &cobra.Command{
		Use:   "sync [ID...]",
		Short: "Copy the supplier's hotels; join or resume an unfinished sync",
		Example: `  hotelsync sync
  hotelsync sync --supplier hotelbeds
  hotelsync sync H0000001 H0000002
  hotelsync sync --ids-file hotels.csv
  hotelsync sync --since 24h --json
  hotelsync sync --from hotels.jsonl.zst`,
		RunE: func(command *cobra.Command, ids []string) error {
			request, err := s.request(command, policy.Full, ids)
			if err != nil {
				return err
			}
			if request.All = all; len(request.IDs) > 0 || !request.Since.IsZero() {
				request.Kind = policy.Targeted
			}
			ctx := command.Context()
			return a.forEachThenCatalogue(ctx, boundToOne(request),
				func(c *supplierCommand) error { return c.carryOut(ctx, request) },
				func(p printer) error { return a.match(ctx, p) })
		},
	}
	s.addIDsFile(command)
	s.addSince(command)
	s.addFrom(command)
	s.addPermits(command)
	command.Flags().BoolVar(&all, "all", false, "fetch every hotel, whatever HOTELSYNC_REFRESH_NIGHTS is")
	return command
}
