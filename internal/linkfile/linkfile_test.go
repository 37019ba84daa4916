package linkfile

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func read(file string) (string, error) {
	links, err := Read(strings.NewReader(file), []string{"north", "south-sea", "west"})
	var rows []string
	for _, link := range links {
		rows = append(rows, fmt.Sprint(link.Hotels))
	}
	return strings.Join(rows, ""), err
}

func TestFilesAsPeopleSaveThemGiveTheSameLinks(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("north\tsouth-sea\r\n1\turn:a\r\n2\tb\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"pairs":                     "north:1,south-sea:urn:a\nnorth:2,south-sea:b",
		"pairs with a title":        "\uFEFF\"Our links\n\nhotel;other;note\r\nNorth:1; south-sea:urn:a;Adler, Bern\r\n;;\r\nnorth:2;SOUTH-SEA:b;https://example.com\r\n",
		"pairs under names":         "north,south-sea\nnorth:1,south-sea:urn:a\nnorth:2,south-sea:b\n",
		"columns":                   "north,south-sea\n1,urn:a\n2,b\n",
		"columns among others":      "North\n\nName;North ID;North name;\"south_sea\nhotel code\";West\nAdler;1;x;urn:a;\nAlone;7;x;;\n;;;;\nBär;2;x;b\n",
		"UTF-16 from a spreadsheet": utf16,
	} {
		const want = "[north:1 south-sea:urn:a][north:2 south-sea:b]"
		if got, err := read(file); got != want || err != nil {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestARowMayHaveMoreThanTwoHotels(t *testing.T) {
	const want = "[north:1 south-sea:a west:x][south-sea:b west:y]"
	if got, err := read("north,south-sea,west\n1,a,x\n,b,y\n"); got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                                     "HOTELSYNC_SUPPLIERS has north, south-sea, west",
		"north,east\n1,2\n":                    "nor two columns",
		"north,west\n1,\n":                     "no row has two hotels",
		"PK\x03\x04\x00":                       "no text file",
		"nort:1,wes:2\nnorth:2,west:3\n":       `line 1: "nort:1" names no supplier`,
		"north:1,2\nnorth:2,west:3\n":          "line 1: it needs two hotels",
		"north:1,west:2\n\nnorth:2\n":          "line 3: it needs two hotels",
		"north,west\n1,2\n3,1.23E+11\n":        "line 3: 1.23E+11 is a long id",
		"name,north,west\nAdler, Bern,1,2\n":   "line 2: it has more columns",
		"north,west\n1,2\nTotal,1\n":           "line 3: it looks like a row of totals",
		"north,west\n1,\xe9\n":                 "UTF-8",
		"north,west\n1,2\n\"3,4\n5,6\n7,8\n9,": "line 3",
	} {
		if got, err := read(file); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %s, %v; want %q", file, got, err, want)
		}
	}
}
