package main

import (
	"context"
	"fmt"
	"io"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/pg"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
	"hotelsync/internal/webhook"
	"hotelsync/store/migrations"
)

// app is what the commands share.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	terminal       bool // standard error is one
	json           bool
	replies        *replyPrinter // nil without preview --raw

	logger   *logrus.Logger
	log      logrus.FieldLogger // carries the run's id, once there is a run
	settings settings.Settings
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, terminal: isTerminal(stderr), logger: logrus.New()}
	a.setUpLog("info", "auto")
	return a
}

func (a *app) load(needs settings.Need) (err error) {
	a.settings, err = settings.Load(needs)
	a.setUpLog(a.settings.LogLevel, a.settings.LogFormat)
	for _, warning := range a.settings.Warnings {
		a.log.Warn(warning)
	}
	if err != nil {
		return usage(err)
	}
	return nil
}

// withEngine connects with the loaded settings, for as long as use takes.
func (a *app) withEngine(ctx context.Context, use func(*run.Engine) error) error {
	config := a.settings.Run
	config.Log = a.logger
	if url := a.settings.WebhookURL; url != "" {
		sender := webhook.New(url, config.Schema, a.logger)
		defer sender.Close()
		config.Notify = sender.Notify
	}
	engine, err := run.Open(ctx, config)
	if err != nil {
		return err
	}
	defer engine.Close()
	return use(engine)
}

// writing is withEngine for commands that write, and so apply the migrations first.
func (a *app) writing(ctx context.Context, use func(*run.Engine) error) error {
	return a.withEngine(ctx, func(engine *run.Engine) error {
		if err := engine.Schema.Migrate(ctx); err != nil {
			return err
		}
		return use(engine)
	})
}

// reading is for commands that only read. They never migrate, which would lock
// out the older binary that the nightly job may still have.
func (a *app) reading(ctx context.Context, use func(*run.Engine) error) error {
	if err := a.load(settings.Database); err != nil {
		return err
	}
	return a.withEngine(ctx, func(engine *run.Engine) error {
		err := use(engine)
		if pg.Missing(err) || pg.Malformed(err) {
			return a.explainByVersion(ctx, engine, err)
		}
		return err
	})
}

// explainByVersion says why a query did not fit the schema. A schema that no command has written to is simply empty.
func (a *app) explainByVersion(ctx context.Context, engine *run.Engine, cause error) error {
	schema := a.settings.Run.Schema
	current, latest, err := migrations.Versions(ctx, engine.DB)
	switch {
	case err != nil || current == latest:
		return cause
	case current == 0:
		a.log.Warnf("schema %s has no hotelsync tables yet; hotelsync sync creates them", schema)
		return nil
	case current > latest:
		return fmt.Errorf("schema %s is at version %d and this hotelsync knows only %d; upgrade hotelsync", schema, current, latest)
	}
	return fmt.Errorf("schema %s is at version %d and this command needs version %d; run hotelsync migrate once the nightly job has this binary too, as an older one then refuses the schema",
		schema, current, latest)
}
