package model

import "fmt"

// Spec is a model as a profile describes it. The zero Spec is the nine tables. A schema keeps its last one as this JSON.
type Spec struct {
	// WithoutStandard is the profile's "standard: false".
	WithoutStandard bool        `json:"without_standard,omitempty"`
	Tables          []TableSpec `json:"tables,omitempty"`
	// Roles names a column, as TABLE.COLUMN, for each role that the profile gives.
	Roles map[Role]string `json:"roles,omitempty"`
	// AfterWrite names the SQL function that gets the ids of the hotels that a transaction has written.
	AfterWrite string `json:"after_write,omitempty"`
	// Translated says that there are further languages, and so tables of translations.
	Translated bool `json:"translated,omitempty"`
	// StoredTranslations names the tables whose translations the database has from earlier
	// runs. They stay in the model without further languages, so that they follow their rows.
	StoredTranslations []string `json:"stored_translations,omitempty"`
}

// TableSpec is one entry of a model's tables.
type TableSpec struct {
	Name     string       `json:"name"`
	Columns  []ColumnSpec `json:"columns,omitempty"`
	HotelID  string       `json:"hotel_id,omitempty"`
	Parent   *ParentSpec  `json:"parent,omitempty"`
	Key      []string     `json:"key,omitempty"`
	Position string       `json:"position,omitempty"`
	Identity []string     `json:"identity,omitempty"`
	Scope    []Constant   `json:"scope,omitempty"`
	Merge    bool         `json:"merge,omitempty"`
	// KeepsRemoved says that the table has on_remove, whose values are OnRemove.
	KeepsRemoved bool       `json:"keeps_removed,omitempty"`
	OnRemove     []Constant `json:"on_remove,omitempty"`
	OnDrop       []Constant `json:"on_drop,omitempty"`
	Translate    []string   `json:"translate,omitempty"`
	// Spared names columns that the profile maps, but that were taken out of Columns as they hold a user's values.
	Spared []string `json:"spared,omitempty"`
}

// SparedColumns names each spared column as TABLE.COLUMN.
func (s Spec) SparedColumns() (names []string) {
	for _, table := range s.Tables {
		for _, column := range table.Spared {
			names = append(names, table.Name+"."+column)
		}
	}
	return names
}

// ColumnSpec is a column, and its type with any "not null".
type ColumnSpec struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// ParentSpec says that Column holds what the hotel's row of Table has in References.
type ParentSpec struct {
	Table      string `json:"table"`
	Column     string `json:"column"`
	References string `json:"references"`
}

// Constant is a column's fixed value, as text. In OnRemove and OnDrop, empty text is NULL.
type Constant struct {
	Column string `json:"column"`
	Value  string `json:"value"`
}

// SpecError is a fault under one key of one of a Spec's tables. Both are empty for a fault of the whole.
type SpecError struct{ Table, Key, Problem string }

func (e *SpecError) Error() string {
	if e.Table == "" {
		return "the model " + e.Problem
	}
	return fmt.Sprintf("table %s: %s: %s", e.Table, e.Key, e.Problem)
}
