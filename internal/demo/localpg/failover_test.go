package localpg

import "testing"

func TestFailOverLosesWhatCameAfterTheBackup(t *testing.T) {
	t.Parallel()
	server := start(t, Options{})
	url := server.URL()
	query(t, url, "CREATE TABLE cities (name text); INSERT INTO cities VALUES ('Oslo') RETURNING name")
	must(t, server.Backup(t.Context()))
	query(t, url, "INSERT INTO cities VALUES ('Lima') RETURNING name")

	must(t, server.FailOver(t.Context()))
	if err := server.FailOver(t.Context()); err == nil {
		t.Error("failed over to a backup that was used up")
	}
	got := query(t, url, "INSERT INTO cities VALUES ('Rome'); SELECT string_agg(name, ' ' ORDER BY name) FROM cities")
	if got != "Oslo Rome" {
		t.Errorf("cities = %s, want Oslo Rome", got)
	}
}
