package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"

	"hotelsync/internal/model"
	"hotelsync/internal/settings"
	"hotelsync/upstream"
)

// previewPatience replaces the night's: someone is waiting for the answer.
const previewPatience = 10 * time.Second

var errWhatToPreview = errors.New("give one hotel id, or --from and the saved replies, or --listing")

// previewer tries out one supplier's profile.
type previewer struct {
	*supplierCommand
	replies *replyPrinter // nil without --raw
}

func previewCommand(a *app) *cobra.Command {
	var from []string
	var id string
	var listing, raw bool
	command := &cobra.Command{
		Use:   "preview [ID | --from FILE... | --listing]",
		Short: "Print the rows that a hotel maps to; needs no database",
		Long: `Print the rows that a hotel maps to, the columns that stayed empty and the values that were dropped.
It tries out the profile that HOTELSYNC_SUPPLIER names, and needs no database.
With no id, it prints the first hotels of the profile's pages or file.`,
		Example: `  hotelsync preview H0000001
  hotelsync preview --listing
  hotelsync preview H0000001 --raw
  HOTELSYNC_SUPPLIER=acme.yaml hotelsync preview --from details.json content.json`,
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, args []string) error {
			v := previewer{supplierCommand: c}
			if raw && (len(from) > 0 || c.json) {
				return usage(errors.New("--raw goes with neither --from nor --json: it prints what the supplier sends"))
			} else if raw {
				v.replies, c.stdout = &replyPrinter{out: a.stdout}, a.console
			}
			switch ctx := command.Context(); {
			case len(from) > 0 && !listing:
				return v.previewFiles(ctx, id, append(from, args...))
			case len(args) == 1 && id == "" && !listing:
				return v.previewHotel(ctx, args[0])
			case len(args)+len(from) == 0 && id == "" && listing:
				return v.previewListing(ctx)
			case len(args)+len(from) == 0 && id == "":
				return v.previewFirst(ctx)
			default:
				return usage(errWhatToPreview)
			}
		}),
	}
	command.Flags().StringArrayVar(&from, "from", nil, "map saved replies with no network: a `file` for each of the profile's calls, in order, then each further language's, or one page or file of whole hotels; - is standard input")
	command.Flags().StringVar(&id, "id", "", "with --from: the `hotel` to take, if the replies hold several or name none")
	command.Flags().BoolVar(&listing, "listing", false, "print the ids on the listing's first two pages")
	command.Flags().BoolVar(&raw, "raw", false, "print the supplier's replies, with the credentials masked; all else goes to standard error")
	return command
}

// previewClient logs each request that goes wrong, since that is what a profile's author needs to see.
func (v previewer) previewClient() (*upstream.Client, error) {
	if err := v.load(settings.Supplier); err != nil {
		return nil, err
	}
	if v.logger.GetLevel() == logrus.InfoLevel {
		v.logger.SetLevel(logrus.DebugLevel)
	}
	options := v.settings.Run.Supplier
	options.Log, options.Patience = v.log, min(options.Patience, previewPatience)
	if v.replies != nil {
		options.Replies = func(reply upstream.RawReply) { v.replies.print(v.log, reply) }
	}
	client, err := upstream.New(v.settings.Run.Profile, options)
	if err != nil {
		return nil, usage(err)
	}
	if rate := v.settings.Run.Rate; rate > 0 {
		client.SetRate(rate)
	}
	return client, nil
}

func (v previewer) previewFirst(ctx context.Context) error {
	client, err := v.previewClient()
	if err != nil {
		return err
	}
	defer client.Close()
	if !v.settings.Run.Profile.HasBulk() {
		return usage(errWhatToPreview)
	}
	return v.previewBulk(ctx, client, "")
}

func (v previewer) previewHotel(ctx context.Context, id string) error {
	if err := model.CheckID(id); err != nil {
		return usage(err)
	}
	client, err := v.previewClient()
	if err != nil {
		return err
	}
	defer client.Close()
	if !v.settings.Run.Profile.HasCalls() {
		return v.previewBulk(ctx, client, id)
	}
	results, err := client.Fetch(ctx, []string{id})
	if err != nil {
		return err
	}
	return v.printPreviews(results)
}

func (v previewer) previewFiles(ctx context.Context, id string, paths []string) error {
	if err := v.load(settings.Profile | settings.SavedReplies); err != nil {
		return err
	}
	if v.savedInBulk(paths) {
		return v.previewSavedBulk(ctx, id, paths)
	}
	replies := make([][]byte, len(paths))
	for i, path := range paths {
		var err error
		if replies[i], err = v.readReply(path); errors.Is(err, fs.ErrNotExist) && i > 0 {
			return usage(fmt.Errorf("%w (with --from, a hotel's id goes in --id)", err))
		} else if err != nil {
			return usage(err)
		}
	}
	results, err := upstream.Map(v.settings.Run.Profile, id, replies)
	if err != nil {
		return err
	}
	return v.printPreviews(results)
}

func (v previewer) readReply(path string) ([]byte, error) {
	source, limit := v.stdin, v.settings.Run.Supplier.MaxReplyBytes
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	reply, err := io.ReadAll(io.LimitReader(source, limit+1))
	if int64(len(reply)) > limit {
		return nil, fmt.Errorf("%s is larger than HOTELSYNC_MAX_REPLY_MB allows", path)
	}
	return reply, err
}
