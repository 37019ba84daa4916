# A template. The layout's own file defines "model" and "tables".
name: acme
languages: {en: en, de: de, fr: fr}
{{template "model" .}}

{{if .Calls}}
listing:
  path: /en/pages
  query: {offset: "{offset}"}
  paging: offset
  page_size: {{.PageSize}}
  ids: hotels[*].id
  total: total
calls:
  - name: hotel
    path: /{language}/hotels/{id}
    id: id
    tables: {{template "tables" .}}
{{end}}

bulk:
{{- if .Compression}}
  path: /{language}/link/{{.Format}}.{{.Compression}}
  format: {{.Format}}
  file: url
  compression: {{.Compression}}
{{- else}}
  path: /{language}/pages
  query: {offset: "{offset}"}
  paging: offset
  page_size: {{.PageSize}}
  root: hotels[*]
  {{if .Total}}total: total{{end}}
{{- end}}
  id: id
  tables: {{template "tables" .}}
