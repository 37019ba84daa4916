package policy

// Request is all of a request that its policy depends on.
type Request struct {
	Kind Kind
	// Hotels is Catalogue, Changed, Sample or Given. A Replay, an Undo, an Accept or an AfterWrite finds its own.
	Hotels   Hotels
	FromFile bool
	Repair   bool
	// Automatic says that nobody asked for it.
	Automatic bool
}

// Of returns a request's policy, and false if there is no such run.
func Of(r Request) (Policy, bool) {
	if r.Kind == Replay || r.Kind == Undo || r.Kind == Accept || r.Kind == AfterWrite {
		r.Hotels = Given
	}
	p, found := table[r]
	return p, found
}

var table = map[Request]Policy{
	{Kind: Full}: {
		Hotels: Catalogue, Source: Supplier, Proves: InStep, Writes: true, IsNight: true, TakesOwed: true,
		KeepsHours: true, MayDefer: true, Guarded: true, HasFailureBudget: true, SetsRetention: true,
	},
	{Kind: Full, FromFile: true}: {
		Hotels: Catalogue, Source: LocalFile, Proves: Outdated, Writes: true, IsNight: true,
		MayDefer: true, Guarded: true, HasFailureBudget: true, SetsRetention: true,
	},
	{Kind: Targeted, Hotels: Changed}: {
		Hotels: Changed, Source: Supplier, Proves: InStep, Writes: true, TakesOwed: true,
		MayDefer: true, Guarded: true, HasFailureBudget: true, SetsRetention: true, GivesWay: true,
	},
	{Kind: Targeted, Hotels: Given}: {
		Hotels: Given, Source: Supplier, Proves: InStep, Writes: true,
		MayDefer: true, Guarded: true, HasFailureBudget: true, GivesWay: true,
	},
	{Kind: Replay, Hotels: Given}: {
		Hotels: Failing, Source: Supplier, Proves: InStep, Writes: true,
		MayDefer: true, Guarded: true, GivesWay: true, GoesStale: true,
	},
	{Kind: Replay, Hotels: Given, Automatic: true}: {
		Hotels: Failing, Source: Supplier, Proves: InStep, Writes: true,
		KeepsHours: true, MayDefer: true, Guarded: true, GivesWay: true, GoesStale: true,
	},

	{Kind: Verify}:                  verify(Catalogue, Supplier, EqualRows),
	{Kind: Verify, Hotels: Changed}: verify(Changed, Supplier, EqualRows),
	{Kind: Verify, Hotels: Sample}:  verify(Sample, Supplier, EqualRows),
	{Kind: Verify, Hotels: Given}:   verify(Given, Supplier, EqualRows),
	{Kind: Verify, FromFile: true}:  verify(Catalogue, LocalFile, Nothing),

	{Kind: Verify, Repair: true}:                  repair(Catalogue, Supplier, InStep),
	{Kind: Verify, Repair: true, Hotels: Changed}: repair(Changed, Supplier, InStep),
	{Kind: Verify, Repair: true, Hotels: Sample}:  repair(Sample, Supplier, InStep),
	{Kind: Verify, Repair: true, Hotels: Given}:   repair(Given, Supplier, InStep),
	{Kind: Verify, Repair: true, FromFile: true}:  repair(Catalogue, LocalFile, Outdated),

	{Kind: Remove, Hotels: Given}: {Hotels: Given, Source: Nowhere, Proves: Nothing, Writes: true, HasFailureBudget: true},
	{Kind: Undo, Hotels: Given}:   {Hotels: Undone, Source: History, Proves: Outdated, Writes: true, HasFailureBudget: true, GoesStale: true},
	{Kind: Accept, Hotels: Given}: {Hotels: Accepted, Source: HeldRows, Proves: Nothing, Writes: true, HasFailureBudget: true, GoesStale: true},

	{Kind: AfterWrite, Hotels: Given}: {Hotels: Stored, Source: StoredRows, Proves: Nothing, Writes: true, HasFailureBudget: true},
}

func verify(hotels Hotels, source Source, proves Proof) Policy {
	return Policy{Hotels: hotels, Source: source, Proves: proves, Reports: true, Guarded: true, GivesWay: true, GoesStale: true}
}

func repair(hotels Hotels, source Source, proves Proof) Policy {
	p := verify(hotels, source, proves)
	p.Writes, p.HasFailureBudget = true, true
	return p
}
