package settings

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// ignored warns of each HOTELSYNC_ variable that has no effect.
func ignored(suppliers []string) (warnings []string) {
	var known []string
	misplaced := map[string]string{}
	for _, d := range definitions() {
		for _, plain := range d.spellings(d.name) {
			var own []string
			for _, supplier := range suppliers {
				own = append(own, ownName(supplier, plain))
			}
			switch {
			case d.owner == ofProcess:
				known = append(known, plain)
				for _, name := range own {
					misplaced[name] = "the setting belongs to the whole process; set " + plain
				}
			case d.owner == ofSupplier && len(own) > 0:
				known = append(known, own...)
				misplaced[plain] = "the suppliers in " + Prefix + "SUPPLIERS never share it; set " + strings.Join(own, " or ")
			default:
				known = append(append(known, plain), own...)
			}
		}
	}
	for _, name := range Given() {
		switch {
		case slices.Contains(known, name), os.Getenv(name) == "":
		case misplaced[name] != "":
			warnings = append(warnings, name+" is ignored, as "+misplaced[name])
		default:
			warnings = append(warnings, name+" is not a setting and is ignored; "+hint(name, known, suppliers))
		}
	}
	return warnings
}

// hint suggests no other supplier's variable for one that is spelt right, as that could send a key astray.
func hint(name string, known, suppliers []string) string {
	name = strings.ToUpper(name)
	nearest, distance := "", 4
	for _, candidate := range known {
		if d := levenshtein.ComputeDistance(name, candidate); d < distance {
			nearest, distance = candidate, d
		}
	}
	supplier := supplierIn(name)
	switch {
	case supplier != "" && distance > 0 && (nearest == "" || len(suppliers) > 0):
		return fmt.Sprintf("%sSUPPLIERS names no supplier %s", Prefix, supplier)
	case nearest != "":
		return "did you mean " + nearest + "?"
	}
	return "hotelsync env lists them"
}

// supplierIn returns what stands before a setting in a variable's name, if anything does.
func supplierIn(name string) string {
	for _, d := range definitions() {
		for _, plain := range d.spellings(d.name) {
			supplier, found := strings.CutSuffix(strings.TrimPrefix(name, Prefix), "_"+strings.TrimPrefix(plain, Prefix))
			if found {
				return strings.ToLower(supplier)
			}
		}
	}
	return ""
}
