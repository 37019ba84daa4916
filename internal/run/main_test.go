package run_test

import (
	"testing"

	"go.uber.org/goleak"

	"hotelsync/internal/testkit/pgtest"
)

type withDatabase struct{ *testing.M }

func (m withDatabase) Run() int { return pgtest.Main(m.M) }

func TestMain(m *testing.M) { goleak.VerifyTestMain(withDatabase{m}) }
