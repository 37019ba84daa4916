package settings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/pg"
)

// LoadCatalogue says where the catalogue and all the suppliers' tables are. Only the settings
// that say so count: matching needs no supplier's profile or key. The result lacks its logger.
func (process Process) LoadCatalogue() (catalogue.Config, error) {
	var p parser
	v, _ := read(&p, "", ofProcess, shared)
	config := catalogue.Config{DatabaseURL: v.DatabaseURL, Schema: v.Catalogue, Retention: p.duration(&v.Retention)}
	p.require(&v.Catalogue, "name a schema for the catalogue, such as catalogue")
	p.require(&v.Suppliers, "a catalogue is made of the suppliers that it names, best first, such as hotelbeds,ratehawk")
	p.require(&v.DatabaseURL, "the catalogue is kept in that database, also where each supplier has its own")
	p.database(v, 0)
	if v.Catalogue != "" {
		p.check(p.names[&v.Catalogue], pg.CheckSchema(v.Catalogue))
	}
	for _, name := range process.Suppliers {
		supplier := process.locate(name)
		config.Suppliers = append(config.Suppliers, supplier)
		for _, schema := range withBookkeeping(v.Catalogue) {
			if slices.Contains(withBookkeeping(supplier.Schema), schema) && sameDatabase(v.DatabaseURL, supplier.DatabaseURL) {
				p.check(p.names[&v.Catalogue], fmt.Errorf("schema %s belongs to supplier %s; give the catalogue its own", schema, name))
				break
			}
		}
	}
	return config, p.problemsWith(&v.Catalogue, &v.Suppliers, &v.DatabaseURL, &v.Retention)
}

func withBookkeeping(schema string) []string {
	return []string{schema, pg.Conn{Schema: schema}.SyncSchema()}
}

func (process Process) locate(supplier string) catalogue.Supplier {
	var p parser
	v, _ := read(&p, supplier, shared, ofSupplier)
	p.database(v, Database)
	p.schemaApart(v, supplier, process.Suppliers)
	return catalogue.Supplier{Name: supplier, Schema: v.Schema, DatabaseURL: v.DatabaseURL, Err: p.problemsWith(&v.DatabaseURL, &v.Schema)}
}

// problemsWith joins the problems of these settings only.
func (p *parser) problemsWith(values ...*string) error {
	var found []error
	for _, problem := range p.problems {
		name, _, _ := strings.Cut(problem.Error(), ":")
		if slices.ContainsFunc(values, func(value *string) bool { return p.names[value] == strings.TrimSuffix(name, fileSuffix) }) {
			found = append(found, problem)
		}
	}
	return errors.Join(found...)
}
