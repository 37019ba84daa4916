package catalogue

// Summary says how the catalogue stands, and what one step did to it. Its JSON is public.
type Summary struct {
	// Hotels counts the stored hotels of all suppliers, Properties the active properties, and Linked the hotels that share theirs.
	Hotels     int `json:"hotels"`
	Properties int `json:"properties"`
	Linked     int `json:"linked"`
	Candidates int `json:"candidates"`
	// These count the changes of each kind that the step put into the feed.
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Merged  int `json:"merged"`
	Split   int `json:"split"`
	Removed int `json:"removed"`
	// Waiting counts the imported decisions that name a hotel which is not stored. They apply when it comes.
	Waiting int `json:"waiting,omitempty"`
	// Unread has the reason for each supplier that Match could not read. Its hotels stay as they were.
	Unread map[string]string `json:"unread,omitempty"`
}

// Decision is a person's word on two hotels. It replaces an earlier one on the same two.
type Decision struct {
	A, B Ref
	Same bool
}

// Values are those of the roles. One that is missing is empty or nil.
type Values struct {
	Name       string   `json:"name"`
	Address    string   `json:"address"`
	City       string   `json:"city"`
	PostalCode string   `json:"postal_code"`
	Country    string   `json:"country"`
	Latitude   *float64 `json:"latitude"`
	Longitude  *float64 `json:"longitude"`
	Stars      *float64 `json:"stars"`
	Phone      string   `json:"phone"`
	GiataID    string   `json:"giata_id"`
}

// Hotel is one supplier's, as it was last matched.
type Hotel struct {
	Ref
	Values
	// PropertyID is 0 for a hotel that is not stored.
	PropertyID int64 `json:"property_id"`
	// Photo is the URL of its first image, or empty. It is the supplier's text, and may have any scheme.
	Photo string `json:"photo"`
}

// Member is a hotel in a property, and why it is there.
type Member struct {
	Hotel
	// LinkedBy is "alone", "person", "giata", "match", or "kept" for a link that would not be made today but has no clear evidence against it.
	LinkedBy string `json:"linked_by"`
	// LinkedTo is the hotel that Score, Meters and Reasons compare it with. It is nil for one that is alone.
	LinkedTo *Ref     `json:"linked_to"`
	Score    *float64 `json:"score"`
	Meters   *float64 `json:"meters"`
	Reasons  []string `json:"reasons"`
}

// Property is one real hotel. Its JSON is public.
type Property struct {
	PropertyID int64 `json:"property_id"`
	Values
	// Hotels has the best supplier's first.
	Hotels []Member `json:"hotels"`
	// Decisions are all those on its hotels, the newest first.
	Decisions []Decided `json:"decisions"`
}

// Decided is a decision that stands.
type Decided struct {
	Hotel Ref  `json:"hotel"`
	Other Ref  `json:"other"`
	Same  bool `json:"same"`
}

// Candidate is a pair that a person should decide. Its JSON is public.
type Candidate struct {
	Hotel Hotel   `json:"hotel"`
	Other Hotel   `json:"other"`
	Score float64 `json:"score"`
	// Meters is nil unless both have a position.
	Meters  *float64 `json:"meters"`
	Reasons []string `json:"reasons"`
}

// CandidatePage is some candidates, the likeliest first, and how many there are in all.
type CandidatePage struct {
	Candidates []Candidate `json:"candidates"`
	Total      int         `json:"total"`
}

// FeedChange is one change to a property. Its JSON is public.
type FeedChange struct {
	PropertyID int64 `json:"property_id"`
	// Change is "added", "changed", "merged", "split" or "removed".
	Change string `json:"change"`
	// MergedInto is the property that a merged one has joined.
	MergedInto *int64 `json:"merged_into,omitempty"`
	// SplitInto are the properties that some hotels of a split one have gone to.
	SplitInto []int64 `json:"split_into,omitempty"`
}

// FeedPage is some changes, the oldest first, and the cursor to go on from.
type FeedPage struct {
	Changes []FeedChange `json:"changes"`
	Next    string       `json:"next"`
}
