package swap

// This file generates the statements that give a shadow ($2) those properties of its
// live table ($1) and of its indexes that CREATE TABLE LIKE and CREATE INDEX leave out.

// twins pairs the live table, and each of its indexes, with its copy.
const twins = `
	WITH twins AS (
		SELECT 'TABLE' AS kind, $1::text::regclass AS original, $2::text::regclass AS twin
		UNION ALL
		SELECT 'INDEX', old.oid::regclass, new.oid::regclass
		FROM pg_index i JOIN pg_class old ON old.oid = i.indexrelid, pg_index j JOIN pg_class new ON new.oid = j.indexrelid
		WHERE i.indrelid = $1::text::regclass AND j.indrelid = $2::text::regclass AND old.relname = new.relname)`

// copyTablespaces moves what is not where its original is. Zero stands for the database's tablespace.
const copyTablespaces = twins + `
	SELECT format('ALTER %s %s SET TABLESPACE %I', kind, twin, spcname)
	FROM twins JOIN pg_class old ON old.oid = original JOIN pg_class new ON new.oid = twin
	JOIN pg_tablespace s ON s.oid = coalesce(nullif(old.reltablespace, 0), (SELECT dattablespace FROM pg_database WHERE datname = current_database()))
	WHERE old.reltablespace <> new.reltablespace`

// copyProperties covers comments, storage options, statistics targets, the cluster mark and the replica identity.
const copyProperties = twins + `,
	relations AS (SELECT * FROM twins JOIN pg_class ON oid = original),
	columns AS (SELECT * FROM twins JOIN pg_attribute ON attrelid = original WHERE attnum > 0 AND NOT attisdropped)
	SELECT format('COMMENT ON %s %s IS %L', kind, twin, obj_description(oid, 'pg_class')) FROM relations
	UNION ALL
	SELECT format('COMMENT ON COLUMN %s.%I IS %L', twin, attname, col_description(original, attnum)) FROM columns WHERE kind = 'TABLE'
	UNION ALL
	SELECT format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, $2::text, obj_description(old.oid, 'pg_constraint'))
	FROM pg_constraint old JOIN pg_constraint new USING (conname) WHERE old.conrelid = $1::text::regclass AND new.conrelid = $2::text::regclass
	UNION ALL
	SELECT format('ALTER %s %s SET (%I = %L)', kind, twin, option_name, option_value) FROM relations, pg_options_to_table(reloptions)
	UNION ALL
	SELECT format('ALTER TABLE %s SET (toast.%I = %L)', twin, option_name, option_value)
	FROM relations JOIN pg_class toast ON toast.oid = relations.reltoastrelid, pg_options_to_table(toast.reloptions)
	UNION ALL
	SELECT format('ALTER TABLE %s ALTER %I SET (%I = %L)', twin, attname, option_name, option_value)
	FROM columns, pg_options_to_table(attoptions) WHERE option_name IN ('n_distinct', 'n_distinct_inherited')
	UNION ALL
	SELECT format('ALTER %s %s ALTER %s SET STATISTICS %s', kind, twin, CASE kind WHEN 'INDEX' THEN attnum::text ELSE quote_ident(attname) END, attstattarget)
	FROM columns WHERE attstattarget >= 0
	UNION ALL
	SELECT format('ALTER TABLE %s CLUSTER ON %I', $2::text, relname) FROM relations JOIN pg_index ON indexrelid = oid WHERE indisclustered
	UNION ALL
	SELECT format('ALTER TABLE %s REPLICA IDENTITY USING INDEX %I', $2::text, relname) FROM relations JOIN pg_index ON indexrelid = oid WHERE indisreplident
	UNION ALL
	SELECT format('ALTER TABLE %s REPLICA IDENTITY %s', twin, CASE relreplident WHEN 'f' THEN 'FULL' ELSE 'NOTHING' END)
	FROM relations WHERE kind = 'TABLE' AND relreplident IN ('f', 'n')`
