package model

import (
	"strings"
	"testing"
)

func TestWhichColumnHasARole(t *testing.T) {
	tables := []TableSpec{
		{Name: "property", Columns: columns("title text, label text, lat real")},
		{Name: "room", Key: []string{"name"}, Columns: columns("name text, phone text")},
	}
	shop := func(roles map[Role]string) Spec { return Spec{WithoutStandard: true, Tables: tables, Roles: roles} }
	for name, c := range map[string]struct {
		spec Spec
		role Role
		want string
	}{
		"the nine tables":           {Spec{}, City, "hotel_locations.city"},
		"a usual name":              {shop(nil), Name, "property.title"},
		"a short name":              {shop(nil), Latitude, "property.lat"},
		"only in a table of a list": {shop(nil), Phone, ""},
		"the profile's word":        {shop(map[Role]string{Name: "property.label"}), Name, "property.label"},
	} {
		m, err := New(c.spec, Binding{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if place, found := m.Roles[c.role]; found {
			got = place.Table.Name + "." + place.Column().Name
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	for _, given := range []string{"", "title", "property.", "property.none", "none.title", "room.name"} {
		if _, err := New(shop(map[Role]string{Name: given}), Binding{}); err == nil || !strings.Contains(err.Error(), "write TABLE.COLUMN") {
			t.Errorf("%q: got %v", given, err)
		}
	}
}
