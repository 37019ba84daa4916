name: overlapping
description: The simulator's pages, into only the columns that matching reads.

auth:
  headers:
    X-API-Key: "{key}"

model:
  standard: false
  tables:
    hotels:
      columns: {
        name: text, stars: real, phone: text, address: text, city: text, postal_code: text, country: text,
        latitude: double precision, longitude: double precision}

bulk:
  path: /v1/pages
  query: {from: "{from}", to: "{to}"}
  paging: range
  page_size: 1000
  total: total
  root: hotels[*]
  id: id
  tables:
    hotels:
      name: name
      stars: stars
      phone: phone
      address: address.line
      city: address.city
      postal_code: address.postal_code
      country: address.country
      latitude: address.latitude
      longitude: address.longitude
