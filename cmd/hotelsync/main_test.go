package main

import (
	"context"
	"os"
	"strings"
	"testing"

	"hotelsync/internal/settings"
	"hotelsync/internal/testkit/pgtest"
)

func TestMain(m *testing.M) {
	// The developer's own settings may name a real supplier or database.
	for _, name := range settings.Given() {
		os.Unsetenv(name)
	}
	os.Exit(pgtest.Main(m))
}

// onlySettings replaces the HOTELSYNC_ variables with pairs such as RATE=5.
func onlySettings(t *testing.T, pairs ...string) {
	t.Helper()
	for _, name := range settings.Given() {
		t.Setenv(name, "")
	}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(settings.Prefix+name, value)
	}
}

type printout struct{ stdout, stderr string }

// invoke runs a command line as main does, and checks its exit code.
func invoke(t *testing.T, wantExit int, args ...string) printout {
	t.Helper()
	return invokeWith(t.Context(), t, "", wantExit, args...)
}

func invokeWith(ctx context.Context, t *testing.T, stdin string, wantExit int, args ...string) printout {
	t.Helper()
	var stdout, stderr strings.Builder
	a := newApp(strings.NewReader(stdin), &stdout, &stderr)
	err := a.execute(ctx, args...)
	complain(a.log, err)
	if got := exitCode(err); got != wantExit {
		t.Fatalf("%q exited %d, want %d\n%s%s", args, got, wantExit, &stdout, &stderr)
	}
	return printout{stdout.String(), stderr.String()}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
