package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

func verifyCommand(a *app) *cobra.Command {
	var s scope
	var sample int
	var repair bool
	command := &cobra.Command{
		Use:   "verify [ID...]",
		Short: "Compare the supplier with the database, and write nothing",
		Long:  "Verify exits 3 if a hotel is missing, extra, different or unreachable. With --repair it exits 0 once nothing is left.",
		Example: `  hotelsync verify --sample 1000
  hotelsync verify --since 24h --json
  hotelsync verify H0000001
  hotelsync verify --repair`,
		RunE: func(command *cobra.Command, ids []string) error {
			request, err := s.request(command, policy.Verify, ids)
			if err != nil {
				return err
			}
			if command.Flags().Changed("sample") && sample < 1 {
				return usage(errors.New("--sample must be at least 1"))
			}
			request.Sample, request.Repair = sample, repair
			return a.forEach(boundToOne(request), asTheyEnd, func(c *supplierCommand) error { return c.carryOut(command.Context(), request) })
		},
	}
	s.addIDsFile(command)
	s.addSince(command)
	s.addFrom(command)
	s.addPermits(command)
	command.Flags().IntVar(&sample, "sample", 0, "check this many hotels, picked at random")
	command.Flags().BoolVar(&repair, "repair", false, "mend what is found, but hold what a sync would hold")
	return command
}

func (p printer) printFindings(findings []ledger.Finding) {
	if len(findings) == 0 {
		return
	}
	rows := [][]string{{"", "FOUND", "HOTEL", "DETAIL"}}
	for _, f := range findings {
		if len(f.Differences) == 0 {
			rows = append(rows, []string{"", f.Kind, f.HotelID, f.Error + strings.Join(f.Tables, ", ")})
		}
		for _, d := range f.Differences {
			rows = append(rows, []string{"", f.Kind, f.HotelID, describeDifference(d)})
		}
	}
	p.printf("\nExamples:\n")
	p.printTable(rows)
}

func describeDifference(d store.Difference) string {
	place := describeRow(d.Table, d.Key)
	switch stored, supplied := describeValues(d.Stored, d.Supplied); {
	case d.Column != "":
		return fmt.Sprintf("%s.%s: stored %s, supplied %s", place, d.Column, stored, supplied)
	case d.Stored == nil:
		return place + ": the row is not stored"
	}
	return place + ": the supplier has no such row"
}
