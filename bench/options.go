package main

import (
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

type options struct {
	binary          string
	matching        string
	settings        []string // NAME=value, for hotelsync
	sections        []string
	contenders      []contender
	loaders         []contender
	repeat          int
	hotels          int
	heavyHotels     int
	hugeHotels      int
	supplierHotels  int
	quotaSeconds    int
	scaleHotels     []int
	catalogueHotels []int
	afreshHotels    int
}

func parseOptions(args []string) (o options, err error) {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&o.binary, "binary", "bin/hotelsync", "the hotelsync to measure")
	flags.StringVar(&o.matching, "matching", "", "the `folder` of labelled hotels; adds the section accuracy")
	flags.Func("set", "a `NAME=value` for hotelsync's environment; may be repeated", func(setting string) error {
		o.settings = append(o.settings, setting)
		return nil
	})
	sectionList := flags.String("sections", "speed,quota,memory,model,history,refresh,bulk,suppliers", "what to measure; also huge, the last case of memory; catalogue, which times match; and scale and bulk-scale, which need about 25 GB of disk")
	contenderList := flags.String("contenders", strings.Join(namesOf(contenders), ","), "who takes part in speed")
	loaderList := flags.String("loaders", strings.Join(namesOf(loaders), ","), "who takes part in bulk; duckdb only if it is on PATH")
	flags.IntVar(&o.repeat, "repeat", 1, "runs of each measurement; the median is shown")
	flags.IntVar(&o.hotels, "hotels", 100_000, "usual hotels in speed, memory, model, history, refresh and bulk")
	flags.IntVar(&o.heavyHotels, "heavy-hotels", 15_000, "heavy hotels in memory")
	flags.IntVar(&o.hugeHotels, "huge-hotels", 100, "hotels in memory whose every reply is 2 MB")
	flags.IntVar(&o.supplierHotels, "supplier-hotels", 10_000, "usual hotels of each of the five in suppliers; a heavy catalogue has a fifth as many")
	flags.IntVar(&o.quotaSeconds, "quota-seconds", 120, "length of a quota run that uses the whole quota")
	scaleList := flags.String("scale-hotels", "20000,100000,1000000", "catalogue sizes in scale; bulk-scale takes the largest")
	catalogueList := flags.String("catalogue-hotels", "100000,1000000", "sizes in catalogue, as the hotels of each of three suppliers")
	flags.IntVar(&o.afreshHotels, "afresh-hotels", 100_000, "the largest size at which catalogue compares the night with matching afresh")
	if err := flags.Parse(args); err != nil {
		return o, err
	}

	o.sections = strings.Split(*sectionList, ",")
	if o.matching != "" && !slices.Contains(o.sections, "accuracy") {
		o.sections = append(o.sections, "accuracy")
	}
	for _, name := range o.sections {
		if sections[name] == nil {
			return o, fmt.Errorf("unknown section %q", name)
		}
	}
	if o.contenders, err = choose(contenders, *contenderList); err != nil {
		return o, err
	}
	if o.loaders, err = choose(loaders, *loaderList); err != nil {
		return o, err
	}
	if o.scaleHotels, err = parseSizes(*scaleList); err != nil {
		return o, fmt.Errorf("-scale-hotels: %w", err)
	}
	if o.catalogueHotels, err = parseSizes(*catalogueList); err != nil {
		return o, fmt.Errorf("-catalogue-hotels: %w", err)
	}
	if flags.NArg() > 0 || min(o.repeat, o.hotels, o.heavyHotels, o.hugeHotels, o.supplierHotels, o.quotaSeconds, o.scaleHotels[0], o.catalogueHotels[0]) < 1 {
		return o, errors.New("bench takes only flags, and its numbers must be positive")
	}
	o.binary, err = exec.LookPath(o.binary)
	return o, err
}

// parseSizes returns the smallest first.
func parseSizes(list string) (sizes []int, err error) {
	for text := range strings.SplitSeq(list, ",") {
		size, err := strconv.Atoi(text)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, size)
	}
	slices.Sort(sizes)
	return sizes, nil
}

func namesOf(contenders []contender) (names []string) {
	for _, c := range contenders {
		names = append(names, c.name)
	}
	return names
}

func choose(from []contender, list string) (chosen []contender, err error) {
	names := namesOf(from)
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("unknown contender %q: choose from %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, from[i])
	}
	return chosen, nil
}
