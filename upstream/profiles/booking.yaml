name: booking
description: Booking.com Demand API 3.2, whole hotels in pages of 500.
base_url: https://demandapi.booking.com/3.2

# The supplier's /common/languages lists them all.
languages: {en: en-gb, ar: ar, de: de, es: es, fr: fr, it: it, ja: ja, ko: ko, nl: nl, pl: pl, pt: pt-pt, ru: ru, zh: zh-cn}

auth:
  bearer: "{key}"
  headers:
    X-Affiliate-Id: "{secret}"
  # The affiliate id is no secret, and photos' URLs hold it.
  public: secret

# No reply says "gone" by its status.
outcomes:
  - {status: [404, 410], is: failed}

model:
  tables:
    hotels:
      # Says whether the stars are official, or whose estimate they are.
      columns: {stars_type: text}
    hotel_amenities:
      columns: {paid: boolean, offsite: boolean}

# Any text may lack the language that was asked for, and have another. That one
# stands in for the first language, but is never stored as a translation.
dictionaries:
  types:
    path: /accommodations/constants
    method: POST
    body: &constants {constants: [accommodation_types, accommodation_facilities], languages: "{languages}"}
    each: data.accommodation_types
    key: id
    value: &name ["name.{language}", {path: [name.en-gb, name.en-us, "name[?@]"], translate: false}]
  facilities:
    path: /accommodations/constants
    method: POST
    body: *constants
    each: data.accommodation_facilities
    key: id
    value: *name
  # A hotel names its brands, and the chain is the entry that holds the brand.
  chains:
    path: /accommodations/chains
    method: POST
    body: {}
    each: data[*].brands
    key: id
    value: ^.name
  cities:
    path: /common/locations/cities
    method: POST
    body: {languages: "{languages}", rows: 1000}
    next_body: &token {page: "{cursor}"}
    paging: cursor
    next: metadata.next_page
    each: data
    key: id
    value: *name
    # The list is incomplete by design.
    ask:
      path: /common/locations/cities
      method: POST
      body: {city: "{value:number}", languages: "{languages}"}
      outcomes:
        - {status: [400, 404], is: end}

route: bulk

bulk:
  # There is no worldwide listing, so go through every country.
  for_each: &countries
    path: /common/locations/countries
    method: POST
    body: {}
    next_body: *token
    paging: cursor
    next: metadata.next_page
    values: data[*].id
  path: /accommodations/details
  method: POST
  body:
    country: "{value}"
    extras: &extras [description, facilities, photos, policies, rooms]
    languages: "{languages}"
    rows: "{limit}"
  next_body: *token
  paging: cursor
  page_size: 500
  next: metadata.next_page
  root: data[*]
  id: id
  gone: &gone accommodation_status =~ '^closed'
  tables: &tables
    hotels:
      name: *name
      type: {path: accommodation_type, lookup: types}
      chain: {path: "brands[0]", lookup: chains}
      stars: {path: rating.stars, when: rating.stars > 0}
      stars_type: {path: rating.stars_type, when: rating.stars > 0}
      phone: [contacts.general.telephone, contacts.reservations.telephone]
      email: [contacts.general.email, contacts.reservations.email]
    hotel_locations:
      address: ["location.address.{language}", location.address.en-gb, location.address.en-us, "location.address[?@]"]
      city: {path: location.city, lookup: cities}
      postal_code: location.postal_code
      country: location.country
      latitude: {path: location.coordinates.latitude, when: &placed location.coordinates.latitude != 0 || location.coordinates.longitude != 0}
      longitude: {path: location.coordinates.longitude, when: *placed}
    hotel_descriptions:
      - language:
          path: [{value: "{language}", when: "description.text.{language}"}, "description.text[?@]~"]
          lookup: language_names
        kind: {value: overview}
        body:
          path: ["description.text.{language}", {path: "description.text[?@]", translate: false}]
          html: safe
      - language:
          path: [{value: "{language}", when: "description.important_information.{language}"}, "description.important_information[?@]~"]
          lookup: language_names
        kind: {value: important_information}
        body:
          path: ["description.important_information.{language}", {path: "description.important_information[?@]", translate: false}]
          html: safe
    hotel_policies:
      - kind: {value: check_in}
        body:
          join:
            - {path: checkin_checkout_times.checkin_from, replace: &seconds {pattern: '^(\d\d:\d\d):00$', with: $1}, prefix: "from "}
            - {path: checkin_checkout_times.checkin_to, replace: *seconds, prefix: "until "}
          with: " "
      - kind: {value: check_out}
        body:
          join:
            - {path: checkin_checkout_times.checkout_from, replace: *seconds, prefix: "from "}
            - {path: checkin_checkout_times.checkout_to, replace: *seconds, prefix: "until "}
          with: " "
      - {kind: {value: minimum_age}, body: {path: policies.minimum_checkin_age, null_if: 0}}
      - {kind: {value: maximum_age}, body: {path: policies.maximum_checkin_age, null_if: 0}}
      - {kind: {value: minimum_guest_age}, body: {path: policies.minimum_guest_age, null_if: 0}}
      - {kind: {value: pets}, body: policies.pets.allowed}
    hotel_rooms:
      each: rooms
      room_id: id
      name: *name
      description:
        path: ["description.{language}", {path: [description.en-gb, description.en-us, "description[?@]"], translate: false}]
        html: safe
      max_occupancy: {path: maximum_occupancy.adults, null_if: 0}
      size_sqm: {path: size, when: size > 0}
    # Photos come in no fixed order.
    hotel_images:
      - each: photos
        sort: [{test: "!main_photo"}, &url [url.large, url.standard]]
        url: *url
        is_cover: {test: main_photo, only_first: true}
      - each: rooms[*].photos
        sort: [^.id, *url]
        url: *url
        caption: ["^.name.{language}", {path: [^.name.en-gb, ^.name.en-us, "^.name[?@]"], translate: false}]
    hotel_amenities:
      each: facilities
      code: id
      name: {path: id, lookup: facilities}
      paid: {test: "attributes[?@ == 'paid']"}
      offsite: {test: "attributes[?@ == 'offsite']"}
    hotel_ratings:
      count: rating.number_of_reviews
      score: {path: rating.review_score, when: rating.review_score > 0}
      scale: {value: 10}

listing:
  for_each: *countries
  path: /accommodations/details
  method: POST
  body: {country: "{value}", rows: "{limit}"}
  next_body: *token
  paging: cursor
  page_size: 1000
  next: metadata.next_page
  ids: data[*].id

calls:
  - name: details
    path: /accommodations/details
    method: POST
    body: {accommodations: "{ids:number}", extras: *extras, languages: "{languages}"}
    max_ids: 100
    root: data[*]
    id: id
    gone: *gone
    outcomes:
      - {status: 200, when: "empty(data) && !errors[0]", is: gone}
    tables: *tables

lookups:
  language_names: {en-gb: en, en-us: en, pt-pt: pt, zh-cn: zh}
