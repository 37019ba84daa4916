// Package recipe takes the recipe for a normalised schema from the text of docs/own-tables.md,
// and checks the tables that it fills.
package recipe

import (
	"context"
	"fmt"
	"os"
	"regexp"

	"github.com/jackc/pgx/v5"
)

// Recipe is what the page tells its reader to save and set.
type Recipe struct{ SQL, Profile, Languages string }

// Tables are the names of the site's tables.
var Tables = []string{"site.city", "site.amenity", "site.hotel", "site.hotel_amenity", "site.translation"}

var parts = regexp.MustCompile("(?s)## 5\\. A normalised schema.*?```sql\n(.*?)```.*?```yaml\n(.*?)```.*?HOTELSYNC_LANGUAGES=(\\S+)")

// Read finds the recipe in the page.
func Read(page string) (Recipe, error) {
	text, err := os.ReadFile(page)
	if err != nil {
		return Recipe{}, err
	}
	found := parts.FindStringSubmatch(string(text))
	if found == nil {
		return Recipe{}, fmt.Errorf("%s has no recipe for a normalised schema", page)
	}
	return Recipe{SQL: found[1], Profile: found[2], Languages: found[3]}, nil
}

const differences = `
	WITH want (code, fact) AS (
		SELECT hotel_id, concat_ws('|', name, country, city, longitude, latitude)
		FROM hotels LEFT JOIN hotel_locations USING (hotel_id)
		UNION ALL SELECT hotel_id, code FROM hotel_amenities
		UNION ALL SELECT hotel_id, concat_ws('|', language, 'name', name) FROM hotels_translations
	), got (code, fact) AS (
		SELECT code, concat_ws('|', h.name, country, c.name, ST_X(position::geometry), ST_Y(position::geometry))
		FROM site.hotel h LEFT JOIN site.city c ON c.id = city_id WHERE listed
		UNION ALL SELECT h.code, a.code
		FROM site.hotel_amenity JOIN site.hotel h ON h.id = hotel_id JOIN site.amenity a ON a.id = amenity_id
		UNION ALL SELECT code, concat_ws('|', locale, field, value) FROM site.translation JOIN site.hotel ON id = hotel_id
	)
	(SELECT concat_ws(' ', code, 'lacks', fact) FROM (TABLE want EXCEPT ALL TABLE got) lacking)
	UNION ALL
	(SELECT concat_ws(' ', code, 'should not have', fact) FROM (TABLE got EXCEPT ALL TABLE want) extra)
	LIMIT 5`

// Check returns nil if the site's tables say the same as the nine.
func Check(ctx context.Context, databaseURL string) error {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	rows, _ := conn.Query(ctx, differences) // CollectRows returns its error
	found, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if len(found) > 0 {
		return fmt.Errorf("the site's tables are out of step: %q", found)
	}
	return err
}
