package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hotelsync/internal/catalogue/match"
)

// listedHotel is a hotel of a labelled list. Its id starts with the list's name.
type listedHotel struct {
	id string
	match.Hotel
}

type label struct {
	id, otherID string
	same        bool
}

// readLabelled reads SET-LIST.csv for each list, as one supplier each, and SET-labels.csv. Two lists may use
// one id for different hotels: a label's id is then the earlier list's, and its other_id the later's.
func readLabelled(folder, set string, lists ...string) (hotels []listedHotel, labels []label, err error) {
	named := make(map[string][]string)
	for supplier, list := range lists {
		rows, err := readRows(filepath.Join(folder, set+"-"+list+".csv"), "id,name,address,city,postal_code,country,latitude,longitude")
		if err != nil {
			return nil, nil, err
		}
		for _, row := range rows {
			latitude, latitudeErr := strconv.ParseFloat(row[6], 64)
			longitude, longitudeErr := strconv.ParseFloat(row[7], 64)
			id := list + ":" + row[0]
			named[row[0]] = append(named[row[0]], id)
			hotels = append(hotels, listedHotel{id, match.Hotel{
				Supplier: supplier, Name: row[1], Address: row[2], City: row[3], PostalCode: row[4], Country: row[5],
				Latitude: latitude, Longitude: longitude, HasPosition: latitudeErr == nil && longitudeErr == nil,
			}})
		}
	}
	rows, err := readRows(filepath.Join(folder, set+"-labels.csv"), "id,other_id,same")
	for _, row := range rows {
		one, other := named[row[0]], named[row[1]]
		if len(one) == 0 || len(other) == 0 {
			return nil, nil, fmt.Errorf("%s-labels.csv: %q or %q is in no list", set, row[0], row[1])
		}
		labels = append(labels, label{one[0], other[len(other)-1], row[2] == "1"})
	}
	return hotels, labels, err
}

func readRows(path, header string) ([][]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(rows) < 2 || !slices.Equal(rows[0], strings.Split(header, ",")) {
		return nil, fmt.Errorf("%s must have the header %s, and rows below it", path, header)
	}
	return rows[1:], nil
}
