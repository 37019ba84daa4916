package dbschema

import (
	"cmp"
	"context"

	"hotelsync/internal/pg"
)

func (c *checker) checkAfterWrite(ctx context.Context) error {
	function := c.model.AfterWrite
	if function == nil || c.use == Read {
		return nil
	}
	if c.use == Swap {
		c.add("write mode swap cannot call the model's after_write as it writes each batch; set HOTELSYNC_WRITE_MODE to table or atomic")
	}
	problems, err := pg.Values[string](c.conn.Query(ctx, functionProblems, cmp.Or(function.Schema, c.conn.Schema), function.Name))
	c.findings = append(c.findings, problems...)
	return err
}

// functionProblems takes the function's schema and name. Further arguments are allowed if they have defaults.
const functionProblems = `
	WITH wanted AS (SELECT format('%I.%I', $1::text, $2::text) AS name),
	named AS (
		SELECT p.oid, pronamespace, prokind, pg_get_function_identity_arguments(p.oid) AS arguments,
			prokind = 'f' AND provariadic = 0 AND pronargs > 0 AND pronargs - pronargdefaults <= 1 AND proargtypes[0] = 'text[]'::regtype AS fits
		FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace WHERE nspname::text = $1 AND proname::text = $2)

	SELECT format('the after_write function %s does not exist; create it as %1$s(hotel_ids text[]), or correct the model', name)
	FROM wanted WHERE NOT EXISTS (SELECT FROM named)
	UNION ALL
	SELECT format('after_write needs a function that takes one text[], and %s(%s) is %s; create the function %1$s(hotel_ids text[])',
		name, arguments, CASE prokind WHEN 'p' THEN 'a procedure' ELSE 'not one' END)
	FROM wanted, named WHERE NOT EXISTS (SELECT FROM named WHERE fits)
	UNION ALL
	SELECT format('several functions named %s take one text[], so after_write cannot choose; drop all but one', name)
	FROM wanted WHERE (SELECT count(*) FROM named WHERE fits) > 1
	UNION ALL
	SELECT format('role %I cannot use schema %I, which has the after_write function; run GRANT USAGE ON SCHEMA %2$I TO %1$I', current_user, $1)
	FROM named WHERE fits AND NOT has_schema_privilege(pronamespace, 'USAGE')
	UNION ALL
	SELECT format('role %I cannot call the after_write function; run GRANT EXECUTE ON FUNCTION %s(%s) TO %1$I', current_user, name, arguments)
	FROM wanted, named WHERE fits AND NOT has_function_privilege(oid, 'EXECUTE')`
