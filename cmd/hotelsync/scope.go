package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"hotelsync/internal/idfile"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	"hotelsync/upstream"
)

// scope holds the flags that narrow a run.
type scope struct {
	idsFile, since, from        string
	allowRemovals, allowChanges bool
}

func (s *scope) addIDsFile(command *cobra.Command) {
	command.Flags().StringVar(&s.idsFile, "ids-file", "", "read ids from this `file`: one on each line, or CSV with an id column; - is standard input")
}

func (s *scope) addSince(command *cobra.Command) {
	command.Flags().StringVar(&s.since, "since", "", "only hotels that the supplier changed since this `time`: 24h, 2026-01-31 (UTC) or RFC 3339")
}

func (s *scope) addFrom(command *cobra.Command) {
	command.Flags().StringVar(&s.from, "from", "", "take this `file` in the profile's format as the whole catalogue; .gz, .zst and .zip name its compression; - is standard input")
}

func (s *scope) addPermits(command *cobra.Command) {
	command.Flags().BoolVar(&s.allowRemovals, "allow-removals", false, "do not hold hotels that are gone or lose rows in this run, and remove those whose absence is not proved")
	command.Flags().BoolVar(&s.allowChanges, "allow-changes", false, "do not hold changed hotels in this run, except those that are gone or lose all their rows in a table")
}

// request refuses a flag that is given but empty: a script's unset variable must not widen the run.
func (s *scope) request(command *cobra.Command, kind policy.Kind, ids []string) (r run.Request, err error) {
	r = run.Request{Kind: kind, IDs: ids, AllowRemovals: s.allowRemovals, AllowChanges: s.allowChanges}
	if command.Flags().Changed("ids-file") {
		more, err := readFile(s.idsFile, command.InOrStdin(), idfile.Read)
		if err != nil {
			return r, usage(fmt.Errorf("--ids-file %q: %w", s.idsFile, err))
		}
		r.IDs = append(r.IDs, more...)
	}
	if command.Flags().Changed("since") {
		if r.Since, err = parseSince(s.since, time.Now()); err != nil {
			return r, usage(err)
		}
		r.Lookback, _ = time.ParseDuration(s.since) // zero for a date
	}
	if command.Flags().Changed("from") {
		if r.File, err = catalogueFile(s.from); err != nil {
			return r, usage(fmt.Errorf("--from %q: %w", s.from, err))
		}
	}
	return r, nil
}

// boundToOne names the part of a request that has a meaning for one supplier only, if it has such a part.
func boundToOne(r run.Request) string {
	switch {
	case len(r.IDs)+len(r.Entries.HotelIDs) > 0:
		return "a hotel's id"
	case r.File != "":
		return "the file of --from"
	}
	return ""
}

// catalogueFile returns the absolute path, by which the same command finds its run from any folder.
func catalogueFile(path string) (string, error) {
	if path == upstream.StandardInput {
		return path, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errors.New("give a file, and not a folder or a pipe: for standard input, give -")
	}
	return filepath.Abs(path)
}

func readFile[T any](path string, stdin io.Reader, read func(io.Reader) ([]T, error)) ([]T, error) {
	switch path {
	case "":
		return nil, errors.New("the name is empty; give a file, or - for standard input")
	case "-":
		return read(stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return read(file)
}

func parseSince(text string, now time.Time) (time.Time, error) {
	if ago, err := time.ParseDuration(text); err == nil && ago > 0 {
		return now.Add(-ago), nil
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		t, err := time.Parse(layout, text)
		if err != nil || t.IsZero() {
			continue
		}
		if t.After(now) {
			return time.Time{}, fmt.Errorf("--since %s is in the future, so it would find nothing; it is now %s", text, now.UTC().Format(time.RFC3339))
		}
		return t, nil
	}
	return time.Time{}, fmt.Errorf("--since %q is no time; write it as 24h, 2026-01-31 or 2026-01-31T02:00:00Z", text)
}

// runArgument reads an optional run id. Without one it gives 0.
func runArgument(args []string) (int64, error) {
	if len(args) == 0 {
		return 0, nil
	}
	id, err := strconv.ParseInt(args[0], 10, 64)
	if err != nil || id < 1 {
		return 0, usage(fmt.Errorf("%q is no run id; hotelsync status lists them", args[0]))
	}
	return id, nil
}
