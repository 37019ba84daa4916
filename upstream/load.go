package upstream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"go.yaml.in/yaml/v3"

	"hotelsync/internal/model"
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
	profile, err := parseProfile(source, mappingOnly)
	if err != nil {
		return nil, fmt.Errorf("profile %s: %w", nameOrPath, err)
	}
	return profile, nil
}

func parseProfile(source []byte, mappingOnly bool) (*Profile, error) {
	top, err := parseYAML(source)
	if err != nil {
		return nil, err
	}
	return compile(top, nil, nil, mappingOnly)
}

func compile(top *yaml.Node, chosen languages, bound *model.Model, mappingOnly bool) (*Profile, error) {
	meaning, err := decodeMeaning(top)
	if err != nil {
		return nil, err
	}
	root := yamlnode.Root(top, "the profile")
	profile := compileProfile(root, chosen, bound)
	profile.source, profile.route = top, chooseRoute(root, mappingOnly)
	profile.fingerprint, err = fingerprintOf(meaning, profile.languages)
	return profile, errors.Join(err, root.Err())
}

func (p *Profile) recompile(chosen languages, bound *model.Model) (*Profile, error) {
	again, err := compile(p.source, chosen, bound, !p.HasListing() && !p.HasBulk())
	if err != nil {
		return nil, fmt.Errorf("profile %s: %w", p.name, err)
	}
	return again, nil
}

func parseYAML(source []byte) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	var document, extra yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, errors.New("the file is empty")
	} else if err != nil {
		return nil, syntaxError(err)
	}
	if err := decoder.Decode(&extra); err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(err)
	} else if err == nil && extra.Content[0].ShortTag() != "!!null" {
		return nil, fmt.Errorf("line %d: a file holds one profile; remove this ---", extra.Line)
	}
	if top := document.Content[0]; top.Kind == yaml.MappingNode {
		return top, nil
	}
	return nil, errors.New("line 1: expected keys such as name, listing and calls")
}

func syntaxError(err error) error {
	return fmt.Errorf("%w (save the file as UTF-8, indent with spaces, use no tabs or no-break spaces, and put quotes "+
		"round text that starts with a sign or holds [, { or a colon)", err)
}
