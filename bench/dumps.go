package main

import (
	"fmt"
	"os"
	"path/filepath"

	"hotelsync/bench/baseline"
	"hotelsync/internal/demo/simulator"
	"hotelsync/upstream"
)

// dumps is a folder with a file of whole hotels for each night, and a profile that reads them.
type dumps string

func (d dumps) file(night int) string {
	return filepath.Join(string(d), fmt.Sprintf("night-%d.jsonl.zst", night))
}

func (d dumps) profile() string { return filepath.Join(string(d), "profile.yaml") }

// withDumps writes the files once for all contenders, and cleans up.
func withDumps(catalogue simulator.Options, nights []int, use func(dumps) error) error {
	sim, err := newSimulator(catalogue)
	if err != nil {
		return err
	}
	reference, err := upstream.Source("reference")
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	d := dumps(folder)
	if err := os.WriteFile(d.profile(), simulator.FileProfile(reference, simulator.BulkOnly, "zstd"), 0o600); err != nil {
		return err
	}
	for _, night := range nights {
		sim.Update(func(o *simulator.Options) { o.Night = night })
		if err := baseline.File(d.file(night)).Write(sim); err != nil {
			return err
		}
	}
	return use(d)
}
