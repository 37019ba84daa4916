package idfile_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"hotelsync/internal/idfile"
)

func TestSameIDsHoweverTheFileIsSaved(t *testing.T) {
	for name, content := range map[string]string{
		"one on each line":         "H1\nh2",
		"blank lines and spaces":   "\n H1 \n\n \t\nh2\u00a0\n\n",
		"BOM and CRLF":             "\uFEFFH1\r\nh2\r\n",
		"CR alone":                 "H1\rh2\r",
		"UTF-16":                   "\xff\xfeH\x001\x00\r\x00\n\x00h\x002\x00",
		"one headed column":        "\uFEFFID\nH1\nh2\n",
		"quotes":                   "\"name\",\"id\"\n\"Ritz, \"\"The\"\"\nParis\",\"H1\"\nSavoy,h2\n",
		"semicolons":               "sep=;\nPrice, net;Hotel ID\n1,5;H1\n2,5;h2\n",
		"tabs and an empty cell":   "name\tHotel-Code\n\tH1\nSavoy\th2\n",
		"bars":                     "name | propertyId\nRitz | H1\nSavoy | h2\n",
		"title and empty rows":     "Hotels to sync,,\n,,\nname,id,\nRitz,H1,\n,,\nSavoy,h2,\n",
		"notes above the header":   "Exported,today\nname,hotel_id\nRitz,H1\nSavoy,h2\n",
		"hotel_id before id":       "id,hotel_id\n1,H1\n2,h2\n",
		"other column not UTF-8":   "id,name\nH1,H\xf4tel\nh2,Caf\xe9\x00\n",
		"pasted with its fence":    "```text\nH1\nh2\n```\n",
		"empty columns, no header": "H1,,\nh2,,\n",
	} {
		if got, err := idfile.Read(strings.NewReader(content)); err != nil || !slices.Equal(got, []string{"H1", "h2"}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestIDsStayExact(t *testing.T) {
	got, err := idfile.Read(strings.NewReader("007\n9007199254740993\n12E4\na/b?c 北京\n\"a,b\"\n#1\n"))
	if want := []string{"007", "9007199254740993", "12E4", "a/b?c 北京", "a,b", "#1"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestUnclearFileIsRefusedWithItsLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "it holds no ids",
		"id,name\r\n\r\n":                     "it holds no ids",
		"H1,H2,H3\n":                          "line 1: there are several columns and none is headed id",
		"code,country\nH1,FR\nH2,ID\nH3,DE\n": "line 1: there are several columns and none is headed id",
		"Title\nname,id\nRitz, Paris,H1\n":    "line 3: it has more columns than the header",
		"name,id\r\nRitz,H1\r\nTotal,\r\n":    "line 3: its id is empty",
		"id\n1\n9,0072E+15\n":                 "line 3: it has more columns",
		"id\n1\n9.0072E+15\n":                 "line 3: 9.0072E+15 is a long id that a spreadsheet has rounded",
		"id\nH1\n\"H2\nH3\n":                  "line 3: extraneous or missing \"",
		"1001.0\n":                            "line 1: 1001.0 is an id that was saved as a decimal number",
		"H1\ncaf\xe9\n":                       "line 2: the id holds a NUL or is not UTF-8; save the file as CSV in UTF-8",
		strings.Repeat("x", 513):              "line 1: the id is longer than 512 bytes",
		"PK\x03\x04\x14\x00\"a,b":             "it is no text file; save it as CSV",
	} {
		if got, err := idfile.Read(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %q, %v; want %q", content, got, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("H1\n", len(p)/3+1)), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	if _, err := idfile.Read(endless{}); err == nil || !strings.Contains(err.Error(), "larger than 128 MB") {
		t.Errorf("got %v", err)
	}
}

func TestFileThatBreaksOffGivesNoIDs(t *testing.T) {
	broken := errors.New("broken")
	if got, err := idfile.Read(io.MultiReader(strings.NewReader("H1\nH2\n"), iotest.ErrReader(broken))); got != nil || !errors.Is(err, broken) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRowOfTotalsIsRefused(t *testing.T) {
	for _, content := range []string{
		"id,rooms\nH1,5\nTotal,5\n", "id,rooms\nH1,5\nGrand Total,5\n", "id;rooms\nH1;5\nGesamtergebnis;5\n",
		"id,rooms\nH1,5\nFrance Total,5\nH2,1\n", "id,rooms\nH1,5\nSub-total,5\n", "id,rooms\nH1,5\nSum,5\n",
		"H1\nH2\nTOTAL:\n", "H1\nH2\nTotal: 2 hotels\n", "H1\nH2\n合计\n",
		"name,id\nRitz,7\nTotal,1\n", "note,name,id\n,Ritz,7\n,Grand total:,1\n",
	} {
		if got, err := idfile.Read(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), "line 3: it looks like a row of totals") {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
}

func TestHotelsThatOnlyResembleTotalsAreKept(t *testing.T) {
	got, err := idfile.Read(strings.NewReader("name,id,chain\nTotal Apartments,total-inn,\nRitz,TOTAL1,Total\nSavoy,SUM,\n"))
	if want := []string{"total-inn", "TOTAL1", "SUM"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
