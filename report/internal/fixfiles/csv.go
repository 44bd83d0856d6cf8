package fixfiles

import (
	"cmp"
	"encoding/csv"
	"io"

	"seoaudit/internal/input/table"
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
		err = cmp.Or(err, out.Write(guarded(row(item))))
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}

// guarded keeps a site's text inside a cell from becoming a formula.
func guarded(row []string) []string {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = table.GuardFormulas(cell)
	}
	return cells
}
