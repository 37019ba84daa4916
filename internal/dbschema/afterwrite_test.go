package dbschema_test

import (
	"testing"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/pg"
)

func TestAfterWriteMustBeAFunctionThatCanBeCalled(t *testing.T) {
	db := open(t, innTable+`; CREATE SCHEMA shop`)
	role, spec := db.newRole(), innSpec()
	spec.AfterWrite = "shop.Fill"
	db.exec(`GRANT ALL ON inn TO ` + role)
	function := func(arguments string) string {
		return `CREATE FUNCTION shop."Fill"(` + arguments + `) RETURNS void LANGUAGE sql AS '';`
	}
	fitting, asRole := function(`ids text[]`), `SET LOCAL ROLE `+role
	for script, sayings := range map[string][]string{
		fitting:                       nil,
		fitting + function(`id text`): nil,
		function(`ids text[], loud boolean DEFAULT false`): nil,
		`SELECT`:                        {`shop."Fill" does not exist`},
		function(``):                    {"takes one text[]"},
		function(`ids bigint[]`):        {`shop."Fill"(ids bigint[]) is not one`},
		function(`VARIADIC ids text[]`): {"takes one text[]"},
		function(`ids text[], n int`):   {"takes one text[]"},
		`CREATE PROCEDURE shop."Fill"(ids text[]) LANGUAGE sql AS ''`:        {"is a procedure"},
		fitting + function(`ids text[], n int DEFAULT 1`):                    {"several functions"},
		fitting + `REVOKE ALL ON FUNCTION shop."Fill" FROM PUBLIC;` + asRole: {"GRANT USAGE ON SCHEMA shop", `GRANT EXECUTE ON FUNCTION shop."Fill"(ids text[])`},
	} {
		db.after(script, func(conn pg.Conn) {
			_, err := dbschema.BindFor(t.Context(), conn, spec, dbschema.Remove)
			wantProblems(t, script, err, sayings...)
			_, err = dbschema.BindFor(t.Context(), conn, spec, dbschema.Read)
			wantProblems(t, "reading after "+script, err)
		})
	}
}
