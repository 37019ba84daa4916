package settings

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/guard"
	"hotelsync/internal/hours"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	"hotelsync/internal/schedule"
	"hotelsync/store"
	"hotelsync/upstream"
)

// Need is something that a command cannot do without.
type Need int

// The needs, which combine with |.
const (
	Database Need = 1 << iota
	Profile
	Calls // the supplier's address and credentials
	Listener
	LocalFile    // it stands in for the supplier's, so Calls holds only if the profile has calls or dictionaries
	SavedReplies // they are only mapped, so the profile may lack a listing

	Supplier = Profile | Calls
)

// Settings are one supplier's parsed variables.
type Settings struct {
	// Run lacks only its logger, its hooks and the number of suppliers.
	Run run.Config

	WebhookURL string
	Schedule   *schedule.Schedule    // nil if nothing is scheduled
	AutoReplay *compensation.Backoff // nil if replay is manual

	// Variables has every setting, the process's too, under the name that gives it to this supplier.
	Variables []Variable
	Warnings  []string
}

// Load reads the settings of one of the Suppliers, or with no name the plain ones.
// Its error joins all the problems that it found; even then, the list of variables can be used.
func (process Process) Load(supplier string, needs Need) (Settings, error) {
	var p parser
	v, listed := read(&p, supplier, shared, ofSupplier)
	s := Settings{Variables: listed, Warnings: p.warnings, WebhookURL: p.webAddress(&v.WebhookURL)}
	s.Run = p.engine(v)
	p.spending(v, &s.Run)
	p.database(v, needs)
	p.schemaApart(v, supplier, process.Suppliers)
	if needs&Profile != 0 {
		s.Run.Profile = p.profile(v, needs)
		s.defaultToProfileRate(p.names[&v.Rate], supplier)
	}
	p.timetable(v, &s)
	return s, errors.Join(p.problems...)
}

// defaultToProfileRate takes the name of the rate's variable.
func (s *Settings) defaultToProfileRate(name, supplier string) {
	profile := s.Run.Profile
	if profile == nil || profile.Rate() == 0 {
		return
	}
	variable := &s.Variables[slices.IndexFunc(s.Variables, func(v Variable) bool { return v.Name == name })]
	variable.Default = strconv.FormatFloat(profile.Rate(), 'f', -1, 64)
	if !variable.Set {
		variable.Name = ownName(supplier, name)
		variable.Value, s.Run.Rate = variable.Default, profile.Rate()
	}
}

func (p *parser) engine(v *variables) run.Config {
	c := run.Config{
		DatabaseURL: v.DatabaseURL, Schema: v.Schema, Rate: p.number(&v.Rate, 1e6),
		Supplier: upstream.Options{
			BaseURL: p.webAddress(&v.UpstreamURL), Key: v.APIKey, Secret: v.APISecret, KeyName: p.names[&v.APIKey], SecretName: p.names[&v.APISecret],
			Retries: p.whole(&v.Retries, 0, 20), RetryWait: p.duration(&v.RetryWait), Timeout: p.duration(&v.RequestTimeout),
			MaxReplyBytes: int64(p.whole(&v.MaxReplyMB, 1, 512)) << 20, Patience: p.duration(&v.Patience),
		},
		Fetchers: p.automatic(&v.Fetchers, 4000), BatchSize: p.automatic(&v.BatchSize, 100_000), Writers: p.automatic(&v.Writers, 64),
		QueueSize: p.whole(&v.QueueSize, 1, 100_000), Partitions: p.automatic(&v.Partitions, 10_000),
		PartitionBy:      ledger.PartitionBy(p.choice(&v.PartitionBy, string(ledger.Auto), string(ledger.Range), string(ledger.Hash), string(ledger.Modulo))),
		Mode:             store.Mode(p.choice(&v.WriteMode, string(store.PerTable), string(store.Atomic), string(store.Swap))),
		MaxRemovePercent: p.number(&v.MaxRemovePercent, 100), FailureBudget: p.automatic(&v.FailureBudget, 1_000_000_000),
		MaxRunAge: p.duration(&v.MaxRunAge), Retention: p.duration(&v.Retention),
		ChangeGuard:      guard.Mode(p.choice(&v.ChangeGuard, string(guard.Hold), string(guard.Pause), string(guard.Warn), string(guard.Off))),
		MaxChangePercent: p.number(&v.MaxChangePercent, 100),
	}
	if d, err := time.ParseDuration(v.History); err != nil || d != 0 {
		c.History = p.duration(&v.History)
	}
	if v.Route != "" {
		c.Route = policy.Route(p.choice(&v.Route, string(policy.ByID), string(policy.Bulk)))
	}
	keyNow, secretNow := rereader(p.names[&v.APIKey], v.APIKey), rereader(p.names[&v.APISecret], v.APISecret)
	c.Supplier.Reread = func() (key, secret string) { return keyNow(), secretNow() }
	if c.QueueSize > 0 && c.BatchSize > c.QueueSize {
		p.check(p.names[&v.BatchSize], fmt.Errorf("%d is larger than %s (%d); lower the one or raise the other", c.BatchSize, p.names[&v.QueueSize], c.QueueSize))
	}
	return c
}

