package runtest

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

// LongWait is no target: it only ends a test that would hang.
const LongWait = 2 * time.Minute

// Await waits until holds is true.
func (s *Site) Await(what string, holds func() bool) {
	s.T.Helper()
	for deadline := time.Now().Add(LongWait); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.T.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Equal fails the test unless the values are deeply equal.
func Equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// Contains fails the test unless the text has every wanted part.
func Contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func (s *Site) must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}
