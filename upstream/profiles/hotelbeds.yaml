name: hotelbeds
description: Hotelbeds (HBX) APItude Content API 1.0, whole hotels in pages of 1,000.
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

model:
  tables:
    hotels:
      columns: {giata_id: bigint}
    hotel_amenities:
      columns: {paid: boolean}

# The supplier warns that a key which loads hotels by id can be blocked.
route: bulk

listing:
  path: /hotels
  query:
    fields: code
    language: ENG
    includeHotels: webOnly
    from: "{from}"
    to: "{to}"
    lastUpdateTime: "{since}"
  since_format: date
  # The supplier gives what changed after that day.
  since_margin: 24h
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
    outcomes:
      # An unknown code gets a reply with no hotel and no error. A 410 can mean a repeated request.
      - status: 200
        when: (exists(auditData) || empty($)) && error == null && hotel == null && (hotels == null || empty(hotels))
        is: gone
      - {status: [404, 410], is: failed}
    tables:
      hotels:
        name: name.content
        type: [accommodationType.typeMultiDescription.content, accommodationType.typeDescription]
        chain: chain.description.content
        stars: {path: category.code, lookup: stars}
        phone: &phone
          - phones[?phoneType == 'PHONEHOTEL'].phoneNumber
          - phones[?phoneType == 'PHONEBOOKING'].phoneNumber
        email: email
        giata_id: &giata {path: giataCode, null_if: 0}
      hotel_locations:
        address: address.content
        city: city.content
        # The state XX is "not assigned".
        region: {path: state.name, when: state.code != 'XX'}
        postal_code: postalCode
        country: {path: [country.isoCode, country.code, countryCode], lookup: {UK: GB}}
        latitude: &latitude {path: coordinates.latitude, when: &placed coordinates.latitude != 0 || coordinates.longitude != 0}
        longitude: &longitude {path: coordinates.longitude, when: *placed}
      hotel_descriptions: &descriptions
        language: {value: "{language}", lookup: iso_languages}
        kind: {value: overview}
        body: {path: description.content, html: safe}
      hotel_policies:
        # The time 00:00:00 means "not set", and so does an end that equals the start.
        - &check_in
          each: facilities[?facilityGroupCode == 70 && facilityCode == 260]
          where: &timed timeFrom && timeFrom != '00:00:00' || timeTo && timeTo != '00:00:00'
          kind: {value: check_in}
          body:
            join:
              - {path: timeFrom, null_if: &unset "00:00:00", replace: &seconds {pattern: '^(\d\d:\d\d):00$', with: $1}, prefix: "from "}
              - {path: timeTo, when: "!timeFrom || timeTo != @.timeFrom", null_if: *unset, replace: *seconds, prefix: "until "}
            with: " "
        - &check_out
          each: facilities[?facilityGroupCode == 70 && facilityCode == 390]
          where: *timed
          kind: {value: check_out}
          body: {path: [{path: timeTo, null_if: *unset}, timeFrom], replace: *seconds, prefix: "until "}
        - &minimum_age
          kind: {value: minimum_age}
          body: facilities[?facilityGroupCode == 85 && facilityCode == 564 && number != 0 && indYesOrNo != false && indLogic != false].number
        # What the hotel demands of its guests comes among the facilities.
        - each: &demands >-
            facilities[?facilityGroupCode == 85 && facilityCode =~ '^(551|557|558|561|565)$' && indYesOrNo != false && indLogic != false]
          kind: &demand
            path: facilityCode
            lookup: {551: late_arrival, 557: identity_card, 558: marriage_certificate, 561: deposit, 565: deposit_by_card}
          body:
            join: [description.content, &amount {join: [amount, currency], with: " ", when: amount > 0}]
            with: ": "
      hotel_rooms:
        each: rooms
        room_id: roomCode
        name:
          - &own_name $.wildcards[?roomType == ^.roomCode].hotelRoomDescription.content
          - description
        description: description
        max_occupancy: &occupancy {path: maxPax, null_if: 0}
        size_sqm: &size roomFacilities[?facilityGroupCode == 60 && facilityCode == 295 && number != 0 && indYesOrNo != false && indLogic != false].number
      hotel_images:
        each: images
        sort: &visual_order [visualOrder, order, path]
        url: &url {path: path, prefix: "https://photos.hotelbeds.com/giata/bigger/"}
        caption: type.description.content
        # Order 0, or else the first general view, or else the first image.
        is_cover:
          test: visualOrder == 0 || type.code == 'GEN' || !$.images[?type.code == 'GEN']
          only_first: true
      hotel_amenities:
        each: facilities
        # Groups 10, 20 and 40 hold facts: years, counts, the kind of house, distances.
        # So do a room's size and its number of bedrooms, in group 60. The others that are left out are policies.
        where: &offered >-
          indYesOrNo != false && indLogic != false
          && facilityGroupCode != 10 && facilityGroupCode != 20 && facilityGroupCode != 40
          && !(facilityGroupCode == 60 && (facilityCode == 295 || facilityCode == 298))
          && !(facilityGroupCode == 70 && (facilityCode == 260 || facilityCode == 390))
          && !(facilityGroupCode == 85 && facilityCode =~ '^(551|557|558|561|564|565)$')
        # A facility's code is unique only within its group.
        code: &facility {join: [facilityGroupCode, facilityCode], with: "-"}
        name: description.content
        paid: indFee

