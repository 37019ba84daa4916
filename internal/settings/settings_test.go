package settings_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/settings"
	"hotelsync/store"
)

// env holds variables by their names without the prefix.
type env map[string]string

func load(t *testing.T, needs settings.Need, variables env) (loaded, error) {
	t.Helper()
	setOnly(t, variables)
	return loadFor("", needs)
}

func setOnly(t *testing.T, variables env) {
	t.Helper()
	for _, name := range settings.Given() {
		t.Setenv(name, "")
	}
	for name, value := range variables {
		t.Setenv(settings.Prefix+name, value)
	}
}

// loaded is a supplier's settings, with the process's warnings among its own.
type loaded struct {
	settings.Settings
	process settings.Process
}

func loadFor(supplier string, needs settings.Need) (loaded, error) {
	process, processErr := settings.LoadProcess(needs)
	s, err := process.Load(supplier, needs)
	s.Warnings = append(process.Warnings, s.Warnings...)
	return loaded{s, process}, errors.Join(processErr, err)
}

func mustLoad(t *testing.T, needs settings.Need, variables env) loaded {
	t.Helper()
	s, err := load(t, needs, variables)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// wantProblems checks that the error has exactly one line for each name, which starts with it, once.
func wantProblems(t *testing.T, err error, want ...string) {
	t.Helper()
	var got []string
	for line := range strings.Lines(fmt.Sprint(err)) {
		name, rest, _ := strings.Cut(line, ": ")
		short, prefixed := strings.CutPrefix(name, settings.Prefix)
		if !prefixed || strings.HasPrefix(rest, name) {
			t.Errorf("line %q does not start with one full name", line)
		}
		got = append(got, short)
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("want problems with %q, got:\n%v", want, err)
	}
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEmptyValuesTakeTheDefaults(t *testing.T) {
	s := mustLoad(t, settings.Profile, env{"RATE": "", "SCHEMA": " ", "API_KEY_FILE": "", "NO_SUCH_SETTING": ""})
	c := s.Run
	got := fmt.Sprintln(c.Schema, c.Profile.Name(), c.Rate, c.Fetchers, c.BatchSize, c.QueueSize, c.Supplier.Retries,
		c.Supplier.RetryWait, c.Supplier.MaxReplyBytes, c.Supplier.Patience, c.Mode, c.MaxRemovePercent, s.process.Listen)
	if want := "public reference 50 0 0 2000 3 500ms 33554432 30m0s table 10 127.0.0.1:8080\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if s.Schedule != nil || s.AutoReplay != nil || s.Warnings != nil {
		t.Errorf("got schedule %v, automatic replay %v, warnings %q", s.Schedule, s.AutoReplay, s.Warnings)
	}
}

func TestValuesAreRead(t *testing.T) {
	s := mustLoad(t, 0, env{
		"RATE": " 0.5\r", "RETRIES": "0", "WRITE_MODE": "Swap", "FETCHERS": "AUTO", "BATCH_SIZE": "2000",
		"AUTO_REPLAY": "true", "AUTO_REPLAY_WAIT": "1h", "SCHEDULE": "0 2 * * *", "TIME_ZONE": "Asia/Tokyo",
	})
	if c := s.Run; c.Rate != 0.5 || c.Supplier.Retries != 0 || c.Mode != store.Swap || c.Fetchers != 0 || c.BatchSize != 2000 {
		t.Errorf("got %+v", c)
	}
	if *s.AutoReplay != (compensation.Backoff{Wait: time.Hour, Replays: 5}) {
		t.Errorf("got %+v", s.AutoReplay)
	}
	if next := s.Schedule.Next(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)); next.UTC().Hour() != 17 {
		t.Errorf("02:00 in Tokyo is not %v", next.UTC())
	}
}

