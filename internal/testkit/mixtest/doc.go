// Package mixtest holds one seeded test. It mixes nights, languages, edits, crashes, held hotels and undos,
// and after each step compares every table with a plain in-memory model of the documented rules.
// Each step is followed by a match and a few decisions, which check the catalogue in the same way.
// The model shares no code with the product.
//
// A seed fixes the tables, the write mode and the steps. To repeat a failure, and then shorten it:
//
//	SOAK_SEED=7 SOAK_SEEDS=1 go test -tags soak ./internal/testkit/mixtest -run Soak
//	SOAK_SEED=7 SOAK_SEEDS=1 SOAK_STEPS=0,4,9 go test -tags soak ./internal/testkit/mixtest -run Soak
//
// A new kind of step is a method of world and an entry in stepKinds.
package mixtest
