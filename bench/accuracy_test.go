package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAccuracyCounts(t *testing.T) {
	const header = "id,name,address,city,postal_code,country,latitude,longitude\n"
	folder := t.TempDir()
	for name, text := range map[string]string{
		"osm": header + "1,Hotel Quillon,4 Tarn Road,Orby,,,,\n2,Hotel Brambling,9 Weir Lane,Orby,,,,\n" +
			"3,Hotel Pellam,7 Osier Way,Orby,,,,\n4,Hotel Dunlin,2 Fen Street,Orby,,,,\n",
		"fsq":  header + "2,Quillon,4 Tarn Rd,Orby,,,,\n5,The Wexcombe,9 Weir Lane,Orby,,,,\n",
		"yelp": header + "6,Pellam,7 Osier Way,Orby,,,,\n7,Hotel Saltings,,Marlby,,,,\n",
		// Linked, though the first list has a 2 as well; asked about; wrongly linked; missed.
		"labels": "id,other_id,same\n1,2,1\n2,5,1\n3,6,0\n4,7,1\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, "geoer-"+name+".csv"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := scoreGeoER(t.Context(), folder)
	want := accuracyCounts{truePairs: 3, linked: 1, asked: 1, wrong: 1, hotels: 8, candidates: 1}
	if err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
