name: reference
description: The reference API, which the built-in simulator serves.

# It has no base_url: set HOTELSYNC_UPSTREAM_URL.

# English is what a request without the parameter gets.
languages: {
  en: "", ar: ar, de: de, es: es, fr: fr, it: it, ja: ja, ko: ko, nl: nl, pl: pl, pt: pt, ru: ru, zh: zh}

auth:
  headers:
    X-API-Key: "{key}"

listing:
  path: /v1/hotels
  query:
    limit: "{limit}"
    cursor: "{cursor}"
    changed_since: "{since}"
  paging: cursor
  page_size: 1000
  ids: hotels[*].id
  next: next_cursor
  # Only a null cursor ends the listing. A page without one is faulty.
  expect: next_cursor || exists(next_cursor) && next_cursor == null

calls:
  - name: hotel
    path: /v1/hotels/{id}
    query: {language: "{language}"}
    id: id
    tables:
      hotels: &hotels
        name: name
        type: type
        chain: chain
        stars: stars
        phone: phone
        email: email
      hotel_locations: &hotel_locations
        address: address.line
        city: address.city
        region: address.region
        postal_code: address.postal_code
        country: address.country
        latitude: address.latitude
        longitude: address.longitude
      hotel_descriptions: &hotel_descriptions
        each: descriptions
        language: language
        kind: kind
        body: text
      hotel_policies: &hotel_policies
        each: policies
        kind: kind
        body: text
      hotel_amenities: &hotel_amenities
        each: amenities
        code: code
        name: name

  - name: content
    path: /v1/hotels/{id}/content
    query: {language: "{language}"}
    id: id
    tables:
      hotel_rooms: &hotel_rooms
        each: rooms
        room_id: id
        name: name
        description: description
        max_occupancy: max_occupancy
        size_sqm: size_sqm
      hotel_images: &hotel_images
        each: images
        url: url
        caption: caption
        is_cover: is_cover
      hotel_ratings: &hotel_ratings
        each: reviews
        count: count
        score: score
        scale: scale

# Optional: the same hotels in pages. Remove it for a supplier that has none.
bulk:
  path: /v1/pages
  query: {from: "{from}", to: "{to}", language: "{language}"}
  paging: range
  page_size: 1000
  total: total
  root: hotels[*]
  id: id
  tables:
    hotels: *hotels
    hotel_locations: *hotel_locations
    hotel_descriptions: *hotel_descriptions
    hotel_policies: *hotel_policies
    hotel_amenities: *hotel_amenities
    hotel_rooms: *hotel_rooms
    hotel_images: *hotel_images
    hotel_ratings: *hotel_ratings
