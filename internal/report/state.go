package report

import (
	"strings"
	"time"

	"hotelsync/internal/ledger"
)

// State says whether the data can be trusted, and what mends it. Its JSON is public.
type State struct {
	Condition Condition `json:"condition"`
	Tone      Tone      `json:"tone"`
	// Title and Text may name a member of Times in braces, as in "until {gives_up_at}". Worded fills those in.
	Title string               `json:"title"`
	Text  string               `json:"text"`
	Times map[string]time.Time `json:"times,omitempty"`
	// RunID is the run that it is about, or 0.
	RunID int64 `json:"run_id,omitempty"`
	// Warnings are on what is held, or on what the tables have now.
	Warnings []string `json:"warnings,omitempty"`
	Actions  []Action `json:"actions,omitempty"`

	// NoCalls is set while a full sync may make no call.
	NoCalls *ledger.Stop `json:"no_calls,omitempty"`
	// Findings counts the guard's findings that are open, or whose content the tables have.
	Findings int `json:"-"`

	// SyncedAt is the end of the last full sync that went through and has not been undone.
	SyncedAt *time.Time `json:"synced_at"`
	// NextSyncAt allows for the calling hours and the day's calls. It is nil in a process without a schedule.
	NextSyncAt   *time.Time `json:"next_sync_at"`
	OpenFailures int        `json:"open_failures"`
	HeldHotels   int        `json:"held_hotels"`
}

// Condition is the state in one word.
type Condition string

// The conditions.
const (
	SupplierDown Condition = "supplier_down"
	Held         Condition = "held"
	NeverSynced  Condition = "never_synced"
	Syncing      Condition = "syncing"
	Unattended   Condition = "unattended"
	Paused       Condition = "paused"
	Failed       Condition = "failed"
	Cancelled    Condition = "cancelled"
	Undone       Condition = "undone"
	Waiting      Condition = "waiting"
	Stale        Condition = "stale"
	Warned       Condition = "warned"
	FailuresOpen Condition = "failures_open"
	Unmended     Condition = "unmended"
	Deferred     Condition = "deferred"
	InStep       Condition = "in_step"
)

// Conditions lists them all.
var Conditions = []Condition{
	SupplierDown, Held, NeverSynced, Syncing, Unattended, Paused, Failed, Cancelled, Undone, Waiting, Stale, Warned, FailuresOpen, Unmended, Deferred, InStep,
}

// Tone says how much a state matters.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Idle Tone = "idle"
	Busy Tone = "busy"
	Warn Tone = "warn"
	Bad  Tone = "bad"
)

// Action is something that an operator can do about a state. Those on a run mean the state's.
type Action string

// The actions.
const (
	Sync    Action = "sync"
	Restart Action = "restart" // a new sync, in place of a paused one that cannot be resumed
	Resume  Action = "resume"
	GoAhead Action = "go_ahead" // resume, and accept the run's findings
	Cancel  Action = "cancel"
	Accept  Action = "accept"
	Replay  Action = "replay"
	Inspect Action = "inspect"
)

// Worded returns the state with its times written into its sentences, as a zone's clocks show them. Text then also tells of NoCalls.
func (s State) Worded(zone *time.Location) State {
	for name, moment := range s.Times {
		fill := strings.NewReplacer("{"+name+"}", clock(moment, zone))
		s.Title, s.Text = fill.Replace(s.Title), fill.Replace(s.Text)
	}
	if stop := s.NoCalls; stop != nil {
		s.Text = strings.TrimSpace(s.Text + " " + sentence(stop.Reason) + " Calling goes on at " + clock(stop.MayCallAt, zone) + ".")
	}
	return s
}
