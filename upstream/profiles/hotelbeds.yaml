name: hotelbeds
description: Hotelbeds (HBX) APItude Content API 1.0, 50 hotels per call.
base_url: https://api.hotelbeds.com/hotel-content-api/1.0

# The codes are not ISO. The supplier's /types/languages lists all 38.
languages: {en: ENG, ar: ARA, de: ALE, es: CAS, fr: FRA, it: ITA, nl: HOL, pt: POR, ru: RUS, zh: CHI}

auth:
  signature: {hash: sha256, of: "{key}{secret}{time}"}
  headers:
    Api-key: "{key}"
    X-Signature: "{signature}"

# A 403 is a refused key, unless it speaks of the quota.
outcomes:
  - {status: 403, text: "(?i)over (qps|rate)|quota|rate limit|too many requests", is: throttled}
  - {status: 403, header: {X-Mashery-Error-Code: "(?i)over_(qps|rate)"}, is: throttled}

listing:
  path: /hotels
  query:
    fields: code
    language: ENG
    from: "{from}"
    to: "{to}"
    lastUpdateTime: "{since}"
  since_format: date
  paging: range
  page_size: 1000
  ids: hotels[*].code
  total: total

calls:
  - name: details
    path: /hotels/{ids}/details
    query:
      language: "{language}"
    max_ids: 50
    # One code gives hotel, and several give hotels.
    root: [hotel, "hotels[*]"]
    id: code
    tables:
      hotels:
        name: name.content
        type: [accommodationType.typeMultiDescription.content, accommodationType.typeDescription]
        chain: chain.description.content
        stars: {path: category.code, lookup: stars}
        phone:
          - phones[?phoneType == 'PHONEHOTEL'].phoneNumber
          - phones[?phoneType == 'PHONEBOOKING'].phoneNumber
        email: email
      hotel_locations:
        address: address.content
        city: city.content
        region: state.name
        postal_code: postalCode
        country: {path: [country.isoCode, country.code, countryCode], lookup: {UK: GB}}
        latitude: coordinates.latitude
        longitude: coordinates.longitude
      hotel_descriptions:
        language: {value: "{language}", lookup: iso_languages}
        kind: {value: overview}
        body: description.content
      hotel_policies:
        - each: facilities[?facilityGroupCode == 70 && facilityCode == 260]
          kind: {value: check_in}
          body:
            join:
              - {path: timeFrom, replace: &seconds {pattern: '^(\d\d:\d\d):00$', with: $1}, prefix: "from "}
              - {path: timeTo, replace: *seconds, prefix: "until "}
            with: " "
        - each: facilities[?facilityGroupCode == 70 && facilityCode == 390]
          kind: {value: check_out}
          body: {path: [timeTo, timeFrom], replace: *seconds, prefix: "until "}
        - kind: {value: minimum_age}
          body: facilities[?facilityGroupCode == 85 && facilityCode == 564].number
      hotel_rooms:
        each: rooms
        room_id: roomCode
        name:
          - $.wildcards[?roomType == ^.roomCode].hotelRoomDescription.content
          - description
        description: description
        max_occupancy: maxPax
        size_sqm: roomFacilities[?facilityGroupCode == 60 && facilityCode == 295].number
      hotel_images:
        each: images
        url: {path: path, prefix: "https://photos.hotelbeds.com/giata/bigger/"}
        caption: type.description.content
        is_cover: {test: "visualOrder == 0 || type.code == 'GEN' && !$.images[?visualOrder == 0]"}
      hotel_amenities:
        each: facilities
        # Groups 10, 20 and 40 hold facts: years, counts, the kind of house, distances.
        where: >-
          indYesOrNo != false && indLogic != false
          && facilityGroupCode != 10 && facilityGroupCode != 20 && facilityGroupCode != 40
          && !(facilityGroupCode == 70 && (facilityCode == 260 || facilityCode == 390))
          && !(facilityGroupCode == 85 && facilityCode == 564)
        # A facility's code is unique only within its group.
        code: {join: [facilityGroupCode, facilityCode], with: "-"}
        name: description.content

lookups:
  iso_languages: {ENG: en, ARA: ar, ALE: de, CAS: es, FRA: fr, ITA: it, HOL: nl, POR: pt, RUS: ru, CHI: zh}
  # Categories that count keys, or have no grade, give no stars.
  stars:
    1EST: 1
    2EST: 2
    3EST: 3
    4EST: 4
    5EST: 5
    4LUX: 4
    5LUX: 5
    H1_5: 1.5
    H2_5: 2.5
    H3_5: 3.5
    H4_5: 4.5
    H5_5: 5.5
    "*": null
