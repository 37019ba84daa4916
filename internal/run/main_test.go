package run_test

import (
	"os"
	"testing"

	"go.uber.org/goleak"

	"hotelsync/internal/testkit/pgtest"
)

type withDatabase struct{ *testing.M }

func (m withDatabase) Run() int {
	// The tests of midnight make zones of their own. Go reads this variable only once.
	zones, err := os.MkdirTemp("", "zones")
	if err == nil {
		err = os.Setenv("ZONEINFO", zones)
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(zones)
	return pgtest.Main(m.M)
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(withDatabase{m}) }
