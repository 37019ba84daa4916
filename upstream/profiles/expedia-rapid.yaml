name: expedia-rapid
description: Expedia Rapid v3, 100 hotels per call.
base_url: https://api.ean.com/v3

languages: {
  en: en-US, ar: ar-SA, cs: cs-CZ, da: da-DK, de: de-DE, el: el-GR, es: es-ES, es-MX: es-MX, fi: fi-FI,
  fr: fr-FR, fr-CA: fr-CA, hr: hr-HR, hu: hu-HU, id: id-ID, is: is-IS, it: it-IT, ja: ja-JP, ko: ko-KR,
  lt: lt-LT, ms: ms-MY, nb: nb-NO, nl: nl-NL, pl: pl-PL, pt: pt-PT, pt-BR: pt-BR, ru: ru-RU, sk: sk-SK,
  sv: sv-SE, th: th-TH, tr: tr-TR, uk: uk-UA, vi: vi-VN, zh: zh-CN, zh-TW: zh-TW}

auth:
  signature: {hash: sha512, of: "{key}{secret}{time}"}
  headers:
    Authorization: EAN APIKey={key},Signature={signature},timestamp={time}

headers:
  User-Agent: hotelsync/1.0

# A spent daily quota only lowers the minute's, so it is no reason to wait.
rate_limits:
  - {remaining: Rate-Limit-Minute-Remaining, reset: Rate-Limit-Minute-Reset, percent: true}

listing:
  path: /properties/content
  query:
    language: en-US
    supply_source: expedia
    include: property_id
    date_updated_start: "{since}"
  since_format: date
  paging: link
  ids: "*.property_id"
  expect: "empty($) || *.property_id"
  removed:
    path: /properties/inactive
    query: {since: "{since}"}
    paging: link
    ids: "[*].property_id"

# There is no call for guest reviews: the totals already come with the content.
calls:
  - name: content
    path: /properties/content
    query:
      language: "{language}"
      supply_source: expedia
      property_id: ["{ids}"]
    max_ids: 100
    root: "*"
    id: property_id
    outcomes:
      # Content covers active properties only, and answers {} for any other.
      - {status: 200, when: empty($), is: gone}
      - {status: [404, 410], is: failed}
    tables: &tables
      hotels:
        name: name
        type: category.name
        chain: {path: chain.name, when: chain.id != 0}
        stars: {path: ratings.property.rating, when: ratings.property.rating != 0}
        phone: phone
      hotel_locations:
        - city: address.city
          region: [address.state_province_name, address.state_province_code]
          country: address.country_code
        # Either flag hides the street, the postal code and the exact position.
        - where: "!address.obfuscation_required && !location.obfuscation_required"
          address: {join: [address.line_1, address.line_2]}
          postal_code: address.postal_code
          latitude:
            path: location.coordinates.latitude
            when: &placed location.coordinates.latitude != 0 || location.coordinates.longitude != 0
          longitude: {path: location.coordinates.longitude, when: *placed}
        - where: location.obfuscated_coordinates.latitude != 0 || location.obfuscated_coordinates.longitude != 0
          latitude: location.obfuscated_coordinates.latitude
          longitude: location.obfuscated_coordinates.longitude
      hotel_descriptions:
        each: descriptions.*
        language: {value: "{language}", replace: {pattern: "-.*", with: ""}}
        kind: "~"
        # Some tags come with their < escaped.
        body: &html {path: "@", replace: &escaped_tags {pattern: '&lt;(/?(?:b|br|li|p|strong|ul) ?/?)(?:>|&gt;)', with: '<${1}>'}, html: safe}
      hotel_policies:
        - kind: {value: check_in}
          body:
            - join:
                - {path: checkin.begin_time, prefix: "from "}
                - {path: checkin.end_time, prefix: "until "}
              with: " "
            - checkin.24_hour
        - {kind: {value: check_out}, body: {path: checkout.time, prefix: "until "}}
        - {kind: {value: check_in_instructions}, body: {path: checkin.instructions, replace: *escaped_tags, html: safe}}
        - {kind: {value: special_instructions}, body: {path: checkin.special_instructions, replace: *escaped_tags, html: safe}}
        - {kind: {value: minimum_age}, body: {path: checkin.min_age, null_if: 0}}
        - {each: policies.*, kind: "~", body: *html}
        - {each: fees.*, kind: {path: "~", suffix: _fees}, body: *html}
        - {each: attributes.*.*, kind: ^~, body: name}
      hotel_rooms:
        each: rooms.*
        room_id: [id, "~"]
        name: name
        description: {path: descriptions.overview, replace: *escaped_tags, html: safe}
        max_occupancy: {path: occupancy.max_allowed.total, null_if: 0}
        size_sqm:
          - {path: area.square_meters, when: area.square_meters != 0}
          - {path: area.square_feet, when: area.square_feet != 0, multiply: 0.09290304}
      hotel_images:
        - each: images
          url: &largest [links.1000px.href, links.350px.href, links.200px.href, links.*.href]
          caption: caption
          is_cover: {path: hero_image, only_first: true}
        - each: rooms.*.images
          url: *largest
          caption: [caption, ^.name]
      hotel_amenities:
        each: amenities.*
        code: [id, "~"]
        name: name
      hotel_ratings:
        count: ratings.guest.count
        score: {path: ratings.guest.overall, when: ratings.guest.overall != 0}
        scale: {value: 5}

bulk:
  path: /files/properties/content
  query:
    language: "{language}"
    supply_source: expedia
  file: href
  compression: gzip
  id: property_id
  tables: *tables
