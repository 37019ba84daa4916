package main

import "os"

// ballast is never touched, so it takes no memory of its own. It makes the
// collector run less often on a small heap, where a higher GOGC would also
// multiply a large one.
var ballast []byte //nolint:unused // it is there to be counted, not read

func addBallast() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 48<<20)
	}
}
