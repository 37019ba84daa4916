// Package settings reads the HOTELSYNC_ environment variables.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/kelseyhightower/envconfig"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Prefix starts the name of every setting.
const Prefix = "HOTELSYNC_"

// variables holds the settings as text, because envconfig stops at the first
// value that it cannot parse, and prints it. The tags give full names, because
// with a prefix it would fall back on plain DATABASE_URL. The tag "of" gives the owner.
type variables struct {
	DatabaseURL string `envconfig:"HOTELSYNC_DATABASE_URL" secret:"true" desc:"PostgreSQL 14 or later; required"`
	Suppliers   string `envconfig:"HOTELSYNC_SUPPLIERS" of:"process" desc:"several suppliers' names, best first; HOTELSYNC_<NAME>_<SETTING> sets one's own value"`
	Catalogue   string `envconfig:"HOTELSYNC_CATALOGUE" of:"process" desc:"the schema in which the suppliers' hotels become one catalogue; unset, there is no matching"`
	Schema      string `envconfig:"HOTELSYNC_SCHEMA" of:"supplier" default:"public" desc:"holds the nine tables; bookkeeping goes to <schema>_sync"`
	Supplier    string `envconfig:"HOTELSYNC_SUPPLIER" of:"supplier" default:"reference" desc:"a built-in profile's name, or a profile file"`
	UpstreamURL string `envconfig:"HOTELSYNC_UPSTREAM_URL" of:"supplier" desc:"the supplier's base URL, in place of the profile's"`
	APIKey      string `envconfig:"HOTELSYNC_API_KEY" of:"supplier" secret:"true" desc:"the supplier's key"`
	APISecret   string `envconfig:"HOTELSYNC_API_SECRET" of:"supplier" secret:"true" desc:"the supplier's secret"`
	Languages   string `envconfig:"HOTELSYNC_LANGUAGES" desc:"such as en,de,zh: the first fills the tables, the others their translations"`
	Route       string `envconfig:"HOTELSYNC_ROUTE" desc:"id or bulk: how a full sync goes, if not as the profile says"`
	Rate        string `envconfig:"HOTELSYNC_RATE" default:"50" desc:"most requests a second over all workers; 0 is no ceiling"`

	RefreshNights string `envconfig:"HOTELSYNC_REFRESH_NIGHTS" default:"1" desc:"every hotel is fetched at least once in this many full syncs"`
	DailyCalls    string `envconfig:"HOTELSYNC_DAILY_CALLS" desc:"most calls in one day, over all runs and processes"`
	Hours         string `envconfig:"HOTELSYNC_HOURS" desc:"when full syncs and automatic replays may call, such as 22:00-06:00"`
	TimeZone      string `envconfig:"HOTELSYNC_TIME_ZONE" default:"UTC" desc:"the time zone of the day, the hours and the schedule"`

	Retries        string `envconfig:"HOTELSYNC_RETRIES" default:"3" desc:"retries after the first attempt"`
	RetryWait      string `envconfig:"HOTELSYNC_RETRY_WAIT" default:"500ms" desc:"the first wait between attempts; it doubles"`
	RequestTimeout string `envconfig:"HOTELSYNC_REQUEST_TIMEOUT" default:"30s" desc:"the deadline of one attempt, body included"`
	MaxReplyMB     string `envconfig:"HOTELSYNC_MAX_REPLY_MB" default:"32" desc:"the largest reply, once unzipped"`
	Patience       string `envconfig:"HOTELSYNC_PATIENCE" default:"30m" desc:"how long an outage may last before the run pauses"`
	FailureBudget  string `envconfig:"HOTELSYNC_FAILURE_BUDGET" default:"auto" desc:"failed hotels that pause a run; auto is 1%, and at least 1000"`

	WriteMode        string `envconfig:"HOTELSYNC_WRITE_MODE" default:"table" desc:"table, atomic or swap"`
	MaxRemovePercent string `envconfig:"HOTELSYNC_MAX_REMOVE_PERCENT" default:"10" desc:"the share of hotels that may be gone, or lose all their rows in a table"`
	MaxChangePercent string `envconfig:"HOTELSYNC_MAX_CHANGE_PERCENT" default:"5" desc:"the share of hotels that may show any other drastic change"`
	ChangeGuard      string `envconfig:"HOTELSYNC_CHANGE_GUARD" default:"hold" desc:"hold, pause, warn or off: what to do when many hotels' content looks wrong"`
	History          string `envconfig:"HOTELSYNC_HISTORY" default:"168h" desc:"how long replaced rows are kept, for undo and show; 0 keeps none"`
	MaxRunAge        string `envconfig:"HOTELSYNC_MAX_RUN_AGE" default:"20h" desc:"an unattended run older than this is closed, not resumed"`
	Retention        string `envconfig:"HOTELSYNC_RETENTION" default:"720h" desc:"how long runs, their changes and resolved failures are kept"`

	Fetchers    string `envconfig:"HOTELSYNC_FETCHERS" default:"auto" desc:"concurrent fetchers in this process"`
	BatchSize   string `envconfig:"HOTELSYNC_BATCH_SIZE" default:"auto" desc:"hotels in a batch"`
	Writers     string `envconfig:"HOTELSYNC_WRITERS" default:"auto" desc:"batches that this process writes at once"`
	QueueSize   string `envconfig:"HOTELSYNC_QUEUE_SIZE" default:"2000" desc:"hotels in the bounded channel"`
	Partitions  string `envconfig:"HOTELSYNC_PARTITIONS" default:"auto" desc:"partitions in a run"`
	PartitionBy string `envconfig:"HOTELSYNC_PARTITION_BY" default:"auto" desc:"auto, range, hash or modulo"`

	LogLevel   string `envconfig:"HOTELSYNC_LOG_LEVEL" of:"process" default:"info" desc:"debug, info, warn or error"`
	LogFormat  string `envconfig:"HOTELSYNC_LOG_FORMAT" of:"process" default:"auto" desc:"text or json; auto is text on a terminal"`
	WebhookURL string `envconfig:"HOTELSYNC_WEBHOOK_URL" secret:"true" desc:"told when a run ends or stops"`

	Listen          string `envconfig:"HOTELSYNC_LISTEN" of:"process" default:"127.0.0.1:8080" desc:"serve: the dashboard's address"`
	AdminToken      string `envconfig:"HOTELSYNC_ADMIN_TOKEN" of:"process" secret:"true" desc:"serve: guards the dashboard; beyond loopback, 16 characters or more"`
	Schedule        string `envconfig:"HOTELSYNC_SCHEDULE" desc:"serve: a cron expression for the full sync"`
	AutoReplay      string `envconfig:"HOTELSYNC_AUTO_REPLAY" default:"false" desc:"serve: replay failures without being asked"`
	AutoReplayWait  string `envconfig:"HOTELSYNC_AUTO_REPLAY_WAIT" default:"15m" desc:"serve: the wait before the first automatic replay; it doubles"`
	AutoReplayLimit string `envconfig:"HOTELSYNC_AUTO_REPLAY_LIMIT" default:"5" desc:"serve: automatic replays before an entry is parked"`
}

