package upstream

import (
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/model"
)

func TestBuiltInProfilesDoWithoutTheColumnsThatAUserMayHave(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"hotelbeds", "ratehawk"} {
		profile := must(LoadProfile(name))
		spec := profile.Model().Spec
		spec.Tables = slices.Clone(spec.Tables)
		for i, table := range spec.Tables {
			spec.Tables[i].Columns = nil
			for _, column := range table.Columns {
				if column.Name == "giata_id" || column.Name == "paid" {
					spec.Tables[i].Spared = append(spec.Tables[i].Spared, column.Name)
				} else {
					spec.Tables[i].Columns = append(spec.Tables[i].Columns, column)
				}
			}
		}
		bound := must(profile.BoundTo(must(model.New(spec, model.Binding{}))))
		wantEqual(t, name, strings.Join(bound.Model().Spec.SparedColumns(), " "), "hotels.giata_id hotel_amenities.paid")
	}
}
