package mixtest

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
)

var formats = []string{"json", "csv", "xml"}

// writeFile ignores errors, as writeLines does.
func writeFile(w io.Writer, format string, hotels []hotel) {
	switch format {
	case "csv":
		writeCSV(w, hotels)
	case "xml":
		writeXML(w, hotels)
	default:
		writeLines(w, hotels...)
	}
}

// writeCSV goes list by list, so that a hotel's rows are far apart.
func writeCSV(w io.Writer, hotels []hotel) {
	rows := [][]string{{"id", "list", "key", "text", "flag", "floor", "name", "city", "fax", "open", "reviews"}}
	for _, h := range hotels {
		rows = append(rows, []string{h.ID, "", "", "", "", "", h.Name, h.City, h.Fax, strconv.FormatBool(h.Open), strconv.Itoa(h.Reviews)})
	}
	for _, name := range listNames {
		for _, h := range hotels {
			for _, it := range h.Lists[name] {
				rows = append(rows, []string{h.ID, name, it.Key, it.Text, strconv.FormatBool(it.Flag), strconv.Itoa(it.Floor), "", "", "", "", ""})
			}
		}
	}
	_ = csv.NewWriter(w).WriteAll(rows)
}

// writeXML escapes nothing, as the catalogue has only plain words.
func writeXML(w io.Writer, hotels []hotel) {
	text := []byte("<hotels>")
	for _, h := range hotels {
		text = fmt.Appendf(text, `<hotel id=%q open="%t" reviews="%d"><name>%s</name><city>%s</city><fax>%s</fax><lists>`, h.ID, h.Open, h.Reviews, h.Name, h.City, h.Fax)
		for _, name := range listNames {
			for _, it := range h.Lists[name] {
				text = fmt.Appendf(text, `<%s key=%q flag="%t" floor="%d"><text>%s</text></%[1]s>`, name, it.Key, it.Flag, it.Floor, it.Text)
			}
		}
		text = append(text, "</lists></hotel>\n"...)
	}
	_, _ = w.Write(append(text, "</hotels>"...))
}
