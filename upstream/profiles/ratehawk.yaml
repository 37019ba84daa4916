name: ratehawk
description: RateHawk (Emerging Travel Group) Content API, 100 hotels per call, or its dump.
base_url: https://api.worldota.net

languages: {
  en: en, ar: ar, bg: bg, cs: cs, da: da, de: de, el: el, es: es, fi: fi, fr: fr, he: he, hu: hu, it: it, ja: ja,
  kk: kk, ko: ko, nb: "no", nl: nl, pl: pl, pt: pt, pt-PT: pt_PT, ro: ro, ru: ru, sq: sq, sr: sr, sv: sv, th: th,
  tr: tr, uk: uk, vi: vi, zh: zh_CN, zh-TW: zh_TW}

auth:
  basic: {user: "{key}", password: "{secret}"}

# The content call's quota is 1,200 a minute. The headers below keep the other endpoints within theirs.
rate: 20
rate_limits:
  - {remaining: X-RateLimit-Remaining, reset: X-RateLimit-Reset}

# The error's code decides, as the status of several is not documented.
outcomes:
  - {when: "error =~ '^(endpoint_exceeded_limit|lock|dump_not_ready)$'", is: throttled}
  - when: >-
      error =~ '^(incorrect_credentials|no_auth_header|invalid_auth_header|not_allowed|not_allowed_host)$'
      || error =~ '^(api_access_disabled|endpoint_not_active|endpoint_not_found|overdue_debt)$'
    is: refused
  - {when: error, is: failed}
  # No reply of these endpoints says "gone" by its status.
  - {status: [404, 410], is: failed}

model:
  tables:
    hotels:
      # The supplier requires that guests are shown the coded policies in metapolicy.
      columns: {metapolicy: jsonb, giata_id: bigint}
    # The titles that fill kind are translated, so they cannot pair a text with its translation.
    hotel_descriptions:
      identity: [language]
    hotel_policies:
      columns: {section: text}
      identity: [section]
    hotel_amenities:
      columns: {paid: boolean}

listing:
  # A call without a filter times out, so go through every country.
  for_each:
    path: /api/content/v1/filter_values
    values: data.country[*].value
  path: /api/content/v1/hotel_ids_by_filter/
  method: POST
  body:
    country: ["{value:number}"]
    updated_since: "{since}"
  since_format: datetime
  expect: exists(data.hids)
  ids: data.hids[*]

