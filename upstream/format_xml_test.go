package upstream

import (
	"io"
	"net/http"
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"
)

const (
	xmlTables = `{hotels: {name: name, type: name.lang, phone: "phone[?kind == 'desk']", email: {path: note, when: "name == 'Hôtel & Spa'"}},
    hotel_rooms: {each: rooms.room, room_id: id, name: "@"}, hotel_amenities: {each: amenity, code: "@"}}`
	xmlHead  = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<!-- export -->"
	xmlHotel = "<hotel id=\"h1\" xmlns:o=\"urn:o\">\n <o:name lang=\"fr\"> H\xf4tel &amp; Spa </o:name><phone kind=\"fax\">2</phone><amenity>spa</amenity>" +
		`<phone kind="desk"><![CDATA[1]]></phone><note>a <b>b</b> c</note><rooms><room id="r1">Double</room></rooms></hotel>`
)

func wantXMLHotel(t *testing.T, result Result) {
	t.Helper()
	wantRows(t, result, nine.Hotels, "Hôtel & Spa|fr|-|-|1|a b c")
	wantRows(t, result, nine.Rooms, "r1|Double|-|-|-")
	wantRows(t, result, nine.Amenities, "spa|-")
}

func TestAnXMLFileIsReadWithOrWithoutRoot(t *testing.T) {
	t.Parallel()
	nested := "<export><made>today</made><hotels>" + xmlHotel + "</hotels></export>"
	for root, content := range map[string]string{"null": "<hotels>" + xmlHotel + "</hotels>", "'export.hotels.hotel[*]'": nested, "hotels.hotel": nested} {
		profile := must(loadText(t, bulkHead+"bulk: {path: /x, format: xml, id: id, root: "+root+", tables: "+xmlTables+"}"))
		wantXMLHotel(t, onlyHotel(t, firstPass(t, connect(t, profile, answering("application/xml", xmlHead+content)))))
	}
}

func TestListingsCallsAndPagesMayBeXML(t *testing.T) {
	t.Parallel()
	const pages = `path: /list, query: {p: "{page}"}, paging: page`
	profile := must(loadText(t, bulkHead+`replies: xml
outcomes: {when: "fault.code == 404", is: gone}
listing: {`+pages+`, ids: "reply.hotels.hotel[*].id"}
calls: [{name: hotel, path: "/hotels/{id}", id: id, tables: &tables `+xmlTables+`}]
bulk: {`+pages+`, root: "hotels.hotel[*]", id: id, tables: *tables}`))
	replies := map[string]string{
		"/list?p=1": "<reply><hotels>" + xmlHotel + "</hotels></reply>", "/list?p=2": `<reply><hotels count="0"/></reply>`,
		"/hotels/h1": xmlHotel, "/hotels/h2": `<fault code="404"/>`, "/hotels/h3": `<hotel id="h3"><name>`,
	}
	c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/xml; charset=iso-8859-1")
		_, _ = io.WriteString(w, xmlHead+replies[r.RequestURI])
	}), knowing("h1"))
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "h1")
	wantXMLHotel(t, fetchOne(t, c, "h1"))
	wantXMLHotel(t, onlyHotel(t, firstPass(t, c)))
	wantXMLHotel(t, mapOne(profile, "h1", xmlHead+xmlHotel))
	wantEqual(t, "gone", fetchOne(t, c, "h2").Gone, true)
	wantEqual(t, "cause", fetchOne(t, c, "h3").Failure.Cause, "hotel call: the reply is not whole, valid XML")

	saved := local(t, "page.xml", []byte(xmlHead+replies["/list?p=1"]))
	all, _, err := readAll(t, c, saved)
	wantEqual(t, "error", err, nil)
	wantXMLHotel(t, all.Results[0])

	busy := connect(t, profile, answering("text/xml", "<reply><error>busy</error></reply>"), patience(time.Millisecond))
	_, err = listAll(t.Context(), busy, time.Time{})
	wantError(t, err, "holds no list")
}
