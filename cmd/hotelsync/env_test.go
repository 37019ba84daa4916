package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/settings"
)

func TestEnvListsTheSettingsEvenWhenSomeAreBad(t *testing.T) {
	onlySettings(t, "RATE=fast", "WRITE_MODE=quick", "API_KEY=hunter2", "DATABASE_URL=postgres://me:hunter2%@127.0.0.1", "RETRYS=1")
	out := invoke(t, exitUsage, "env")
	wantText(t, strings.Join(strings.Fields(out.stdout), " "), "HOTELSYNC_RATE fast", "HOTELSYNC_API_KEY ********", "HOTELSYNC_RETRIES 3")
	wantText(t, out.stderr, "HOTELSYNC_RATE: ", "HOTELSYNC_WRITE_MODE: ", "HOTELSYNC_DATABASE_URL: ", "did you mean HOTELSYNC_RETRIES?")
	if strings.Contains(out.stdout+out.stderr, "hunter2") {
		t.Errorf("a secret shows: %+v", out)
	}
}

func TestEnvAsJSONTellsSetFromDefault(t *testing.T) {
	onlySettings(t, "RATE=500")
	var listed []settings.Variable
	if err := json.Unmarshal([]byte(invoke(t, exitOK, "env", "--json").stdout), &listed); err != nil {
		t.Fatal(err)
	}
	listed = slices.DeleteFunc(listed, func(v settings.Variable) bool { return !v.Set })
	if len(listed) != 1 || listed[0].Name != "HOTELSYNC_RATE" || listed[0].Value != "500" || listed[0].Default != "50" {
		t.Errorf("got %+v", listed)
	}
}
