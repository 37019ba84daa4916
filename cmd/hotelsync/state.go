package main

import (
	"time"

	"hotelsync/internal/report"
)

// printState leaves the state's warnings to the lines on runs and findings, which add advice.
func (p printer) printState(state report.State) {
	if state.Condition == report.Paused || state.Condition == report.Failed {
		state.Text = "" // the line on that run says why
	}
	state = state.Worded(time.Local)
	p.printf("\n%s.\n", plain(state.Title))
	if state.Text != "" {
		p.printf("%s\n", plain(state.Text))
	}
	if state.NextSyncAt != nil {
		p.printf("The next sync is at %s.\n", clock(*state.NextSyncAt))
	}
}
