package upstream

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"
)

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
	delete(meaning, "route")
	delete(meaning, "description")
	meaning["languages"] = [][]string{inUse.names(), inUse.forRequest(0).All}
	canonical, err := yaml.Marshal(meaning)
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:8]), err
}