calls:
  - name: content
    path: /api/content/v1/hotel_content_by_ids/
    method: POST
    body: {hids: "{ids:number}", language: "{language}"}
    max_ids: 100
    root: data[*]
    id: hid
    gone: &gone deleted || is_closed
    outcomes:
      - {status: 200, when: "status == 'ok' && empty(data)", is: gone}
    tables: &tables
      hotels:
        name: name
        type: {path: kind, lookup: kinds}
        chain: {path: hotel_chain, null_if: No chain}
        stars: {path: star_rating, when: star_rating > 0}
        phone: phone
        email: {path: email, replace: {pattern: '^\s*<(.*)>\s*$', with: $1}}
        metapolicy: metapolicy_struct
        giata_id: {path: giata_code, null_if: 0}
      hotel_locations:
        address: address
        # The region may also be an airport, a neighbourhood and so on.
        city: {path: region.name, when: "region.type =~ '(?i)^city$'"}
        region: {path: region.name, when: "region.type =~ '(?i)^province'"}
        postal_code: postal_code
        country: region.country_code
        latitude: {path: latitude, when: &placed latitude != 0 || longitude != 0}
        longitude: {path: longitude, when: *placed}
      hotel_descriptions:
        each: description_struct[?paragraphs[0]]
        language: {value: "{language}", lookup: {"no": nb, pt_PT: pt-PT, zh_CN: zh, zh_TW: zh-TW}}
        kind: title
        body: &paragraphs {join: "paragraphs[*]", with: "\n\n", html: safe}
      hotel_policies:
        - kind: {value: check_in}
          section: {value: check_in}
          body:
            join:
              - {path: check_in_time, null_if: &unknown "00:00:00", replace: &seconds {pattern: '^(\d\d:\d\d):00$', with: $1}, prefix: "from "}
              - {path: check_in_time_end, null_if: *unknown, replace: *seconds, prefix: "until "}
            with: " "
        - kind: {value: check_out}
          section: {value: check_out}
          body: {path: check_out_time, null_if: *unknown, replace: *seconds, prefix: "until "}
        - kind: {value: extra_info}
          section: {value: extra_info}
          body: {path: metapolicy_extra_info, html: safe}
        - each: policy_struct[?paragraphs[0]]
          kind: title
          section: {value: policies}
          body: *paragraphs
      hotel_rooms:
        each: room_groups
        # The id is deprecated, and rooms can share one. Then the members of rg_ext tell them apart.
        room_id:
          - path: room_group_id
            null_if: 0
            when: >-
              !$.room_groups[?room_group_id == ^.room_group_id && (
              rg_ext.class && rg_ext.class != ^.rg_ext.class ||
              rg_ext.quality && rg_ext.quality != ^.rg_ext.quality ||
              rg_ext.sex && rg_ext.sex != ^.rg_ext.sex ||
              rg_ext.bathroom && rg_ext.bathroom != ^.rg_ext.bathroom ||
              rg_ext.bedding && rg_ext.bedding != ^.rg_ext.bedding ||
              rg_ext.family && rg_ext.family != ^.rg_ext.family ||
              rg_ext.capacity && rg_ext.capacity != ^.rg_ext.capacity ||
              rg_ext.club && rg_ext.club != ^.rg_ext.club ||
              rg_ext.bedrooms && rg_ext.bedrooms != ^.rg_ext.bedrooms ||
              rg_ext.balcony && rg_ext.balcony != ^.rg_ext.balcony ||
              rg_ext.view && rg_ext.view != ^.rg_ext.view ||
              rg_ext.floor && rg_ext.floor != ^.rg_ext.floor)]
          - join:
              - {path: room_group_id, null_if: 0}
              - {value: rg}
              - [rg_ext.class, &zero {value: 0}]
              - [rg_ext.quality, *zero]
              - [rg_ext.sex, *zero]
              - [rg_ext.bathroom, *zero]
              - [rg_ext.bedding, *zero]
              - [rg_ext.family, *zero]
              - [rg_ext.capacity, *zero]
              - [rg_ext.club, *zero]
              - [rg_ext.bedrooms, *zero]
              - [rg_ext.balcony, *zero]
              - [rg_ext.view, *zero]
              - [rg_ext.floor, *zero]
            with: "-"
            when: rg_ext
        name: [name, name_struct.main_name]
        max_occupancy: {path: rg_ext.capacity, when: rg_ext.capacity > 0}
        size_sqm: {path: size, when: size > 0}
      # Older content has only images, a list of URLs.
      hotel_images:
        - each: images_ext
          url: &sized {path: url, replace: &size {pattern: '\{size\}', with: 1024x768}}
        - each: images
          where: &only_urls "!^.images_ext[0]"
          url: &sized_url {path: "@", replace: *size}
        - each: room_groups[*].images_ext
          url: *sized
          caption: ^.name
        - each: room_groups[*].images
          where: *only_urls
          url: *sized_url
          caption: ^.name
      hotel_amenities:
        each: amenity_groups[*].amenities
        # There are no codes by which to match amenities across languages.
        code: "@"
        name: {path: "@", translate: false}
        paid: {test: "^.non_free_amenities[?@ == ^]"}

bulk:
  path: /api/b2b/v3/hotel/info/dump/
  method: POST
  body: {inventory: all, language: "{language}"}
  file: data.url
  compression: zstd
  id: hid
  gone: *gone
  tables: *tables

lookups:
  # The sandbox sends in lower case what the documentation capitalises.
  kinds: {
    hotel: Hotel, resort: Resort, apartment: Apartment, apart-hotel: Apart-hotel, hostel: Hostel, bnb: BNB,
    guesthouse: Guesthouse, mini-hotel: Mini-hotel, boutique_and_design: Boutique_and_Design,
    cottages_and_houses: Cottages_and_Houses, villas_and_bungalows: Villas_and_Bungalows, sanatorium: Sanatorium,
    castle: Castle, farm: Farm, camping: Camping, glamping: Glamping,
    unspecified: null, Unspecified: null}
