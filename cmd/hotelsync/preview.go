package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"hotelsync/hotel"
	"hotelsync/internal/settings"
	"hotelsync/upstream"
)

// previewPatience replaces the night's: someone is waiting for the answer.
const previewPatience = 10 * time.Second

func (a *app) previewCommand() *cobra.Command {
	var from []string
	var id string
	command := &cobra.Command{
		Use:   "preview {ID | --from FILE...}",
		Short: "Print the rows that a hotel maps to; needs no database",
		Example: `  hotelsync preview H0000001
  HOTELSYNC_SUPPLIER=acme.yaml hotelsync preview --from details.json content.json`,
		RunE: func(command *cobra.Command, args []string) (err error) {
			var results []upstream.Result
			switch {
			case len(from) > 0:
				results, err = a.mapFiles(id, append(from, args...))
			case len(args) == 1 && id == "":
				results, err = a.fetchOne(command.Context(), args[0])
			default:
				err = usage(errors.New("give one hotel id, or --from and the saved replies"))
			}
			if err != nil {
				return err
			}
			return a.printPreviews(results)
		},
	}
	command.Flags().StringArrayVar(&from, "from", nil, "map saved replies, a `file` for each of the profile's calls in order, with no network")
	command.Flags().StringVar(&id, "id", "", "with --from: the `hotel` to take, if the replies hold several or name none")
	return command
}

func (a *app) fetchOne(ctx context.Context, id string) ([]upstream.Result, error) {
	if err := errors.Join(hotel.CheckID(id), a.load(settings.Supplier)); err != nil {
		return nil, usage(err)
	}
	options := a.settings.Run.Supplier
	options.Log, options.Patience = a.log, min(options.Patience, previewPatience)
	client, err := upstream.New(a.settings.Run.Profile, options)
	if err != nil {
		return nil, usage(err)
	}
	defer client.Close()
	if rate := a.settings.Run.Rate; rate > 0 {
		client.SetRate(rate)
	}
	return client.Fetch(ctx, []string{id})
}

func (a *app) mapFiles(id string, paths []string) ([]upstream.Result, error) {
	if err := a.load(settings.Profile); err != nil {
		return nil, err
	}
	replies := make([][]byte, len(paths))
	for i, path := range paths {
		var err error
		if replies[i], err = readReply(path, a.settings.Run.Supplier.MaxReplyBytes); err != nil {
			return nil, usage(err)
		}
	}
	return a.settings.Run.Profile.Map(id, replies)
}

func readReply(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reply, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(reply)) > limit {
		return nil, fmt.Errorf("%s is larger than HOTELSYNC_MAX_REPLY_MB allows", path)
	}
	return reply, err
}