func (p *parser) spending(v *variables, c *run.Config) {
	c.RefreshNights = p.whole(&v.RefreshNights, 1, 10_000)
	if v.DailyCalls != "" {
		c.DailyCalls = p.whole(&v.DailyCalls, 1, 2_000_000_000)
	}
	if v.Hours != "" {
		var err error
		c.Hours, err = hours.Parse(v.Hours)
		p.check(p.names[&v.Hours], err)
	}
}

// strayAt finds an @ after the first @ or / of a URL. pgx would take the end of
// such a password for the host or database, and show it when it cannot connect.
var strayAt = regexp.MustCompile(`^postgres(ql)?://[^@/]*[@/][^?]*@`)

func (p *parser) database(v *variables, needs Need) {
	if needs&Database != 0 {
		p.require(&v.DatabaseURL, "give it a URL such as postgres://user:password@host:5432/database, or try hotelsync demo")
	}
	if strayAt.MatchString(v.DatabaseURL) {
		p.check(p.names[&v.DatabaseURL], errors.New("it is unclear where the password ends; in a user, password or database, write @ as %40 and / as %2F"))
	} else if v.DatabaseURL != "" {
		p.check(p.names[&v.DatabaseURL], pg.CheckURL(v.DatabaseURL))
	}
	p.check(p.names[&v.Schema], pg.CheckSchema(v.Schema))
}

func (p *parser) profile(v *variables, needs Need) *upstream.Profile {
	load := upstream.LoadProfile
	if needs&SavedReplies != 0 {
		load = upstream.LoadMapping
	}
	profile, err := load(v.Supplier)
	p.check(p.names[&v.Supplier], err)
	if err != nil {
		return nil
	}
	speaking, err := profile.InLanguages(items(v.Languages))
	if p.check(p.names[&v.Languages], err); err == nil {
		profile = speaking
	}
	if v.Route == string(policy.ByID) && !profile.HasListing() || v.Route == string(policy.Bulk) && !profile.HasBulk() {
		p.check(p.names[&v.Route], fmt.Errorf("supplier %s has only the route %s; leave the setting out", profile.Name(), profile.Route()))
	}
	if needs&Calls == 0 || (needs&LocalFile != 0 && !profile.HasCalls() && !profile.HasDictionaries()) {
		return profile
	}
	why := "supplier " + profile.Name() + " needs it"
	if profile.BaseURL() == "" {
		p.requireOwn(&v.UpstreamURL, "UPSTREAM_URL", why)
	}
	key, secret := profile.Needs()
	if key {
		p.requireOwn(&v.APIKey, "API_KEY", why)
	}
	if secret {
		p.requireOwn(&v.APISecret, "API_SECRET", why)
	}
	return profile
}

func (p *parser) timetable(v *variables, s *Settings) {
	zone := v.TimeZone
	if _, err := schedule.Parse("@daily", zone); err != nil {
		p.check(p.names[&v.TimeZone], err)
		zone = ""
	}
	s.Run.Zone, _ = time.LoadLocation(zone) // it has just been checked
	if v.Schedule != "" {
		var err error
		s.Schedule, err = schedule.Parse(v.Schedule, zone)
		p.check(p.names[&v.Schedule], err)
		s.Run.NextRun = s.Schedule.Next
	}
	backoff := compensation.Backoff{Wait: p.duration(&v.AutoReplayWait), Replays: p.whole(&v.AutoReplayLimit, 1, 1000)}
	if p.boolean(&v.AutoReplay) {
		s.AutoReplay = &backoff
	}
}
