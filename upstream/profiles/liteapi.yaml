name: liteapi
description: LiteAPI (Nuitee) v3.0, one call per hotel.
base_url: https://api.liteapi.travel/v3.0

# The supplier's list of languages leaves English out, so it is asked for by sending none.
languages: {
  en: "", ar: ar, bg: bg, ca: ca, cs: cs, da: da, de: de, el: el, es: es, et: et, fi: fi, fr: fr, hr: hr,
  hu: hu, it: it, ja: ja, lt: lt, lv: lv, nb: nb, nl: nl, pl: pl, pt: pt, ro: ro, ru: ru, sk: sk, sl: sl,
  sv: sv, tr: tr, uk: uk, zh: zh}

auth:
  headers:
    X-API-Key: "{key}"

outcomes:
  - {when: error.code == 4290, is: throttled}

listing:
  # The supplier lists only by a filter, so go through every country.
  for_each:
    path: /data/countries
    values: data[*].code
  path: /data/hotels
  query:
    countryCode: "{value}"
    offset: "{offset}"
    limit: "{limit}"
    lastUpdatedAt: "{since}"
  paging: offset
  page_size: 1000
  ids: data[*].id
  total: total

null_if: [Not Available]

# There is no call for reviews: the totals already come with the hotel.
calls:
  - name: hotel
    path: /data/hotel
    query:
      hotelId: "{id}"
      language: "{language}"
    root: data
    id: id
    outcomes:
      - {status: 200, when: data.deletedAt, is: gone}
      - {status: 400, when: error.code == 4002, is: gone}
    tables:
      hotels:
        name: name
        type: hotelType
        chain: chain
        stars: {path: starRating, when: starRating != 0}
        phone: phone
        email: email
      hotel_locations:
        address: address
        city: city
        postal_code: zip
        country: country
        latitude: {path: location.latitude, when: &placed location.latitude != 0 || location.longitude != 0}
        longitude: {path: location.longitude, when: *placed}
      hotel_descriptions:
        - {language: {value: "{language}"}, kind: {value: overview}, body: {path: hotelDescription, html: safe}}
        - {language: {value: "{language}"}, kind: {value: important_information}, body: {path: hotelImportantInformation, html: safe}}
      hotel_policies:
        - kind: {value: check_in}
          body:
            join:
              - {path: checkinCheckoutTimes.checkin_start, prefix: "from "}
              - {path: checkinCheckoutTimes.checkin_end, prefix: "until "}
            with: " "
        - kind: {value: check_out}
          body: {path: checkinCheckoutTimes.checkout, prefix: "until "}
        - kind: {value: check_in_instructions}
          body: {path: checkinCheckoutTimes.special_instructions, html: safe}
        - each: policies[?description]
          kind: [policy_type, name]
          body: {path: description, html: safe}
      hotel_rooms:
        each: rooms
        room_id: id
        name: roomName
        description: {path: description, html: safe}
        max_occupancy: {path: maxOccupancy, null_if: 0}
        size_sqm:
          - {path: roomSizeSquare, when: "roomSizeSquare != 0 && roomSizeUnit =~ '(?i)f(ee|oo)?t'", multiply: 0.09290304}
          - {path: roomSizeSquare, when: roomSizeSquare != 0}
      hotel_images:
        - each: hotelImages
          sort: order
          url: [urlHd, url]
          caption: caption
          is_cover: {path: defaultImage, only_first: true}
        - where: "!hotelImages[?defaultImage]"
          url: main_photo
          is_cover: {value: true}
        - each: rooms[*].photos
          url: [hd_url, url]
          caption: [imageDescription, ^.roomName]
      hotel_amenities:
        each: facilities
        code: facilityId
        name: name
      hotel_ratings:
        count: reviewCount
        score: {path: rating, when: rating != 0}
        scale: {value: 10}
