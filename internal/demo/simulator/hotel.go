package simulator

// Hotel is all that the supplier says of one hotel. Empty text and nil numbers are sent as null.
type Hotel struct {
	ID, Name, Type, Chain string
	Stars                 *float64
	Phone, Email          string
	Address               Address
	Descriptions          []Description
	Policies              []Policy
	Amenities             []Amenity

	// The second call's part.
	Rooms   []Room
	Images  []Image
	Reviews []Review
}

// Address is where a hotel stands.
type Address struct {
	Line, City, Region, PostalCode, Country string
	Latitude, Longitude                     *float64
}

// Description is a text about a hotel in one language.
type Description struct{ Language, Kind, Text string }

// Policy is one of a hotel's rules.
type Policy struct{ Kind, Text string }

// Amenity is something that a hotel offers. Its code is unique within the hotel.
type Amenity struct{ Code, Name string }

// Room is a type of room. Its id is unique within the hotel.
type Room struct {
	ID, Name, Description string
	MaxOccupancy          *int
	SizeSqm               *float64
}

// Image is a photograph. A hotel has one cover or none.
type Image struct {
	URL, Caption string
	IsCover      bool
}

// Review is the mean score, out of Scale, of Count reviews from one source.
type Review struct {
	Source       string
	Score, Scale float64
	Count        int
}
