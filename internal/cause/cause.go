// Package cause names why a run stopped or warned. A run stores the cause beside the facts, and
// whatever shows them adds the advice that suits it.
package cause

// Cause is stored as this text. The empty one needs no advice.
type Cause string

// Why a run paused or failed.
const (
	KeyRefused    Cause = "key_refused"
	QuotaUsedUp   Cause = "quota_used_up"
	SupplierDown  Cause = "supplier_down"
	Mendable      Cause = "mendable" // anything else that the same command gets past once it is mended
	FailureBudget Cause = "failure_budget"
	NoProgress    Cause = "no_progress"
	Readers       Cause = "readers"
	Altered       Cause = "altered"
	Abandoned     Cause = "abandoned"
	Disbelieved   Cause = "disbelieved"
	ChangeGuard   Cause = "change"
)

// Why it warns.
const (
	Held            Cause = "held"
	Published       Cause = "published" // a finding that held nothing
	Unlisted        Cause = "unlisted"
	UnprovedAbsence Cause = "unproved_absence"
)

// Notice says what happened, with no word on what to do about it. It is stored as this JSON.
type Notice struct {
	Cause Cause  `json:"cause,omitempty"`
	Text  string `json:"text"`
}
