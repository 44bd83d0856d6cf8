package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"seoaudit/record"
)

var errNoMap = errors.New("no redirect map was found; give the old addresses in a column headed Old, " +
	"and the new ones in a column headed New")

var (
	retiredMark = regexp.MustCompile(`(?i)^((http )?(410|404)([\s:(,].*)?|[-–—]+|gone|none|n/a|(delete|remove|retire)d?|` +
		`löschen|gelöscht|entfällt|supprim(er|ée?)|elimina(r|d[ao]))$`)
	// barePath is a path that lacks its first slash.
	barePath = regexp.MustCompile(`(?i)^[^\s/:#]+(/\S*|\.(html?|php|aspx?|jsp|cfm|pdf)(\?\S*)?)$`)
	// slug is the last part of a path, in lower case unlike a heading.
	slug = regexp.MustCompile(`^[\p{Ll}\d][\p{Ll}\d_-]*$`)
	// patternSyntax leaves out the brackets and dollars that real addresses have too.
	patternSyntax = regexp.MustCompile(`\*|^[\^~]|\.\+|\\[dw./?]|\[\^|\[[^\]]*(0-9|a-z)|\(\?|\([^)]*\|[^)]*\)|[)/?]\$$|/:\pL|/\{\pL+\}`)
	backReference = regexp.MustCompile(`[$\\]\d`)
)

// ReadRedirects reads a redirect map. A workbook may have it on several sheets.
func ReadRedirects(path string) ([]record.Mapping, error) {
	sheets, err := readSheets(path, redirects)
	if err != nil {
		return nil, err
	}
	var mappings []record.Mapping
	for _, m := range findMaps(sheets) {
		for _, row := range m.body {
			if !m.isMapping(row) {
				continue
			}
			mapping, err := m.mapping(row)
			if err != nil {
				return nil, fmt.Errorf("%s, row %d: %w", m.place(path), row.Number, err)
			}
			mappings = append(mappings, mapping)
		}
	}
	if mappings == nil {
		return nil, fmt.Errorf("%s: %w", path, errNoMap)
	}
	return mappings, nil
}

func (m *redirectMap) place(path string) string {
	if m.name == "" {
		return path
	}
	return fmt.Sprintf("%s, %q", path, m.name)
}

// cell returns what a row has in the place of an address.
func (m *redirectMap) cell(row Row, column int) string {
	cell := unguardFormulas(row.Cell(column))
	if target, ok := m.links[position{row.Number, column}]; ok && !isMapAddress(cell) {
		return target
	}
	if strings.HasPrefix(cell, "/") { // a quote at its end belongs to the path
		return cell
	}
	return unwrap(cell)
}

// isMapping tells a map's rows from headings, totals, new pages, and rows that are switched off or undecided.
func (m *redirectMap) isMapping(row Row) bool {
	old, target := m.cell(row, m.from), m.cell(row, m.to)
	switch {
	case old == "", isComment(old), strings.EqualFold(old, m.header.Cell(m.from)):
		return false
	case target == "" && strings.EqualFold(row.Cell(m.confidence), "none"):
		return false
	case m.regex >= 0 && strings.EqualFold(row.Cell(m.status), "disabled"):
		return false
	}
	if isMapAddress(old) || isMapAddress(target) || mistypedAddress.MatchString(old) {
		return true
	}
	if totalLabel.MatchString(old) {
		return false
	}
	// Two slugs are meant as a redirect, so they are refused by name and not passed over.
	return retiredMark.MatchString(target) || slug.MatchString(old) && slug.MatchString(target)
}

func (m *redirectMap) mapping(row Row) (record.Mapping, error) {
	mapping := record.Mapping{Row: row.Number, Old: m.cell(row, m.from), New: m.cell(row, m.to)}
	if width := len(m.header.Cells); m.isText && width > 0 && len(row.Cells) > width && (Row{Cells: row.Cells[width:]}).filled() > 0 {
		return mapping, errors.New("it has more cells than the header; put quotes around a cell that contains the separator")
	}
	// The Redirection plugin keeps the target of a rule that has been changed to answer an error.
	if retiredMark.MatchString(mapping.New) || m.regex >= 0 && retiredMark.MatchString(row.Cell(m.regex+1)) {
		mapping.New = ""
	}
	mapping.Pattern = m.isPattern(row, mapping)
	if mapping.Pattern {
		return mapping, nil
	}
	const remedy = "correct it, or start the row with # to skip it"
	if !isMapAddress(mapping.Old) {
		return mapping, fmt.Errorf("%s is not a URL or a path that starts with /; %s", shownSafely(mapping.Old), remedy)
	}
	if !mapping.Retired() && !isMapAddress(mapping.New) {
		return mapping, fmt.Errorf("the target, %s, is not a URL, a path that starts with /, or 410; %s", shownSafely(mapping.New), remedy)
	}
	mapping.Old, mapping.New = withSlash(mapping.Old), withSlash(mapping.New)
	return mapping, nil
}

func (m *redirectMap) isPattern(row Row, mapping record.Mapping) bool {
	if flag := row.Cell(m.regex); flag != "" {
		return !slices.Contains([]string{"0", "false", "no"}, strings.ToLower(flag))
	}
	return patternSyntax.MatchString(mapping.Old) || strings.Contains(mapping.Old, "(") && backReference.MatchString(mapping.New)
}

// isMapAddress reports whether a cell is a URL, a path, or a pattern for them.
func isMapAddress(cell string) bool {
	isPattern := cell != "" && strings.ContainsAny(cell[:1], "^~*(") && strings.Contains(cell, "/")
	return redirects.rate(cell) > unlike || isPattern || barePath.MatchString(cell) && !retiredMark.MatchString(cell)
}

// withSlash gives a bare path its first slash, and a bare host its last.
func withSlash(address string) string {
	switch {
	case address == "":
		return ""
	case redirects.rate(address) == unlike:
		return "/" + address
	case !strings.Contains(address, "/"):
		end := strings.IndexAny(address+"?", "?#")
		return address[:end] + "/" + address[end:]
	}
	return address
}
