package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"hotelsync/internal/run"
	"hotelsync/internal/settings"
	"hotelsync/internal/testkit/pgtest"
)

func TestWhatNeedsOneSupplierSaysSo(t *testing.T) {
	onlySettings(t, "SUPPLIERS=a,b")
	for _, line := range []string{
		"sync H1", "sync --from -", "sync --ids-file -", "replay H1", "verify H1", "status 4", "migrate --take-over", "failures", "failures dismiss H1",
		"remove H1", "changes", "held", "accept", "show H1", "undo 4", "after-write", "preview H1", "cancel", "model hotels",
	} {
		out := invokeWith(t.Context(), t, "H1\n", exitUsage, strings.Fields(line)...)
		wantText(t, out.stderr, "is for one supplier; add --supplier with one of a, b")
	}
	wantText(t, invoke(t, exitUsage, "sync", "--supplier=c").stderr, "is not in HOTELSYNC_SUPPLIERS, which has a, b")
	wantText(t, invoke(t, exitUsage, "sync", "--supplier=").stderr, "--supplier is empty")
	onlySettings(t)
	wantText(t, invoke(t, exitUsage, "sync", "--supplier=a").stderr, "HOTELSYNC_SUPPLIERS, which is not set")
}

func TestAPanicEndsOnlyItsOwnSuppliersCommand(t *testing.T) {
	onlySettings(t, "SUPPLIERS=good,partial,panics")
	var stdout, stderr strings.Builder
	a := newApp(nil, &stdout, &stderr)
	a.json = true
	err := a.forEach("", asTheyEnd, func(c *supplierCommand) error {
		switch c.name {
		case "panics":
			panic("on purpose")
		case "partial":
			return errors.Join(printJSON(c.printer, 3), exitError{code: exitOutOfStep})
		}
		return printJSON(c.printer, 0)
	})
	want := `{ "suppliers": { "good": 0, "panics": { "error": "internal error: on purpose" }, "partial": 3 } }`
	if got := strings.Join(strings.Fields(stdout.String()), " "); got != want || exitCode(err) != exitFailed {
		t.Errorf("got %s and exit code %d", got, exitCode(err))
	}
	wantText(t, stderr.String(), "fanout_test.go", `"supplier":"panics"`)
}

func TestAServiceStartsAgainAfterAPanic(t *testing.T) {
	onlySettings(t, "SUPPLIERS=a,unset", "DATABASE_URL="+pgtest.URL(t), "A_SUPPLIER=reference", "A_UPSTREAM_URL=http://127.0.0.1:1", "A_API_KEY=key")
	services, err := loadServices(newApp(nil, io.Discard, io.Discard), 0)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	starts := 0
	err = keepAllUp(ctx, services, func(s *service, _ context.Context, engine *run.Engine) error {
		starts++
		if starts == 1 {
			panic("on purpose")
		}
		if current, err := s.currentEngine(); current != engine {
			t.Errorf("the dashboard gets another engine, and %v", err)
		}
		stop()
		return nil
	})
	if starts != 2 || exitCode(err) != exitUsage {
		t.Errorf("%d starts, and exit code %d", starts, exitCode(err))
	}
}

func TestServicesExitAtOnceIfNoSupplierIsUsable(t *testing.T) {
	onlySettings(t, "SUPPLIERS=a,b", "LISTEN=127.0.0.1:0")
	for _, command := range []string{"worker", "serve"} {
		wantText(t, invoke(t, exitUsage, command).stderr, "HOTELSYNC_A_SUPPLIER: ", "HOTELSYNC_B_SUPPLIER: ")
	}
}

func TestStatusGivesEachSupplierInTheListsOrder(t *testing.T) {
	onlySettings(t, "SUPPLIERS=new,bad", "DATABASE_URL="+pgtest.URL(t), "BAD_RATE=fast")
	wantText(t, invoke(t, exitUsage, "status").stdout, "== new ==\n", "No runs yet.\n\n== bad ==\nError: HOTELSYNC_BAD_RATE: ")
	wantText(t, strings.Join(strings.Fields(invoke(t, exitUsage, "status", "--json").stdout), " "),
		`"bad": { "error": "HOTELSYNC_BAD_RATE: `, `"new": [] }, "states": { "new": { "condition": "never_synced"`)
	if got := invoke(t, exitOK, "status", "--json", "--supplier", "NEW").stdout; got != "[]\n" {
		t.Errorf("for one supplier, got %q", got)
	}
}

func TestEnvListsEachSuppliersOwnSettings(t *testing.T) {
	onlySettings(t, "SUPPLIERS=tbo,acme", "RATE=7", "ACME_RATE=9", "ACME_SUPPLIER=reference", "TBO_API_KEY=hunter2", "API_KEY=hunter2")
	values := func(args ...string) map[string]string {
		var listed []settings.Variable
		if err := json.Unmarshal([]byte(invoke(t, exitOK, args...).stdout), &listed); err != nil {
			t.Fatal(err)
		}
		byName := map[string]string{}
		for _, v := range listed {
			byName[strings.TrimPrefix(v.Name, settings.Prefix)] = v.Value
		}
		return byName
	}
	all, one := values("env", "--json"), values("env", "--json", "--supplier=acme")
	for name, want := range map[string][2]string{
		"RATE": {"7", ""}, "ACME_RATE": {"9", "9"}, "RETRIES": {"3", "3"}, "TBO_SCHEMA": {"tbo", ""}, "TBO_API_KEY": {"********", ""}, "API_KEY": {},
	} {
		if got := [2]string{all[name], one[name]}; got != want {
			t.Errorf("%s: got %q for all and for one, want %q", name, got, want)
		}
	}
}

func TestAdviceNamesTheSuppliersVariablesAndCommands(t *testing.T) {
	w := wording{supplier: "acme", ownNames: map[string]string{"HOTELSYNC_SUPPLIER": "HOTELSYNC_ACME_SUPPLIER"}}
	want := "no hotelsync tables; check HOTELSYNC_ACME_SUPPLIER, HOTELSYNC_SUPPLIERS and HOTELSYNC_RATE, then hotelsync --supplier acme held 3"
	if got := w.of("no hotelsync tables; check HOTELSYNC_SUPPLIER, HOTELSYNC_SUPPLIERS and HOTELSYNC_RATE, then hotelsync held 3"); got != want {
		t.Errorf("got %q", got)
	}
	wantValidCommandLine(t, strings.Fields("--supplier acme held 3"))
}
