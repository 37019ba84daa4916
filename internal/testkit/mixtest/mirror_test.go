package mixtest

import (
	"hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// isMirrored leaves out write mode swap, which refuses after_write.
func (w *world) isMirrored() bool { return w.layout.name == "shop" && w.site.Config.Mode != store.Swap }

// addMirror makes the shop's after_write function, which copies each written hotel's title and rooms into a table of its own.
func (w *world) addMirror() {
	w.site.Exec(`
		CREATE VIEW shop.to_mirror AS
			SELECT supplier_code, title, listed, (SELECT count(*) FROM shop.room WHERE property_id = p.id AND offered) AS rooms
			FROM shop.property p WHERE supplier = 'acme';
		CREATE TABLE shop.mirror AS TABLE shop.to_mirror;
		CREATE FUNCTION shop.refresh(ids text[]) RETURNS void LANGUAGE sql AS $$
			DELETE FROM shop.mirror WHERE supplier_code = ANY(ids);
			INSERT INTO shop.mirror SELECT * FROM shop.to_mirror WHERE supplier_code = ANY(ids) $$`)
}

// staleInMirror lists the hotels that were written without reaching the function.
func (w *world) staleInMirror() []string {
	if !w.isMirrored() {
		return nil
	}
	return runtest.Column[string](w.site, `
		SELECT 'the mirror differs in ' || r::text
		FROM ((TABLE shop.to_mirror EXCEPT ALL TABLE shop.mirror) UNION ALL (TABLE shop.mirror EXCEPT ALL TABLE shop.to_mirror)) AS r`)
}
