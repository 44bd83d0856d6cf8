package table

import (
	"regexp"
	"strings"
)

// Where spreadsheets split CSV at semicolons, they start a cell at each one and at each line, whatever the quotes around it.
var (
	innerFormula   = regexp.MustCompile(`([;\r\n])('*"*[=+@-])`)
	guardedFormula = regexp.MustCompile(`([;\r\n])'('*"*[=+@-])`)
)

// GuardFormulas puts an apostrophe before each formula that a spreadsheet could find inside a cell of a CSV file.
// A redirect map is read without these, so its addresses stay exact.
func GuardFormulas(cell string) string {
	if !strings.ContainsAny(cell, ";\r\n") { // spares most cells the slower search
		return cell
	}
	return innerFormula.ReplaceAllString(cell, "$1'$2")
}

func unguardFormulas(cell string) string { return guardedFormula.ReplaceAllString(cell, "$1$2") }
