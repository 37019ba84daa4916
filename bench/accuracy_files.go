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

// listedHotel is a hotel of a labelled list. Its id is unique among all lists.
type listedHotel struct {
	id string
	match.Hotel
}

type label struct {
	id, otherID string
	same        bool
}

// readLabelled reads SET-LIST.csv for each list, as one supplier each, and SET-labels.csv.
func readLabelled(folder, set string, lists ...string) (hotels []listedHotel, labels []label, err error) {
	for supplier, list := range lists {
		rows, err := readRows(filepath.Join(folder, set+"-"+list+".csv"), "id,name,address,city,postal_code,country,latitude,longitude")
		if err != nil {
			return nil, nil, err
		}
		for _, row := range rows {
			latitude, latitudeErr := strconv.ParseFloat(row[6], 64)
			longitude, longitudeErr := strconv.ParseFloat(row[7], 64)
			hotels = append(hotels, listedHotel{row[0], match.Hotel{
				Supplier: supplier, Name: row[1], Address: row[2], City: row[3], PostalCode: row[4], Country: row[5],
				Latitude: latitude, Longitude: longitude, HasPosition: latitudeErr == nil && longitudeErr == nil,
			}})
		}
	}
	rows, err := readRows(filepath.Join(folder, set+"-labels.csv"), "id,other_id,same")
	for _, row := range rows {
		labels = append(labels, label{row[0], row[1], row[2] == "1"})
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
