package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"hotelsync/bench/baseline"
	"hotelsync/internal/demo/simulator"
	"hotelsync/upstream"
)

// fileFormat is a way to write whole hotels. Each fills all nine tables.
type fileFormat struct {
	extension string
	write     func(io.Writer, *simulator.Simulator) error
	trims     bool // space round a text is lost
	// adapt changes the profile of the JSON file into one for this format.
	adapt func(profile string) string
}

var (
	jsonLines = &fileFormat{
		extension: "jsonl",
		write:     func(w io.Writer, sim *simulator.Simulator) error { return sim.WriteDump(w, "") },
		adapt:     func(profile string) string { return profile },
	}
	csvFormat = &fileFormat{extension: "csv", trims: true, write: writeCSV, adapt: func(profile string) string {
		return eachKey.ReplaceAllString(profileOfParts(profile, "csv"), `each: "rows[?list == '$1']"`)
	}}
	xmlFormat = &fileFormat{extension: "xml", trims: true, write: writeXML, adapt: func(profile string) string { return profileOfParts(profile, "xml") }}

	eachKey = regexp.MustCompile(`each: (\w+)`)
)

// profileOfParts makes a profile read the fields by the names in partFields.
func profileOfParts(profile, format string) string {
	return strings.NewReplacer("\nbulk:\n", "\nbulk:\n  format: "+format+"\n", ": address.", ": ", "room_id: id", "room_id: room_id").Replace(profile)
}

// dumps is a folder with a file of whole hotels for each night, and a profile that reads them.
type dumps struct {
	folder string
	format *fileFormat
}

func (d dumps) file(night int) string {
	return filepath.Join(d.folder, fmt.Sprintf("night-%d.%s.zst", night, d.format.extension))
}

func (d dumps) profile() string { return filepath.Join(d.folder, d.format.extension+".yaml") }

func (d dumps) write(catalogue simulator.Options, nights []int) error {
	sim, err := newSimulator(catalogue)
	if err != nil {
		return err
	}
	reference, err := upstream.Source("reference")
	if err != nil {
		return err
	}
	profile := d.format.adapt(string(simulator.FileProfile(reference, simulator.BulkOnly, "zstd")))
	if err := os.WriteFile(d.profile(), []byte(profile), 0o600); err != nil {
		return err
	}
	for _, night := range nights {
		sim.Update(func(o *simulator.Options) { o.Night = night })
		if err := baseline.File(d.file(night)).Write(func(w io.Writer) error { return d.format.write(w, sim) }); err != nil {
			return err
		}
	}
	return nil
}

// trimDescriptions makes the simulator expect what a format that trims can carry. No other text ends in a space.
func trimDescriptions(sim *simulator.Simulator) {
	ids := make([]string, sim.Options().Hotels)
	for i := range ids {
		ids[i] = simulator.ID(i + 1)
	}
	sim.Edit(func(h *simulator.Hotel) {
		for i, d := range h.Descriptions {
			h.Descriptions[i].Text = strings.TrimSpace(d.Text)
		}
	}, ids...)
}
