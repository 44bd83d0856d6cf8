package fixfiles

import (
	"cmp"
	"encoding/csv"
	"io"
)

// writeSpreadsheet writes a CSV file with a row for each item.
// A cell must start with a scheme, a digit or our own words, so that it cannot be a formula.
func writeSpreadsheet[T any](w io.Writer, headings []string, items []T, row func(T) []string) error {
	// The byte order mark tells Excel that this is UTF-8.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	err := out.Write(headings)
	for _, item := range items {
		err = cmp.Or(err, out.Write(row(item)))
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}