// Variable is one setting as it stands.
type Variable struct {
	Name string `json:"name"`
	// Value is masked if it is a secret.
	Value   string `json:"value"`
	Set     bool   `json:"set"`
	Default string `json:"default"`
	Meaning string `json:"meaning"`

	definition definition
}

const fileSuffix = "_FILE"

// owner says whose a setting is where there are several suppliers.
type owner string

const (
	ofProcess  owner = "process"  // there is only the plain variable
	ofSupplier owner = "supplier" // there is only each supplier's own
	shared     owner = ""         // the plain variable is the default of each supplier's own
)

// definition is what the tags say of one field of variables.
type definition struct {
	name, fallback, meaning string
	owner                   owner
	secret                  bool
}

func definitions() (all []definition) {
	for field := range reflect.TypeFor[variables]().Fields() {
		tag := field.Tag.Get
		all = append(all, definition{tag("envconfig"), tag("default"), tag("desc"), owner(tag("of")), tag("secret") != ""})
	}
	return all
}

// spellings returns the variables that can give the setting under this name.
func (d definition) spellings(name string) []string {
	if d.secret {
		return []string{name, name + fileSuffix}
	}
	return []string{name}
}

func (d definition) givenAs(name string) bool {
	return slices.ContainsFunc(d.spellings(name), func(spelling string) bool { return os.Getenv(spelling) != "" })
}

