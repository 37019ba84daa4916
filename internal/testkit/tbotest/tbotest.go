// Package tbotest answers as TBO's Hotel API is described to.
package tbotest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Catalogue is what the server has, and how it misbehaves.
type Catalogue struct {
	// Towns has the hotels' codes by city code. A city code begins with its country's two letters.
	Towns map[string][]int
	// HasText says whether a hotel has details in a language other than EN. Nil means that all do.
	HasText func(code int, language string) bool
	// TimesOut has the city codes and languages for which the answer is "No Hotels Found". The key "" is the list of all codes.
	TimesOut map[string]bool
	// Status, unless 0, is the code in the body of every reply.
	Status int
}

// Server is safe for concurrent use.
type Server struct {
	user, password string
	mu             sync.Mutex
	catalogue      Catalogue
	calls          int
}

// New returns a server that takes these credentials.
func New(user, password string, c Catalogue) *Server {
	return &Server{user: user, password: password, catalogue: c}
}

// Codes returns the numbers from first to last.
func Codes(first, last int) (codes []int) {
	for code := first; code <= last; code++ {
		codes = append(codes, code)
	}
	return codes
}

// Change edits the catalogue.
func (s *Server) Change(change func(*Catalogue)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.catalogue)
}

// TakeCalls returns the number of requests since it was last called.
func (s *Server) TakeCalls() (calls int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls, s.calls = s.calls, 0
	return calls
}

type question struct{ CountryCode, CityCode, Hotelcodes, Language string }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls++
	var q question
	user, password, _ := r.BasicAuth()
	switch {
	case user != s.user || password != s.password:
		fmt.Fprint(w, failure(http.StatusUnauthorized, "Access Credentials is incorrect"))
	case s.catalogue.Status != 0:
		fmt.Fprint(w, failure(s.catalogue.Status, "Error"))
	case r.Method == http.MethodPost && json.NewDecoder(r.Body).Decode(&q) != nil:
		fmt.Fprint(w, failure(http.StatusBadRequest, "Invalid Request"))
	default:
		s.catalogue.answer(w, r, q)
	}
}

func failure(code int, description string) string {
	return fmt.Sprintf(`{"Status":{"Code":%d,"Description":%q}}`, code, description)
}

func (c Catalogue) answer(w http.ResponseWriter, r *http.Request, q question) {
	form := `{"Status":{"Code":200,"Description":"Success"},%q:[%s]}`
	var member string
	var items []string
	switch r.Method + " " + r.URL.Path {
	case "GET /hotelcodelist":
		form, member = `{%q:[%s]}`, "HotelCodes"
		for _, code := range c.all() {
			items = append(items, strconv.Itoa(code))
		}
	case "GET /CountryList":
		member = "CountryList"
		for town := range c.Towns {
			items = append(items, fmt.Sprintf(`{"Code":%q}`, town[:2]))
		}
	case "POST /CityList":
		member = "CityList"
		for town := range c.Towns {
			if town[:2] == q.CountryCode {
				items = append(items, fmt.Sprintf(`{"Code":%q}`, town))
			}
		}
	case "POST /TBOHotelCodeList":
		member = "Hotels"
		for _, code := range c.Towns[q.CityCode] {
			items = append(items, fmt.Sprintf(`{"HotelCode":"%d"}`, code))
		}
	case "POST /HotelDetails":
		member, items = "HotelDetails", c.details(q)
	default:
		http.NotFound(w, r)
		return
	}
	if items == nil || c.TimesOut[q.CountryCode+q.CityCode+q.Language] {
		fmt.Fprint(w, failure(http.StatusInternalServerError, "No Hotels Found"))
		return
	}
	fmt.Fprintf(w, form, member, strings.Join(items, ","))
}

func (c Catalogue) all() (codes []int) {
	for _, inTown := range c.Towns {
		codes = append(codes, inTown...)
	}
	slices.Sort(codes)
	return codes
}

func (c Catalogue) details(q question) (hotels []string) {
	asked := strings.Split(q.Hotelcodes, ",")
	for _, code := range c.all() {
		if slices.Contains(asked, strconv.Itoa(code)) && (q.Language == "EN" || c.HasText == nil || c.HasText(code, q.Language)) {
			hotels = append(hotels, fmt.Sprintf(details, code, q.Language))
		}
	}
	return hotels
}

const details = `{"HotelCode":"%[1]d","HotelName":"Nile Inn %[1]d %[2]s","HotelRating":4,"PhoneNumber":"+20 97 100","FaxNumber":"+20 97 200",
	"Description":"<p onclick=\"x()\">By the river (%[2]s).</p><script>y()</script>",
	"HotelFacilities":["Library %[2]s","Wheelchair accessible – no"],"Attractions":{"1) ":"<p>Museum - 0.4 km</p>"},
	"Images":["https://img.example.com//imageresource.aspx?img=a+b//%[1]d=","https://img.example.com/imageresource.aspx?img=c%[1]d"],
	"Address":"%[1]d Corniche, Aswan 81511, Egypt","PinCode":"81511","CityId":"109642","CityName":"Aswan","CountryCode":"EG","CountryName":"Egypt",
	"Map":"24.08166|32.88985","CheckInTime":"3:00 PM","CheckOutTime":"12:00 PM"}`
