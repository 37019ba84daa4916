package settings

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/internal/pg"
)

// A name must serve in a variable, a schema and a URL.
var supplierName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,40}$`)

// supplierNames leaves out the names that it refuses.
func (p *parser) supplierNames(list *string) []string {
	if *list == "" {
		return nil
	}
	names, given := []string{}, items(strings.ToLower(*list))
	if len(given) == 0 {
		p.check(p.names[list], errors.New("names no supplier; write it as hotelbeds,ratehawk, or leave it out"))
	}
	for _, name := range given {
		twin := slices.IndexFunc(names, func(other string) bool { return underscored(other) == underscored(name) })
		switch {
		case !supplierName.MatchString(name):
			p.check(p.names[list], fmt.Errorf("%.60q is no name; use up to 41 letters, digits, dashes and underscores, with commas between the names. A profile file goes in %s<NAME>_SUPPLIER", name, Prefix))
		case twin >= 0:
			p.check(p.names[list], fmt.Errorf("%s and %s would have the same variables; give each supplier a name of its own", names[twin], name))
		default:
			names = append(names, name)
		}
	}
	return names
}

func underscored(name string) string { return strings.ReplaceAll(name, "-", "_") }

// ownName turns HOTELSYNC_RATE into HOTELSYNC_ACME_RATE. No setting's name ends
// in another's, so whatever the suppliers are called, a variable has one meaning.
func ownName(supplier, plain string) string {
	if supplier == "" {
		return plain
	}
	return Prefix + strings.ToUpper(underscored(supplier)) + "_" + strings.TrimPrefix(plain, Prefix)
}

// isOwn reports whether the supplier takes the setting from its own variable, and not from the plain one.
func (d definition) isOwn(supplier string) bool {
	return supplier != "" && (d.owner == ofSupplier || d.owner == shared && d.givenAs(ownName(supplier, d.name)))
}

func (d definition) ownDefault(supplier string) string {
	switch d.name {
	case Prefix + "SUPPLIER":
		return supplier
	case Prefix + "SCHEMA":
		return underscored(supplier)
	}
	return d.fallback
}

// OwnVariables returns those that the supplier has in place of a plain one.
func (s Settings) OwnVariables() []Variable {
	return slices.DeleteFunc(slices.Clone(s.Variables), func(v Variable) bool { return v.Name == v.definition.name })
}

// OwnNames gives the name of each of OwnVariables, by the plain one that it replaces.
func (s Settings) OwnNames() map[string]string {
	names := map[string]string{}
	for _, v := range s.OwnVariables() {
		names[v.definition.name] = v.Name
	}
	return names
}

// requireOwn is require for a setting that is never shared. It says why a plain variable does not help.
func (p *parser) requireOwn(value *string, setting, why string) {
	plain := Prefix + setting
	if p.names[value] != plain && os.Getenv(plain)+os.Getenv(plain+fileSuffix) != "" {
		why += "; the variable without a supplier's name is never shared, so that no key goes to the wrong supplier"
	}
	p.require(value, why)
}

// schemaApart refuses both suppliers that would meet in one schema. The settings do not
// say whose hotels are there, and the other would remove them.
func (p *parser) schemaApart(v *variables, supplier string, all []string) {
	for _, other := range all {
		if other == supplier {
			continue
		}
		theirs, _ := read(new(parser), other)
		mine, its := pg.Conn{Schema: v.Schema}, pg.Conn{Schema: theirs.Schema}
		switch {
		case !sameDatabase(v.DatabaseURL, theirs.DatabaseURL):
		case mine.Schema == its.Schema:
			p.check(p.names[&v.Schema], fmt.Errorf("supplier %s has the schema %.60q too; give each supplier its own", other, v.Schema))
		case mine.Schema == its.SyncSchema():
			p.check(p.names[&v.Schema], fmt.Errorf("%.60q holds the bookkeeping of supplier %s; set another schema", v.Schema, other))
		}
	}
}

// sameDatabase looks past the role and the options.
func sameDatabase(a, b string) bool {
	first, firstErr := pgconn.ParseConfig(a)
	second, secondErr := pgconn.ParseConfig(b)
	if firstErr != nil || secondErr != nil {
		return a == b
	}
	return first.Host == second.Host && first.Port == second.Port && first.Database == second.Database
}