// read returns the variables as a supplier sees them, with the secrets from their files, and lists them.
// With no supplier they are the plain ones. Only problems with the settings of the given owners count.
func read(p *parser, supplier string, owners ...owner) (v *variables, listed []Variable) {
	v = new(variables)
	for _, name := range Given() {
		if strings.TrimSpace(os.Getenv(name)) == "" {
			p.check(name, os.Unsetenv(name)) // envconfig would take it as set
		}
	}
	p.check("the environment", envconfig.Process("", v))
	p.names = map[*string]string{}
	for i, d := range definitions() {
		name, value := d.name, reflect.ValueOf(v).Elem().Field(i).Addr().Interface().(*string)
		if d.isOwn(supplier) {
			name, d.fallback = ownName(supplier, d.name), d.ownDefault(supplier)
			*value = cmp.Or(os.Getenv(name), d.fallback)
		}
		p.names[value] = name
		reader := p
		if !slices.Contains(owners, d.owner) {
			reader = &parser{names: p.names}
		}
		listed = append(listed, reader.variable(d, value))
	}
	return v, listed
}

// variable completes a value from its file, and tidies it.
func (p *parser) variable(d definition, value *string) Variable {
	name := p.names[value]
	if path := os.Getenv(name + fileSuffix); d.secret && path != "" {
		p.check(name+fileSuffix, readSecret(value, name, path))
	}
	*value = strings.TrimSpace(*value)
	if d.secret && strings.ContainsAny(*value, "\r\n\x00") {
		p.check(name, errors.New("holds a line break or NUL; give the value alone, on one line"))
	}
	isURL := strings.HasSuffix(name, "_URL")
	listed := Variable{Name: name, Value: masked(*value, d.secret, isURL), Set: d.givenAs(name), Default: d.fallback, Meaning: d.meaning, definition: d}
	p.unquote(value, d.secret && !isURL)
	return listed
}

func readSecret(value *string, name, path string) error {
	if *value != "" {
		return fmt.Errorf("%s is set too; set only one of them", name)
	}
	content, err := os.ReadFile(path)
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		// The path is left out, as it may be the secret itself, put in the wrong variable.
		return fmt.Errorf("cannot read the file that it names: %w", unread.Err)
	}
	*value, _, err = transform.String(unicode.BOMOverride(transform.Nop), string(content))
	if err == nil && strings.TrimSpace(*value) == "" {
		return fmt.Errorf("%s is empty", path)
	}
	return err
}

// rereader gives a secret as its file has it now. Without a usable file, it gives the first value.
func rereader(name, first string) func() string {
	path := os.Getenv(name + fileSuffix)
	return func() (now string) {
		if path == "" || readSecret(&now, name, path) != nil || strings.ContainsAny(strings.TrimSpace(now), "\r\n\x00") {
			return first
		}
		return strings.TrimSpace(now)
	}
}

func masked(value string, secret, isURL bool) string {
	const mask = "********"
	if secret && value != "" {
		return mask
	}
	if !isURL || !strings.ContainsAny(value, "@?") {
		return value
	}
	// Where a URL is malformed, there is no telling which part is the password.
	if u, err := url.Parse(value); err == nil && u.Host != "" && (u.User != nil || !strings.Contains(value, "@")) && !strings.Contains(u.Path, "@") {
		return u.Scheme + "://" + u.Host + u.Path + " (the rest is " + mask + ")"
	}
	return mask
}

// Given returns the names of the HOTELSYNC_ variables in the environment.
func Given() (names []string) {
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(strings.ToUpper(name), Prefix) {
			names = append(names, name)
		}
	}
	return names
}
