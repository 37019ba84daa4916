package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"

	"hotelsync/internal/settings"
)

// app is the process. It holds what there is one of, and chooses the suppliers that a command is for.
type app struct {
	printer
	stdin   io.Reader
	console *console
	log     logrus.FieldLogger

	only    string // --supplier
	process settings.Process
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	console := newConsole(stderr)
	return &app{
		printer: printer{stdout: console.beside(stdout)}, stdin: stdin, console: console,
		log: newLogger(console, console.terminal, "info", "auto"),
	}
}

// several reports whether results go by suppliers' names. They do for a list of one too, so that a second breaks no script.
func (a *app) several() bool { return a.process.Suppliers != nil && a.only == "" }

// chooseSuppliers reads the process's settings, and returns a command for each supplier that is meant.
func (a *app) chooseSuppliers(needs settings.Need) ([]*supplierCommand, error) {
	process, problems := settings.LoadProcess(needs)
	a.process, a.log = process, newLogger(a.console, a.console.terminal, process.LogLevel, process.LogFormat)
	for _, warning := range process.Warnings {
		a.log.Warn(warning)
	}
	names, only := process.Suppliers, strings.ToLower(a.only)
	switch {
	case names == nil && only != "":
		return nil, usage(errors.New("--supplier takes one of the names in HOTELSYNC_SUPPLIERS, which is not set; a single supplier's profile goes in HOTELSYNC_SUPPLIER"))
	case names == nil:
		names = []string{""}
	case problems != nil:
		return nil, usage(problems)
	case slices.Contains(names, only):
		names = []string{only}
	case only != "":
		return nil, usage(fmt.Errorf("--supplier %.60q is not in HOTELSYNC_SUPPLIERS, which has %s", a.only, strings.Join(names, ", ")))
	}
	var commands []*supplierCommand
	for _, name := range names {
		c := a.newSupplierCommand(name)
		c.processProblems, c.sideBySide = problems, len(names)
		commands = append(commands, c)
	}
	return commands, nil
}

func (a *app) newSupplierCommand(name string) *supplierCommand {
	c := &supplierCommand{name: name, printer: a.printer, stdin: a.stdin, console: a.console, process: a.process, wording: &wording{supplier: name}}
	c.printTo(a.stdout)
	c.logger = newLogger(c.wording.writer(a.console), a.console.terminal, a.process.LogLevel, a.process.LogFormat)
	c.log = c.logger
	if name != "" {
		c.log = c.logger.WithField("supplier", name)
	}
	return c
}

// runAlone makes one supplier's command the whole of the process's, down to the log that gets its error.
func (a *app) runAlone(c *supplierCommand, do func(*supplierCommand) error) error {
	err := do(c)
	a.log = c.log
	return err
}

// forOne makes a command that needs one supplier.
func (a *app) forOne(do func(*supplierCommand, *cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		commands, err := a.chooseSuppliers(0)
		if err != nil {
			return err
		}
		if len(commands) > 1 {
			return a.needsOne(command.CommandPath())
		}
		return a.runAlone(commands[0], func(c *supplierCommand) error { return do(c, command, args) })
	}
}

func (a *app) needsOne(what string) error {
	return usage(fmt.Errorf("%s is for one supplier; add --supplier with one of %s", what, strings.Join(a.process.Suppliers, ", ")))
}
