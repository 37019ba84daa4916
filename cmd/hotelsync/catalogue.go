package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"

	"hotelsync/internal/catalogue"
)

// catalogueLog carries no supplier's name or run, which the process's log may have taken on.
func (a *app) catalogueLog() logrus.FieldLogger {
	return newLogger(a.console, a.console.terminal, a.process.LogLevel, a.process.LogFormat)
}

// openCatalogue needs the process's settings to be read. It takes all suppliers, whatever --supplier says.
func (a *app) openCatalogue(ctx context.Context) (*catalogue.Catalogue, error) {
	config, err := a.process.LoadCatalogue()
	if err != nil {
		return nil, usage(err)
	}
	config.Log = a.catalogueLog()
	return catalogue.Open(ctx, config)
}

// withCatalogue opens the catalogue for as long as use takes.
func (a *app) withCatalogue(ctx context.Context, use func(*catalogue.Catalogue) error) error {
	opened, err := a.openCatalogue(ctx)
	if err == nil {
		defer opened.Close()
		err = use(opened)
	}
	if errors.Is(err, catalogue.ErrSchema) || errors.Is(err, catalogue.ErrInvalid) || errors.Is(err, catalogue.ErrCursorUnknown) {
		return usage(err)
	}
	return err
}

// writingCatalogue is withCatalogue for commands that write, and so apply the migrations first.
func (a *app) writingCatalogue(ctx context.Context, use func(*catalogue.Catalogue) error) error {
	return a.withCatalogue(ctx, func(c *catalogue.Catalogue) error {
		if err := c.Migrate(ctx); err != nil {
			return err
		}
		return use(c)
	})
}

// forCatalogue makes a command that is for the catalogue, and for no supplier.
func (a *app) forCatalogue(do func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if _, err := a.chooseSuppliers(0); err != nil {
			return err
		}
		return do(command, args)
	}
}

// forEachThenCatalogue is forEach, followed by a step for the catalogue if there is one. The step is
// taken also if suppliers have failed, and its JSON becomes the member "catalogue" of theirs.
func (a *app) forEachThenCatalogue(ctx context.Context, boundToOne string, do func(*supplierCommand) error, step func(printer) error) error {
	commands, err := a.chooseSuppliers(0)
	if err != nil {
		return err
	}
	if a.process.Catalogue == "" {
		return a.giveTo(a.printer, commands, boundToOne, asTheyEnd, do)
	}
	var document bytes.Buffer
	out := a.printer
	if a.json {
		out.stdout = &document
	}
	var began atomic.Bool
	err = a.giveTo(out, commands, boundToOne, asTheyEnd, func(c *supplierCommand) error {
		err := do(c)
		if exitCode(err) != exitUsage {
			began.Store(true)
		}
		return err
	})
	if !began.Load() || ctx.Err() != nil {
		a.printf("%s", &document)
		return cmp.Or(err, ctx.Err())
	}
	complain(a.log, err)
	outcome := a.takeStep(step)
	err = gravest(err, outcome.err)
	if a.json {
		return errors.Join(err, printWithMember(a.printer, document.Bytes(), outcome.name, outcome.asJSON()))
	}
	if !a.several() {
		a.printf("\n")
	}
	a.printResult(outcome)
	return err
}

func (a *app) takeStep(step func(printer) error) result {
	var printed bytes.Buffer
	log := a.catalogueLog()
	err := nameInterruption(recovered(log, func() error { return step(printer{stdout: &printed, json: a.json}) }))
	complain(log, err)
	outcome := result{name: "catalogue", printed: printed.Bytes(), err: err}
	if err != nil {
		outcome.problem = err.Error()
	}
	return outcome
}

// printWithMember prints a JSON object with one more member. Where there is no object, it prints nothing.
func printWithMember(p printer, object []byte, name string, value json.RawMessage) error {
	open, found := bytes.CutSuffix(bytes.TrimSpace(object), []byte("}"))
	if !found {
		return nil
	}
	return printJSON(p, json.RawMessage(fmt.Appendf(nil, "%s,%q:%s}", open, name, value)))
}
