package upstream

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"hotelsync/upstream/internal/mapping"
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

// setFingerprints lets a paused run by id resume under a profile that has since gained bulk.
func (p *Profile) setFingerprints(meaning map[string]any) (err error) {
	delete(meaning, "route")
	p.bulkFingerprint, err = fingerprintOf(meaning, p.languages)
	if p.fingerprint = p.bulkFingerprint; err != nil || p.route == routeBulk || !p.HasBulk() {
		return err
	}
	delete(meaning, "bulk")
	dictionaries, _ := meaning["dictionaries"].(map[string]any)
	maps.DeleteFunc(dictionaries, func(name string, _ any) bool {
		return !slices.ContainsFunc(p.callDictionaries, func(id mapping.DictionaryID) bool { return id.Name == name })
	})
	if len(dictionaries) == 0 {
		delete(meaning, "dictionaries")
	}
	p.fingerprint, err = fingerprintOf(meaning, p.languages)
	return err
}

// fingerprintOf counts only the languages in use. Asking for English alone counts as not
// asking, so a paused run resumes under a profile that has since learnt other languages.
func fingerprintOf(meaning map[string]any, inUse languages) (string, error) {
	delete(meaning, "description")
	delete(meaning, "languages")
	if len(inUse) == 1 && inUse[0].name == "en" {
		dropLanguageParameters(meaning["listing"])
		dropLanguageParameters(meaning["calls"])
	} else if inUse[0].name != "" {
		meaning["languages"] = [][]string{inUse.names(), inUse.forRequest(0).All}
	}
	canonical, err := yaml.Marshal(meaning)
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:8]), err
}

// dropLanguageParameters takes a request, or a list of them.
func dropLanguageParameters(requests any) {
	switch r := requests.(type) {
	case []any:
		for _, one := range r {
			dropLanguageParameters(one)
		}
	case map[string]any:
		for _, key := range []string{"query", "body"} {
			parameters, _ := r[key].(map[string]any)
			for name, value := range parameters {
				if !slices.Contains([]string{"{language}", "{languages}", "[{language}]", "[{languages}]"}, fmt.Sprint(value)) {
					continue
				}
				if delete(parameters, name); len(parameters) == 0 {
					delete(r, key)
				}
			}
		}
	}
}