func TestAllBadSettingsAreReportedAtOnce(t *testing.T) {
	bad := env{
		"DATABASE_URL": "mysql://db", "SCHEMA": "My Hotels", "SUPPLIER": "nobody", "UPSTREAM_URL": "supplier.example", "RATE": "NaN",
		"API_KEY": "two\nlines", "RETRIES": "-1", "RETRY_WAIT": "500", "REQUEST_TIMEOUT": "0s", "MAX_REPLY_MB": "32MB", "PATIENCE": "-1m",
		"FAILURE_BUDGET": "1%", "WRITE_MODE": "fast", "MAX_REMOVE_PERCENT": "101", "MAX_RUN_AGE": "old", "RETENTION": "30d",
		"FETCHERS": "0", "BATCH_SIZE": "1.5", "WRITERS": "65", "QUEUE_SIZE": "auto", "PARTITIONS": "many", "PARTITION_BY": "id",
		"LOG_LEVEL": "loud", "LOG_FORMAT": "xml", "WEBHOOK_URL": "ftp://hook", "LISTEN": "127.0.0.1:80800",
		"SCHEDULE": "nightly", "TIME_ZONE": "Mars", "AUTO_REPLAY": "maybe", "AUTO_REPLAY_WAIT": "x", "AUTO_REPLAY_LIMIT": "0",
	}
	s, err := load(t, settings.Database|settings.Supplier|settings.Listener, bad)
	var names []string
	for name := range bad {
		names = append(names, name)
	}
	wantProblems(t, err, names...)
	if s.process.LogLevel != "info" || s.process.LogFormat != "auto" {
		t.Errorf("the problems cannot be logged at level %q in format %q", s.process.LogLevel, s.process.LogFormat)
	}
}

func TestCommandIsAskedOnlyForWhatItNeeds(t *testing.T) {
	t.Setenv("DATABASE_URL", "postgres://127.0.0.1/another_programs")
	public := env{"LISTEN": ":8080"}
	mustLoad(t, settings.Profile, public)
	for needs, want := range map[settings.Need][]string{
		settings.Database: {"DATABASE_URL"}, settings.Supplier: {"UPSTREAM_URL", "API_KEY"}, settings.Listener: {"LISTEN"},
	} {
		_, err := load(t, needs, public)
		wantProblems(t, err, want...)
	}
	_, err := load(t, settings.Supplier, env{"SUPPLIER": "hotelbeds"})
	wantProblems(t, err, "API_KEY", "API_SECRET")
}

func TestBatchLargerThanTheQueueIsRefused(t *testing.T) {
	_, err := load(t, 0, env{"BATCH_SIZE": "2001"})
	wantProblems(t, err, "BATCH_SIZE")
}

func TestMisspeltVariableGetsAWarning(t *testing.T) {
	for name, want := range map[string]string{
		"HOTELSYNC_BATCHSIZE":   "did you mean HOTELSYNC_BATCH_SIZE?",
		"hotelsync_rate":        "did you mean HOTELSYNC_RATE?",
		"HOTELSYNC_APIKEY_FILE": "did you mean HOTELSYNC_API_KEY_FILE?",
		"HOTELSYNC_SCHEMA_FILE": "hotelsync env lists them",
	} {
		t.Run(name, func(t *testing.T) {
			mustLoad(t, 0, nil)
			t.Setenv(name, "5")
			s, err := loadFor("", 0)
			if want := []string{name + " is not a setting and is ignored; " + want}; err != nil || !slices.Equal(s.Warnings, want) {
				t.Errorf("got %q, %v", s.Warnings, err)
			}
		})
	}
}

func TestQuotesFromAnEnvFileAreNamed(t *testing.T) {
	s, err := load(t, settings.Database, env{"DATABASE_URL": `"postgres://ann:hidden@127.0.0.1/db"`, "RATE": `'5'`, "API_KEY": `"hidden"`, "API_SECRET": `"half`})
	wantProblems(t, err, "DATABASE_URL", "RATE")
	said := fmt.Sprint(err, s.Warnings)
	if strings.Count(said, "remove the quotes") != 3 || !strings.Contains(said, "HOTELSYNC_API_KEY") || strings.Contains(said, "hidden") {
		t.Errorf("got %s", said)
	}
	if s.Run.Supplier.Key != `"hidden"` {
		t.Errorf("the key became %s", s.Run.Supplier.Key)
	}
}

func TestSecretFromAFile(t *testing.T) {
	for _, content := range []string{"key", "key\n", "\uFEFFkey\r\n", "\xff\xfek\x00e\x00y\x00\r\x00\n\x00"} {
		s := mustLoad(t, 0, env{"API_KEY_FILE": fileWith(t, content)})
		if s.Run.Supplier.Key != "key" || s.Warnings != nil {
			t.Errorf("%q: got %q, warnings %q", content, s.Run.Supplier.Key, s.Warnings)
		}
	}
}

