package store_test

import (
	"os"
	"testing"

	"hotelsync/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }
