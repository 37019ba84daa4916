package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "hotelsync",
		Short: "Copy a supplier's hotels into PostgreSQL, writing only what changed",
		Long: `hotelsync copies your suppliers' hotels into PostgreSQL tables, writes only what changed,
and can match them into one catalogue.
It is set up by HOTELSYNC_ environment variables, which "hotelsync env" lists.

Exit codes: 0 done; 1 failed, paused or interrupted; 2 bad usage or settings;
3 done, but some hotels failed or are held, or verify found differences.

With HOTELSYNC_SUPPLIERS, sync, replay, verify, status, migrate, worker and serve take
all suppliers side by side. The exit code is the gravest: 2, then 1, then 3.
With HOTELSYNC_CATALOGUE too, sync and serve then match their hotels into one catalogue.`,
		Example: `  hotelsync demo      see the whole job, with nothing to set up
  hotelsync sync      the nightly job
  hotelsync status    what happened`,
		Version:           currentVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result as one JSON document")
	root.PersistentFlags().StringVar(&a.only, "supplier", "", "of those in HOTELSYNC_SUPPLIERS, take only the one with this `name`")
	root.AddCommand(
		demoCommand(a), syncCommand(a), replayCommand(a), failuresCommand(a), removeCommand(a), changesCommand(a),
		heldCommand(a), acceptCommand(a), showCommand(a), undoCommand(a), afterWriteCommand(a),
		matchCommand(a), linkCommand(a), unlinkCommand(a),
		verifyCommand(a), previewCommand(a), suppliersCommand(a), statusCommand(a), cancelCommand(a), workerCommand(a),
		serveCommand(a), migrateCommand(a), modelCommand(a), simulateCommand(a), envCommand(a), versionCommand(a),
	)
	root.SetVersionTemplate("hotelsync {{.Version}}\n")
	return root
}

// execute runs one command line.
func (a *app) execute(ctx context.Context, args ...string) error {
	root, began := a.rootCommand(), false
	root.PersistentPreRunE = func(command *cobra.Command, topic []string) (err error) {
		if command.Name() == "help" {
			_, _, err = root.Find(topic) // cobra would exit 0 for a command that does not exist
		}
		if root.PersistentFlags().Changed("supplier") && a.only == "" { // a script's unset variable must not widen the command
			err = errors.New("--supplier is empty; give a name")
		}
		began = err == nil
		return err
	}
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	root.SetOut(a.stdout)
	root.SetIn(a.stdin)
	root.SetErr(a.console)
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !began {
		if command.Name() == "help" {
			command = root
		}
		return usage(fmt.Errorf("%s (see %s --help)", strings.Join(strings.Fields(err.Error()), " "), command.CommandPath()))
	}
	return nameInterruption(err)
}

func nameInterruption(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	return err
}
