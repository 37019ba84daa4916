name: tbo
description: TBO Holidays Hotel API 2.1, 25 hotels to a call.
# There is no base_url: TBO names the live host at certification, and its test host is plain HTTP.

languages: {en: EN, ar: AR, es: ES, fr: FR, pt: PT, zh: ZH}

auth:
  basic: {user: "{key}", password: "{secret}"}

# Errors come with HTTP 200.
outcomes:
  - {when: Status.Code == 401 || Status.Code == 402, is: refused}
  - {when: Status.Code == 429, is: throttled}
  # TBO also says this when a search of its own has timed out.
  - {when: "Status.Code != 200 && Status.Description =~ '(?i)no hotels found'", is: empty}
  - {status: 2xx, when: Status.Code && Status.Code != 200, is: failed}
  # No reply says that a hotel is gone, so these mean a wrong URL.
  - {status: [404, 410], is: failed}

# The lists by city are not used, as one that times out looks like a city without hotels.
listing:
  path: /hotelcodelist
  ids: HotelCodes[*]
  absent: gone

# Rooms are not mapped: TBO's document does not name the member that holds them.
calls:
  - name: details
    method: POST
    path: /HotelDetails
    body: {Hotelcodes: "{ids:text}", Language: "{language}"}
    max_ids: 25
    root: HotelDetails[*]
    id: HotelCode
    tables:
      hotels:
        name: HotelName
        stars: {path: HotelRating, null_if: [0, All], lookup: {OneStar: 1, TwoStar: 2, ThreeStar: 3, FourStar: 4, FiveStar: 5}}
        phone: PhoneNumber
      hotel_locations:
        address: Address
        city: CityName
        postal_code: PinCode
        country: CountryCode
        # Map is latitude|longitude. With no digit but 0, it is no position.
        latitude: {path: Map, when: &placed "Map =~ '[1-9]' && Map =~ '[|]'", replace: {pattern: '\s*\|.*', with: ""}}
        longitude: {path: Map, when: *placed, replace: {pattern: '.*\|\s*', with: ""}}
      hotel_descriptions:
        language: {value: "{language}", lookup: {EN: en, AR: ar, ES: es, FR: fr, PT: pt, ZH: zh}}
        kind: {value: overview}
        body: {path: Description, html: safe}
      hotel_policies:
        - {kind: {value: check_in}, body: {path: CheckInTime, prefix: "from ", translate: false}}
        - {kind: {value: check_out}, body: {path: CheckOutTime, prefix: "until ", translate: false}}
      hotel_images:
        each: Images
        # A doubled slash after the host makes the link fail.
        url: {path: "@", replace: {pattern: '^(https?://[^/]+)//+', with: "${1}/"}}
        is_cover: {value: true, only_first: true}
      # Facilities are free text without codes, so they have no translations. Some are denials.
      hotel_amenities:
        each: HotelFacilities
        where: "!(@ =~ '(?i) [–-] no$')"
        code: "@"
        name: {path: "@", translate: false}
