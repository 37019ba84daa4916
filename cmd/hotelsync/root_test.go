package main

import (
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestBadUsageExits2AndNamesTheCause(t *testing.T) {
	onlySettings(t)
	for line, want := range map[string]string{
		"snyc":                              "Did you mean this?",
		"help snyc":                         "Did you mean this?",
		"sync --fast":                       "hotelsync sync --help",
		"sync":                              "HOTELSYNC_DATABASE_URL: not set",
		"sync --since yesterday":            "is no time",
		"sync --since=":                     "is no time",
		"sync --since 2999-01-01":           "is in the future",
		"sync --ids-file absent.csv":        "no such file",
		"sync --ids-file=":                  "the name is empty",
		"sync --ids-file -":                 "holds no ids",
		"failures --stage fetched":          "is no stage",
		"failures --limit -1":               "--limit",
		"failures dismiss":                  "hotelsync failures dismiss --help",
		"changes latest":                    "is no run id",
		"held all":                          "is no finding",
		"accept H0000001":                   "is no finding",
		"accept --ids-file -":               "holds no ids",
		"migrate up":                        "hotelsync migrate --help",
		"simulate --churn 101":              "churn must be",
		"simulate --supplier 2 --churn 101": "churn must be",
		"link a:1":                          "give two hotels",
		"link a:1 b":                        "write SUPPLIER:ID",
		"link --file f a:1 b:2":             "either two hotels or --file",
		"match":                             "HOTELSYNC_CATALOGUE: not set",
		"changes --after last":              "give either a run",
		"changes --catalogue 4":             "has no runs",
		"simulate --listen 9090":            "127.0.0.1:9090",
		"demo --json":                       "no JSON form",
	} {
		t.Run(line, func(t *testing.T) {
			out := invoke(t, exitUsage, strings.Fields(line)...)
			wantText(t, out.stderr, want)
			if out.stdout != "" {
				t.Errorf("standard output has %q", out.stdout)
			}
		})
	}
}

// wantValidCommandLine checks a command line against the real commands and flags, without running it.
func wantValidCommandLine(t *testing.T, args []string) {
	t.Helper()
	command, rest, err := newApp(nil, io.Discard, io.Discard).rootCommand().Find(args)
	if err == nil {
		err = command.ParseFlags(rest)
	}
	if err == nil {
		err = command.ValidateArgs(command.Flags().Args())
	}
	if err != nil {
		t.Errorf("%q: %v", args, err)
	}
}

func TestEveryCommandsHelpHasExamplesThatParse(t *testing.T) {
	for commands := newApp(nil, io.Discard, io.Discard).rootCommand().Commands(); len(commands) > 0; commands = append(commands[1:], commands[0].Commands()...) {
		checkHelp(t, commands[0])
	}
}

func checkHelp(t *testing.T, command *cobra.Command) {
	t.Helper()
	path := command.CommandPath()
	_, examples, _ := strings.Cut(invoke(t, exitOK, append([]string{"help"}, strings.Fields(path)[1:]...)...).stdout, "Examples:")
	wantText(t, examples, path)
	for example := range strings.Lines(command.Example) {
		_, args, _ := strings.Cut(example, "hotelsync ")
		args, _, _ = strings.Cut(args, " > ")
		wantValidCommandLine(t, strings.Fields(args))
	}
}

func TestVersion(t *testing.T) {
	defer func(built string) { version = built }(version)
	version = "1.2.3"
	for line, want := range map[string]string{
		"version": "hotelsync 1.2.3\n", "--version": "hotelsync 1.2.3\n", "version --json": "{\n  \"version\": \"1.2.3\"\n}\n",
	} {
		if got := invoke(t, exitOK, strings.Fields(line)...).stdout; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
