package upstream

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/yamlnode"
)

// LoadProfile reads and checks a built-in profile, or else a profile file.
// Its error lists every problem, each with its line.
func LoadProfile(nameOrPath string) (*Profile, error) { return load(nameOrPath, false) }

// LoadMapping is like LoadProfile, but lets calls stand without a listing. That is enough for Map.
func LoadMapping(nameOrPath string) (*Profile, error) { return load(nameOrPath, true) }

func load(nameOrPath string, mappingOnly bool) (*Profile, error) {
	source, notBuiltIn := Source(nameOrPath)
	if notBuiltIn != nil {
		var err error
		source, err = os.ReadFile(nameOrPath)
		if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`) {
			return nil, notBuiltIn
		}
		if err != nil {
			return nil, fmt.Errorf("read the profile: %w", err)
		}
	}
	var extended string
	loaded, err := profile.Parse(source, func(name string) ([]byte, error) {
		extended = name
		return Source(name)
	}, mappingOnly)
	if err != nil {
		return nil, fmt.Errorf("profile %s: %w", nameOrPath, err)
	}
	switch {
	case notBuiltIn == nil:
		loaded.BuiltInModel = loaded.Model().Spec
	case extended != "":
		base, err := load(extended, mappingOnly)
		if err != nil {
			return nil, err
		}
		loaded.BuiltInModel = base.BuiltInModel
	}
	return loaded, nil
}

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

// Profile describes a supplier. It never changes, and is safe for concurrent use.
type Profile = profile.Profile