# A page's hotels have codes where the details call has names.
bulk:
  path: /hotels
  query:
    fields: all
    language: "{language}"
    includeHotels: webOnly
    from: "{from}"
    to: "{to}"
  paging: range
  page_size: 1000
  total: total
  root: hotels[*]
  id: code
  tables:
    hotels:
      name: name.content
      type: {path: accommodationTypeCode, lookup: accommodations}
      chain: {path: chainCode, lookup: chains}
      stars: {path: categoryCode, lookup: stars}
      phone: *phone
      email: email
      giata_id: *giata
    hotel_locations:
      address: address.content
      city: city.content
      region: {join: [countryCode, stateCode], with: "-", when: stateCode && stateCode != 'XX', lookup: states}
      postal_code: postalCode
      country: {path: [{path: countryCode, lookup: countries}, countryCode], lookup: {UK: GB}}
      latitude: *latitude
      longitude: *longitude
    hotel_descriptions: *descriptions
    hotel_policies:
      - *check_in
      - *check_out
      - *minimum_age
      - each: *demands
        kind: *demand
        body:
          join: [&facility_name {path: *facility, lookup: facilities}, *amount]
          with: ": "
    hotel_rooms:
      each: rooms
      room_id: roomCode
      name: [*own_name, {path: roomCode, lookup: rooms}]
      description: {path: roomCode, lookup: rooms}
      max_occupancy: *occupancy
      size_sqm: *size
    hotel_images:
      each: images
      sort: *visual_order
      url: *url
      caption: {path: imageTypeCode, lookup: image_types}
      is_cover:
        test: visualOrder == 0 || imageTypeCode == 'GEN' || !$.images[?imageTypeCode == 'GEN']
        only_first: true
    hotel_amenities:
      each: facilities
      where: *offered
      code: *facility
      name: *facility_name
      paid: indFee

dictionaries:
  accommodations:
    path: /types/accommodations
    query: &range {fields: all, language: "{language}", from: "{from}", to: "{to}"}
    paging: range
    page_size: 1000
    total: total
    each: accommodations
    key: code
    value: [typeMultiDescription.content, typeDescription]
  chains:
    path: /types/chains
    query: *range
    paging: range
    page_size: 1000
    total: total
    each: chains
    key: code
    value: description.content
  countries:
    path: /locations/countries
    query: *range
    paging: range
    page_size: 1000
    total: total
    each: countries
    key: code
    value: isoCode
  states:
    path: /locations/countries
    query: *range
    paging: range
    page_size: 1000
    total: total
    each: countries[*].states
    key: {join: [^.code, code], with: "-"}
    value: name
  rooms:
    path: /types/rooms
    query: *range
    paging: range
    page_size: 1000
    total: total
    each: rooms
    key: code
    value: description
  image_types:
    path: /types/imagetypes
    query: *range
    paging: range
    page_size: 1000
    total: total
    each: imageTypes
    key: code
    value: description.content
  facilities:
    path: /types/facilities
    query: *range
    paging: range
    page_size: 1000
    total: total
    each: facilities
    key: {join: [facilityGroupCode, code], with: "-"}
    value: description.content

lookups:
  iso_languages: {ENG: en, ARA: ar, ALE: de, CAS: es, FRA: fr, ITA: it, HOL: nl, POR: pt, RUS: ru, CHI: zh}
  # Categories that count keys, or have no grade, give no stars.
  stars: {
    1EST: 1, 2EST: 2, 3EST: 3, 4EST: 4, 5EST: 5, "2": 2, "3": 3, 4LUX: 4, 5LUX: 5,
    H1_5: 1.5, H2_5: 2.5, H3_5: 3.5, H4_5: 4.5, H5_5: 5.5,
    H2S: 2, H3S: 3, SUP: 4,
    APTH: 1, APTH2: 2, APTH3: 3, APTH4: 4, APTH5: 5,
    BB3: 3, BB4: 4, BB5: 5,
    HR2: 2, HR3: 3, HR4: 4, HR5: 5,
    HS: 1, HS2: 2, HS3: 3, HS4: 4, HS5: 5, HSR1: 1, HSR2: 2,
    "*": null}
