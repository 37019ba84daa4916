package simcheck_test

import (
	"fmt"
	"strings"
	"testing"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
)

func TestDamageToTranslationsIsCaughtInItsLanguageOnly(t *testing.T) {
	t.Parallel()
	c := load(t, simulator.Options{Hotels: 10})
	c.exec("CREATE TABLE de (LIKE public.replies); CREATE TABLE zh (LIKE de)")
	c.saveReplies("de", "de")
	c.saveReplies("zh", "zh")
	c.exec("CREATE VIEW spoken AS SELECT 'de' AS language, * FROM de UNION ALL SELECT 'zh', * FROM zh")
	compare := func(languages ...string) error {
		return simcheck.CompareTranslations(t.Context(), c.url, "copy", c.sim, languages)
	}

	tables := []struct{ name, list, columns, damaged string }{
		{"hotels", "jsonb_build_array(reply)", "item->>'name' AS name", "name"},
		{"hotel_descriptions", "reply->'descriptions'", "position, item->>'text' AS body", "body"},
		{"hotel_policies", "reply->'policies'", "position, item->>'text' AS body", "body"},
		{"hotel_rooms", "reply->'rooms'", `item->>'id' COLLATE "C" AS room_id, item->>'name' AS name, item->>'description' AS description`, "description"},
		{"hotel_images", `reply->'images'`, "position, item->>'caption' AS caption", "caption"},
		{"hotel_amenities", "reply->'amenities'", `item->>'code' COLLATE "C" AS code, item->>'name' AS name`, "name"},
	}
	for _, table := range tables {
		c.exec(fmt.Sprintf(`CREATE TABLE %s_translations AS SELECT hotel_id, language, %s
			FROM spoken, jsonb_array_elements(%s) WITH ORDINALITY AS list (item, position)
			WHERE coalesce(item->>'name', item->>'description', item->>'text', item->>'caption') IS NOT NULL`, table.name, table.columns, table.list))
	}
	if err := compare("de", "zh"); err != nil {
		t.Fatal(err)
	}
	if compare("fr") == nil || compare("xx") == nil {
		t.Error("a language without rows passed")
	}
	for _, table := range tables {
		name := table.name + "_translations"
		c.exec(fmt.Sprintf("UPDATE %s SET %s = 'wrong' WHERE language = 'zh' AND hotel_id = 'H0000003'", name, table.damaged))
		if err := compare("zh"); err == nil || !strings.Contains(err.Error(), name+": ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if err := compare("de"); err != nil {
		t.Error(err)
	}
}