func TestUnusableSecretFileIsOneProblem(t *testing.T) {
	for want, variables := range map[string]env{
		"no such file": {"DATABASE_URL_FILE": filepath.Join(t.TempDir(), "absent")},
		"is empty":     {"DATABASE_URL_FILE": fileWith(t, "\uFEFF\r\n")},
		"set only one": {"DATABASE_URL_FILE": fileWith(t, "postgres://a"), "DATABASE_URL": "postgres://b"},
	} {
		_, err := load(t, settings.Database, variables)
		wantProblems(t, err, "DATABASE_URL_FILE")
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSecretsShowNowhere(t *testing.T) {
	for _, variables := range []env{
		{"API_KEY": "hunter2", "API_SECRET": "hunter2", "ADMIN_TOKEN": "hunter2", "WEBHOOK_URL": "https://127.0.0.1/hunter2"},
		{"API_KEY_FILE": fileWith(t, "hunter2"), "API_SECRET_FILE": fileWith(t, "hunter2\nhunter2")},
		{"DATABASE_URL": "postgres://me:hunter2@127.0.0.1/db"},
		{"DATABASE_URL": "postgres://me:hunter2%@127.0.0.1/db"},
		{"DATABASE_URL": "postgres://me:hunter2/#@127.0.0.1/db"},
		{"DATABASE_URL": "postgres://127.0.0.1/db?password=hunter2&sslmode=wrong"},
		{"DATABASE_URL": "password='hunter2 port=x"},
		{"DATABASE_URL_FILE": "postgres://me:hunter2@127.0.0.1/db"},
		{"WEBHOOK_URL": "127.0.0.1/hunter2"},
		{"UPSTREAM_URL": "https://me:hunter2@127.0.0.1"},
		{"UPSTREAM_URL": "https://127.0.0.1/v1?key=hunter2"},
		{"UPSTREAM_URL": "me:hunter2@127.0.0.1"},
		{"UPSTREAM_URL": "https://me:hunter2%@127.0.0.1"},
		{"UPSTREAM_URL": "https://me:1/hunter2@127.0.0.1"},
		{"APIKEY": "hunter2"},
	} {
		s, err := load(t, settings.Database, variables)
		if shown := fmt.Sprint(s.Variables, s.Warnings, err); strings.Contains(shown, "hunter2") {
			t.Errorf("%q shows its secret: %s", variables, shown)
		}
	}
}

func TestPasswordThatWouldPassForAHostOrDatabaseIsRefused(t *testing.T) {
	for _, url := range []string{"postgres://me:p@ss@127.0.0.1/db", "postgresql://me:12/ss@127.0.0.1/db"} {
		_, err := load(t, settings.Database, env{"DATABASE_URL": url})
		wantProblems(t, err, "DATABASE_URL")
	}
	for _, url := range []string{"postgres://me:p%40ss@127.0.0.1/db?application_name=a@b", "postgres:///db?user=me@corp", "host=127.0.0.1 password=p@s/s@"} {
		mustLoad(t, settings.Database, env{"DATABASE_URL": url})
	}
}

func TestDocsListEverySettingWithItsDefault(t *testing.T) {
	page, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	var documented, want []string
	for line := range strings.Lines(strings.ReplaceAll(string(page), "`", "")) {
		if cells := strings.Split(line, "|"); strings.HasPrefix(line, "| "+settings.Prefix) {
			documented = append(documented, strings.TrimSpace(cells[1])+"="+strings.TrimSpace(cells[2]))
		}
	}
	for _, v := range mustLoad(t, 0, nil).Variables {
		want = append(want, v.Name+"="+v.Default)
	}
	if !slices.Equal(documented, want) {
		t.Errorf("docs/settings.md lists\n%q, and the code has\n%q", documented, want)
	}
}

func TestASecretsFileCanBeReadAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret")
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("first\n")
	reread := mustLoad(t, 0, env{"API_KEY": "key", "API_SECRET_FILE": path}).Run.Supplier.Reread
	if reread == nil {
		t.Fatal("the file cannot be read again")
	}
	for text, want := range map[string]string{"second\r\n": "second", "": "first", "two\nlines": "first"} {
		write(text)
		if key, secret := reread(); key != "key" || secret != want {
			t.Errorf("%q: got %q and %q", text, key, secret)
		}
	}
}
