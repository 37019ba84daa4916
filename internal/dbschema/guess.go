package dbschema

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
	"hotelsync/internal/pg"
)

// Guess drafts a model of existing tables, from the catalog alone. A name without a schema is in the connection's.
func Guess(ctx context.Context, conn pg.Conn, names []string) (Draft, error) {
	var rest []*candidate
	for _, name := range names {
		c, err := readCandidate(ctx, conn, name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(rest, func(other *candidate) bool { return other.OID == c.OID }) {
			rest = append(rest, c)
		}
	}
	main, rival := likeliestMain(rest)
	if rival != nil {
		main.draft.LacksID = true
		main.draft.Notes = append(main.draft.Notes, "Cannot tell whether this table or "+scalar(rival.draft.Name)+" has the hotels. Name only the tables whose rows are one hotel's.")
	}
	all := slices.Clone(rest)
	rest = slices.DeleteFunc(rest, func(c *candidate) bool {
		shared := c.isShared(main, all)
		if shared {
			main.draft.Notes = append(main.draft.Notes, "The table "+scalar(c.draft.Name)+" is left out: its rows seem to be no one hotel's. Fill it with after_write.")
		}
		return shared
	})
	var placed []*candidate
	var draft Draft
	for len(rest) > 0 {
		i := slices.Index(rest, main)
		if i < 0 {
			i = nextToPlace(rest)
		}
		c := rest[i]
		c.guessOwner(placed)
		if len(placed) > 0 {
			c.guessKey()
		}
		c.listColumns()
		c.proposeOnDrop()
		rest, placed, draft = slices.Delete(rest, i, i+1), append(placed, c), append(draft, c.draft)
	}
	return draft, nil
}

// candidate is an existing table, and what has been guessed of it.
type candidate struct {
	*relation
	links      []link
	types      map[string]coltype.Type // of the columns that a sync can write
	leftOut    []string
	isReferred bool
	draft      DraftTable
}

// link is a foreign key of one column.
type link struct {
	Column, References string
	Onto               uint32
}

func readCandidate(ctx context.Context, conn pg.Conn, name string) (*candidate, error) {
	schema, table, qualified := strings.Cut(name, ".")
	if !qualified {
		schema, table = conn.Schema, name
	}
	r, err := readRelation(ctx, conn, schema, table)
	if err != nil {
		return nil, err
	}
	if !r.IsTable {
		return nil, fmt.Errorf("there is no table %s; write its name as SCHEMA.TABLE, in its own case and without quotes", r.SQL)
	}
	c := &candidate{relation: r, types: map[string]coltype.Type{}}
	c.draft.Name = schema + "." + table
	for _, a := range r.columns {
		actual, refusal, err := resolve(ctx, conn, a.TypeOID, a.Modifier)
		switch {
		case err != nil:
			return nil, err
		case a.Serial || a.Generated:
			c.leftOut = append(c.leftOut, scalar(a.Name)+" is left out: the database gives it its value.")
		case refusal != nil:
			c.leftOut = append(c.leftOut, scalar(a.Name)+" is left out: hotelsync cannot write the type "+scalar(a.Types[0])+".")
		default:
			c.types[a.Name] = actual
		}
	}
	c.links, err = pg.Structs[link](conn.Query(ctx, `
		SELECT own.attname AS column, theirs.attname AS references, confrelid AS onto FROM pg_constraint
		JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = conkey[1]
		JOIN pg_attribute theirs ON theirs.attrelid = confrelid AND theirs.attnum = confkey[1]
		WHERE contype = 'f' AND conrelid = $1 AND confrelid <> $1 AND cardinality(conkey) = 1 ORDER BY own.attnotnull DESC, own.attnum`, r.OID))
	if err != nil {
		return nil, err
	}
	c.isReferred, err = conn.Found(ctx, `SELECT FROM pg_constraint WHERE contype = 'f' AND confrelid = $1`, r.OID)
	c.draft.Merge = c.isReferred || len(c.leftOut) > 0
	return c, err
}

// nextToPlace picks the first table that points at none of the others. In a circle, a key that may be NULL gives way.
func nextToPlace(rest []*candidate) int {
	for _, onlyRequired := range []bool{false, true} {
		if i := slices.IndexFunc(rest, func(c *candidate) bool {
			return !slices.ContainsFunc(c.links, func(l link) bool {
				return (!onlyRequired || c.column(l.Column).NotNull) && slices.ContainsFunc(rest, func(other *candidate) bool { return other.OID == l.Onto })
			})
		}); i >= 0 {
			return i
		}
	}
	return 0
}

// guessOwner finds the column that says whose a row is, and the scope.
func (c *candidate) guessOwner(placed []*candidate) {
	d := &c.draft
	if len(placed) == 0 {
		c.guessHotelID()
		for _, name := range c.uniqueWith(d.HotelID) {
			d.Scope = append(d.Scope, model.Constant{Column: name, Value: scopePlaceholder})
		}
		return
	}
	for _, l := range c.links {
		i := slices.IndexFunc(placed, func(p *candidate) bool { return p.OID == l.Onto && p.draft.Key == nil && p.draft.Position == "" })
		if i < 0 || !c.canWrite(l.Column) {
			continue
		}
		if parent := placed[i].draft; l.References == parent.HotelID && parent.Scope == nil {
			d.HotelID = l.Column
		} else {
			d.Parent = &model.ParentSpec{Table: parent.Name, Column: l.Column, References: l.References}
		}
		return
	}
	main := placed[0].draft
	d.HotelID = main.HotelID
	if !c.canHoldID(d.HotelID) {
		c.guessHotelID()
	}
	for _, constant := range main.Scope {
		if c.canWrite(constant.Column) && constant.Column != d.HotelID {
			d.Scope = append(d.Scope, constant)
		}
	}
}

// idNames has the likelier names for a supplier's id first.
var idNames = []*regexp.Regexp{
	regexp.MustCompile(`(?i)(hotel|property|external|ext)_?(id|code|ref)$`),
	regexp.MustCompile(`(?i)(code|ref)$`),
	regexp.MustCompile(`(?i)id$`),
}

func (c *candidate) guessHotelID() {
	c.draft.HotelID = c.likeliestID()
	if c.draft.HotelID == "" {
		c.draft.HotelID, c.draft.LacksID = "supplier_hotel_id", true
		c.draft.Notes = append(c.draft.Notes, "No column seems to hold the supplier's id. Name the one that does, or add one.")
	}
}

// likeliestID takes only a column that is named like an id, and prefers one of a unique index.
func (c *candidate) likeliestID() (column string) {
	best := 0
	for _, a := range c.columns {
		i := slices.IndexFunc(idNames, func(name *regexp.Regexp) bool { return name.MatchString(a.Name) })
		if i < 0 || !c.canHoldID(a.Name) || slices.ContainsFunc(c.links, func(l link) bool { return l.Column == a.Name }) {
			continue
		}
		score := len(idNames) - i
		if c.uniqueWith(a.Name) != nil {
			score += len(idNames) + 1
		}
		if score > best {
			column, best = a.Name, score
		}
	}
	return column
}

var hotelsName = regexp.MustCompile(`(?i)(hotels?|property|properties|accommodations?|lodgings?)$`)

// likeliestMain picks the table of hotels: by its name, or else the first with an id in the order of their
// foreign keys. A rival is a second table with an id of its own.
func likeliestMain(all []*candidate) (main, rival *candidate) {
	var ordered []*candidate
	for rest := slices.Clone(all); len(rest) > 0; {
		i := nextToPlace(rest)
		ordered = append(ordered, rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
	if i := slices.IndexFunc(ordered, func(c *candidate) bool { return hotelsName.MatchString(c.draft.Name) }); i >= 0 {
		return ordered[i], nil
	}
	withID := slices.DeleteFunc(slices.Clone(ordered), func(c *candidate) bool {
		id := c.likeliestID()
		others := c.uniqueWith(id)
		return others == nil || slices.ContainsFunc(c.links, func(l link) bool { return slices.Contains(others, l.Column) })
	})
	switch len(withID) {
	case 0:
		return ordered[0], nil
	case 1:
		return withID[0], nil
	}
	return withID[0], withID[1]
}

// isShared reports whether others point at the table while it leads to no hotel, as with cities or amenities.
func (c *candidate) isShared(main *candidate, all []*candidate) bool {
	reached := []*candidate{c}
	for i := 0; i < len(reached); i++ {
		for _, other := range all {
			if reached[i].pointsAt(other) && !slices.Contains(reached, other) {
				reached = append(reached, other)
			}
		}
	}
	id := c.likeliestID()
	mainID := main.likeliestID()
	namesHotel := idNames[0].MatchString(id) || id != "" && id == mainID && len(c.uniqueWith(id)) > 0
	return !slices.Contains(reached, main) && !namesHotel && slices.ContainsFunc(all, func(other *candidate) bool { return other.pointsAt(c) })
}

func (c *candidate) pointsAt(other *candidate) bool {
	return slices.ContainsFunc(c.links, func(l link) bool { return l.Onto == other.OID })
}

var activeName = regexp.MustCompile(`(?i)^(is_?)?(active|listed|enabled|available|offered|visible|published|bookable)$`)

// proposeOnDrop is for a table whose rows others may refer to when the supplier drops them.
func (c *candidate) proposeOnDrop() {
	d := &c.draft
	if !c.isReferred || d.Key == nil && d.Position == "" {
		return
	}
	for _, column := range d.Columns {
		if c.types[column.Name].Kind == coltype.Boolean && activeName.MatchString(column.Name) {
			d.OnDrop = []model.Constant{{Column: column.Name, Value: "false"}}
			return
		}
	}
	d.Notes = append(d.Notes, "Others refer to these rows. To keep one that the supplier drops, add a column such as active, and on_drop: {active: false}.")
}

var positionName = regexp.MustCompile(`(?i)^(pos|position|rank|seq|sequence|ordinal|sort|sort_?order|display_?order|order|ord)$`)

func (c *candidate) guessKey() {
	d := &c.draft
	key := c.uniqueWith(d.owner())
	if key == nil {
		key = c.likeliestKey()
		d.Notes = append(d.Notes, "No unique index tells a hotel's rows apart. Check the key or position, or delete it if a hotel has one row.")
	}
	key = slices.DeleteFunc(key, d.places)
	switch {
	case len(key) == 1 && c.isPosition(key[0]):
		d.Position = key[0]
	case len(key) > 0:
		d.Key = key
	}
}

// likeliestKey is a column that looks like a position, or else the first that could be a key.
func (c *candidate) likeliestKey() []string {
	for _, suits := range []func(string) bool{c.isPosition, c.canBeKey} {
		for _, a := range c.columns {
			if suits(a.Name) && !c.draft.places(a.Name) {
				return []string{a.Name}
			}
		}
	}
	return nil
}

// uniqueWith returns the other columns of the shortest unique index that has the column, or nil if there is none.
func (c *candidate) uniqueWith(column string) []string {
	for _, ix := range c.indexes {
		if ix.Unique && slices.Contains(ix.Columns, column) && !slices.ContainsFunc(ix.Columns, func(name string) bool { return !c.canBeKey(name) }) {
			return slices.DeleteFunc(slices.Clone(ix.Columns), func(name string) bool { return name == column })
		}
	}
	return nil
}

func (c *candidate) listColumns() {
	d := &c.draft
	d.Notes = append(d.Notes, c.leftOut...)
	for _, a := range c.columns {
		if !c.canWrite(a.Name) || d.places(a.Name) {
			continue
		}
		declared := c.types[a.Name].SQL
		if a.NotNull {
			declared += " not null"
		}
		d.Columns = append(d.Columns, model.ColumnSpec{Name: a.Name, Type: declared})
	}
}

func (c *candidate) canWrite(column string) bool {
	_, known := c.types[column]
	return known
}

func (c *candidate) canBeKey(column string) bool {
	t, known := c.types[column]
	return known && t.CanBeKey()
}

func (c *candidate) canHoldID(column string) bool {
	t, known := c.types[column]
	return known && t.CanHoldID()
}

func (c *candidate) isPosition(column string) bool {
	return c.canWrite(column) && c.column(column).isInteger() && positionName.MatchString(column)
}
