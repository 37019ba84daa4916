package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/pg"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
	"hotelsync/internal/webhook"
	"hotelsync/store/migrations"
)

// supplierCommand is a command as it applies to one supplier: its settings, its engine and its output.
type supplierCommand struct {
	name string // empty without HOTELSYNC_SUPPLIERS
	printer
	stdin   io.Reader
	console *console
	wording *wording

	process         settings.Process
	processProblems error // reported with the supplier's own, so that the user sees all at once
	sideBySide      int   // how many suppliers the command takes
	settings        settings.Settings

	logger *logrus.Logger
	log    logrus.FieldLogger // carries the supplier's name, and the run's id once there is a run
}

// printTo leaves JSON as it is, so that it equals the API's.
func (c *supplierCommand) printTo(out io.Writer) {
	c.stdout = out
	if !c.json {
		c.stdout = c.wording.writer(out)
	}
}

func (c *supplierCommand) load(needs settings.Need) (err error) {
	c.settings, err = c.process.Load(c.name, needs)
	c.settings.Run.Suppliers = c.sideBySide
	c.wording.ownNames = c.settings.OwnNames()
	for _, warning := range c.settings.Warnings {
		c.log.Warn(warning)
	}
	if err := errors.Join(c.processProblems, err); err != nil {
		return usage(err)
	}
	return nil
}

func (c *supplierCommand) progress() progress {
	return progress{supplier: c.name, console: c.console, log: c.log}
}

// contain turns a panic in work into an error, if there are other suppliers that should go on.
func (c *supplierCommand) contain(work func() error) error {
	if c.sideBySide == 1 {
		return work()
	}
	return recovered(c.log, work)
}

func recovered(log logrus.FieldLogger, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.WithField("stack", string(debug.Stack())).Error("panic")
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

// withEngine connects with the loaded settings, for as long as use takes.
func (c *supplierCommand) withEngine(ctx context.Context, use func(*run.Engine) error) error {
	config := c.settings.Run
	config.Log = c.log
	if url := c.settings.WebhookURL; url != "" {
		sender := webhook.New(url, config.Schema, c.log)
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
func (c *supplierCommand) writing(ctx context.Context, use func(*run.Engine) error) error {
	return c.withEngine(ctx, func(engine *run.Engine) error {
		if err := engine.Schema.Migrate(ctx); err != nil {
			return err
		}
		return use(engine)
	})
}

// reading is for commands that only read. They never migrate, which would lock
// out the older binary that the nightly job may still have.
func (c *supplierCommand) reading(ctx context.Context, use func(*run.Engine) error) error {
	if err := c.load(settings.Database); err != nil {
		return err
	}
	return c.withEngine(ctx, func(engine *run.Engine) error {
		err := use(engine)
		if pg.Missing(err) || pg.Malformed(err) {
			return c.explainByVersion(ctx, engine, err)
		}
		return err
	})
}

// explainByVersion says why a query did not fit the schema. A schema that no command has written to is simply empty.
func (c *supplierCommand) explainByVersion(ctx context.Context, engine *run.Engine, cause error) error {
	schema := c.settings.Run.Schema
	current, latest, err := migrations.Versions(ctx, engine.DB)
	switch {
	case err != nil || current == latest:
		return cause
	case current == 0:
		c.log.Warnf("schema %s has no hotelsync tables yet; hotelsync sync creates them", schema)
		return nil
	case current > latest:
		return fmt.Errorf("schema %s is at version %d and this hotelsync knows only %d; upgrade hotelsync", schema, current, latest)
	}
	return fmt.Errorf("schema %s is at version %d and this command needs version %d; run hotelsync migrate once the nightly job has this binary too, as an older one then refuses the schema",
		schema, current, latest)
}
