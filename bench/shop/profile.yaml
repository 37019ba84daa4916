name: shop
description: The reference API, into a shop's own tables.

model:
  standard: false
  tables:
    shop.property:
      hotel_id: supplier_code
      scope: {supplier: simulator}
      write: merge
      on_remove: {listed: false}
      columns: {title: varchar(200) not null, kind: text, chain: text, stars: "numeric(2,1)", phone: text, email: text, listed: boolean not null}
    shop.address:
      parent: &property {table: shop.property, column: property_id, references: id}
      write: merge
      columns: {street: text, city: text, region: text, postal_code: text, country: char(2), lat: "numeric(9,6)", lon: "numeric(9,6)"}
    shop.description:
      parent: *property
      position: sort_order
      write: merge
      columns: {locale: text, kind: text, body: text not null}
    shop.policy:
      parent: *property
      position: sort_order
      write: merge
      columns: {kind: text, body: text not null}
    shop.room:
      parent: *property
      key: [code]
      write: merge
      columns: {code: text, title: text, body: text, sleeps: smallint, area: "numeric(6,1)"}
    shop.photo:
      parent: *property
      position: sort_order
      write: merge
      columns: {url: text not null, caption: text, is_main: boolean not null}
    shop.facility:
      parent: *property
      key: [code]
      write: merge
      columns: {code: text, title: text}
    shop.review:
      parent: *property
      key: [source]
      write: merge
      columns: {source: text, score: "numeric(4,1) not null", out_of: "numeric(4,1) not null", votes: integer not null}

auth:
  headers:
    X-API-Key: "{key}"

listing:
  path: /v1/hotels
  query: {limit: "{limit}", cursor: "{cursor}"}
  paging: cursor
  page_size: 1000
  ids: hotels[*].id
  next: next_cursor

calls:
  - name: hotel
    path: /v1/hotels/{id}
    id: id
    tables:
      shop.property: {title: name, kind: type, chain: chain, stars: stars, phone: phone, email: email, listed: {value: true}}
      shop.address:
        street: address.line
        city: address.city
        region: address.region
        postal_code: address.postal_code
        country: address.country
        lat: address.latitude
        lon: address.longitude
      shop.description: {each: descriptions, locale: language, kind: kind, body: text}
      shop.policy: {each: policies, kind: kind, body: text}
      shop.facility: {each: amenities, code: code, title: name}

  - name: content
    path: /v1/hotels/{id}/content
    id: id
    tables:
      shop.room: {each: rooms, code: id, title: name, body: description, sleeps: max_occupancy, area: size_sqm}
      shop.photo: {each: images, url: url, caption: caption, is_main: is_cover}
      shop.review: {each: reviews, source: source, score: score, out_of: scale, votes: count}
