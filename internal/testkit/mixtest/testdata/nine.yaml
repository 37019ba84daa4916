{{define "model"}}
model:
  roles: {giata_id: hotels.name}
  tables:
    hotels:
      write: {{.Write "hotels"}}
      {{if .FaxMapped}}columns: {fax: text}{{end}}
    hotel_rooms:
      write: {{.Write "hotel_rooms"}}
      {{if .FloorMapped}}columns: {floor: integer}{{end}}
    hotel_images:
      write: {{.Write "hotel_images"}}
    hotel_policies:
      write: {{.Write "hotel_policies"}}
{{end}}

{{define "tables"}}
      hotels: {name: name{{if .FaxMapped}}, fax: fax{{end}}}
      hotel_locations: {city: city}
      hotel_descriptions: {each: lists.descriptions, kind: key, body: text}
      hotel_policies: {each: lists.policies, kind: key, body: text}
      hotel_rooms: {each: lists.rooms, room_id: key, name: text{{if .FloorMapped}}, floor: floor{{end}}}
      hotel_images: {each: lists.photos, url: key, caption: text, is_cover: flag}
      hotel_amenities: {each: lists.amenities, code: key, name: text}
      hotel_ratings: {count: reviews}
{{end}}
