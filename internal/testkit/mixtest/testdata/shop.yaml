{{define "model"}}
model:
  standard: false
  roles: {giata_id: {{.Schema}}property.title}
  {{if .Mirrored}}after_write: shop.refresh{{end}}
  tables:
    {{.Schema}}property:
      hotel_id: supplier_code
      scope: {supplier: acme}
      write: merge
      on_remove: {listed: false}
      translate: [title]
      columns: {title: varchar(200) not null, listed: boolean not null{{if .FaxMapped}}, fax: text{{end}}}
    {{.Schema}}room:
      parent: {table: {{.Schema}}property, column: property_id, references: id}
      key: [code]
      write: merge
      translate: [title]
      on_drop: {offered: false}
      columns: {code: text, title: text, offered: boolean{{if .FloorMapped}}, floor: integer{{end}}}
    {{.Schema}}photo:
      parent: {table: {{.Schema}}property, column: property_id, references: id}
      position: sort_order
      identity: [url]
      write: merge
      translate: [caption]
      on_drop: {offered: false}
      columns: {url: text not null, offered: boolean, caption: text, cover: boolean}
    {{.Schema}}house_rule:
      parent: {table: {{.Schema}}property, column: property_id, references: id}
      position: sort_order
      translate: [body]
      columns: {kind: text, body: text not null}
    {{.Schema}}blurb:
      hotel_id: supplier_code
      position: sort_order
      translate: [body]
      columns: {kind: text, body: text not null}
{{end}}

{{define "tables"}}
      {{.Schema}}property: {title: name, listed: open{{if .FaxMapped}}, fax: fax{{end}}}
      {{.Schema}}room: {each: lists.rooms, code: key, title: text, offered: {value: true}{{if .FloorMapped}}, floor: floor{{end}}}
      {{.Schema}}photo: {each: lists.photos, url: key, caption: text, cover: flag, offered: {value: true}}
      {{.Schema}}house_rule: {each: lists.policies, kind: key, body: text}
      {{.Schema}}blurb: {each: lists.descriptions, kind: key, body: text}
{{end}}
