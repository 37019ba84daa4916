package upstream

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"hotelsync/upstream/internal/yamlnode"
)

//go:embed profiles/*.yaml
var builtIn embed.FS

// BuiltIn returns the names of the embedded profiles, sorted.
func BuiltIn() []string {
	files, _ := builtIn.ReadDir("profiles") // it is embedded, so it is there
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".yaml"))
	}
	slices.Sort(names)
	return names
}

// Source returns the YAML of a built-in profile.
func Source(name string) ([]byte, error) {
	if !slices.Contains(BuiltIn(), name) {
		return nil, fmt.Errorf("no built-in supplier is called %q; %s", name, yamlnode.Suggest(name, BuiltIn()))
	}
	return builtIn.ReadFile("profiles/" + name + ".yaml")
}
