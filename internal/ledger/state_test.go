package ledger

import (
	"path/filepath"
	"testing"
)

func TestTheSchemasVersionIsTheLatestMigrations(t *testing.T) {
	if files, err := filepath.Glob("../../store/migrations/*.sql"); len(files) != schemaVersion {
		t.Errorf("there are %d migrations (%v), and schemaVersion is %d", len(files), err, schemaVersion)
	}
}
