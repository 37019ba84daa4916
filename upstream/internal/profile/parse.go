package profile

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/yamlnode"
)

// Parse reads and checks a profile. With mappingOnly, calls may stand without a listing.
// BuiltIn gives the text of a profile that this one extends.
func Parse(source []byte, builtIn func(name string) ([]byte, error), mappingOnly bool) (*Profile, error) {
	top, err := parseYAML(source)
	if err != nil {
		return nil, err
	}
	top, err = extend(top, builtIn)
	if err != nil {
		return nil, err
	}
	return compile(top, nil, nil, mappingOnly)
}

// extend lays a profile over the built-in one that it names, if any.
func extend(top *yaml.Node, builtIn func(name string) ([]byte, error)) (*yaml.Node, error) {
	root := yamlnode.Root(top, "the profile")
	if !root.Has("extends") {
		return top, nil
	}
	// Merging would hide a repeated key.
	if _, err := decodeMeaning(top); err != nil {
		return nil, err
	}
	extends := root.Get("extends").Required()
	source, err := builtIn(extends.Text())
	extends.Check(err)
	if err := root.Err(); err != nil {
		return nil, err
	}
	base, err := parseYAML(source)
	if err != nil {
		return nil, err
	}
	return yamlnode.Extend(base, top, "calls", extends.Line()), nil
}

func compile(top *yaml.Node, chosen languages, bound *model.Model, mappingOnly bool) (*Profile, error) {
	meaning, err := decodeMeaning(top)
	if err != nil {
		return nil, err
	}
	root := yamlnode.Root(top, "the profile")
	profile := compileProfile(root, chosen, bound)
	profile.source, profile.route = top, chooseRoute(root, mappingOnly)
	profile.fingerprint, err = fingerprintOf(meaning, profile.Languages)
	return profile, errors.Join(err, root.Err())
}

func (p *Profile) recompile(chosen languages, bound *model.Model) (*Profile, error) {
	again, err := compile(p.source, chosen, bound, !p.HasListing() && !p.HasBulk())
	if err != nil {
		return nil, fmt.Errorf("profile %s: %w", p.name, err)
	}
	again.BuiltInModel = p.BuiltInModel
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

// decodeMeaning also refuses repeated keys and aliases that loop or explode, which only decoding finds.
func decodeMeaning(top *yaml.Node) (meaning map[string]any, err error) {
	if err := top.Decode(&meaning); err != nil {
		return nil, fmt.Errorf("%w%s", err, unquotedHint(err))
	}
	return meaning, nil
}

func unquotedHint(err error) string {
	if _, repeatedKey := errors.AsType[*yaml.TypeError](err); repeatedKey {
		return ""
	}
	return " (check the aliases, and put quotes round text that starts with {)"
}

// fingerprintOf counts only the languages in use.
func fingerprintOf(meaning map[string]any, inUse languages) (string, error) {
	delete(meaning, "extends")
	delete(meaning, "route")
	delete(meaning, "rate")
	delete(meaning, "description")
	meaning["languages"] = [][]string{inUse.Names(), inUse.forRequest(0).All}
	canonical, err := yaml.Marshal(meaning)
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:8]), err
}
