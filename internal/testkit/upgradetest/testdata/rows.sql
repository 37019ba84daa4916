-- Every row of the live tables, as its table's name and its values.
SELECT table_name || ' ' || line
FROM information_schema.tables,
    xmltable('/table/row' PASSING query_to_xml(format('SELECT t::text FROM %I.%I t', table_schema, table_name), false, false, '') COLUMNS line text PATH 't')
WHERE table_schema IN ('public', 'shop') ORDER BY 1
