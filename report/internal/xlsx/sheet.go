package xlsx

import (
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strings"

	"seoaudit/message"

	"github.com/xuri/excelize/v2"

	"seoaudit/report/internal/words"
)

const (
	// mostSheetRows leaves room for the header, and a line above it.
	mostSheetRows = excelize.TotalRows - 2
	// maxLinks is far below Excel's own limit, as each link costs more to add than the last.
	maxLinks      = 1000
	maxLinkLength = 2079
	// Widths are fitted to a sheet's first rows, and then to one row in every so many.
	sampledRows = 200
	// cellPadding is the width that indents take from a column.
	cellPadding = 2.5
)

var continuesSheet = message.Define("sheet.continues", "Continues %[1]s")

// A tableSheet is a table, or as much of it as one sheet holds.
type tableSheet struct {
	table
	// tab is the sheet's name, and headings are its columns', in the workbook's language.
	tab      string
	headings []string
	// skip counts the rows on earlier sheets, and length those on this one.
	skip, length int
	layout       []sheetColumn
	links        []sheetLink
	// frozen counts the columns that stay in view.
	frozen int
	// emptyMessage stands below the header of a sheet without rows.
	emptyMessage excelize.Cell
}

type sheetColumn struct {
	letters string
	width   float64
	// clipped text never wraps.
	clipped bool
	// base is the column's look. The rest are the ids of it and its variants.
	base                             cellStyle
	normal, wrapped, linked, heading int
	byLabel                          map[string]int
	// Most columns repeat the row above, which need not be measured again.
	lastText  string
	lastLines int
}

// A sheetLink's row counts from 0 below the header.
type sheetLink struct {
	row, column int
	address     string
}

// splitTable reads a table once to count, measure and find links. An empty table has no sheet.
func (b *workbook) splitTable(t table, sheetRows int) (sheets []*tableSheet) {
	t = t.worded(b.Language)
	var s *tableSheet
	for row := range t.rows {
		if s == nil || s.length == sheetRows {
			s = b.newTableSheet(t)
			s.skip = len(sheets) * sheetRows
			if s.skip > 0 {
				s.about = continuesSheet.WithText(sheets[len(sheets)-1].tab)
			}
			sheets = append(sheets, s)
		}
		if s.length < sampledRows || s.length%sampledRows == 0 {
			s.measure(row)
		}
		for i := 0; i < len(row) && len(s.links) < maxLinks; i++ {
			if t.columns[i].kind == link && clickable(row[i].text) {
				s.links = append(s.links, sheetLink{s.length, i, row[i].text})
			}
		}
		s.length++
	}
	return sheets
}

func (b *workbook) newTableSheet(t table) *tableSheet {
	s := &tableSheet{table: t, tab: b.newTab(t.name)}
	for i, c := range t.columns {
		const filterButton = 2.5
		s.headings = append(s.headings, b.say(c.name))
		width := textWidth(s.headings[i])*boldWidth + cellPadding + filterButton
		s.layout = append(s.layout, sheetColumn{letters: columnLetters(i), width: width, base: columnStyle(c.kind)})
	}
	return s
}

func columnStyle(k kind) cellStyle {
	format := map[kind]string{count: countFormat, share: shareFormat, date: dateFormat}[k]
	if format == "" {
		return cellStyle{indent: 1, rule: ruleColour, wrap: k == prose}
	}
	// The indent keeps the heading clear of its filter button. LibreOffice drops it where neighbours differ in format alone.
	colour := choose(k == date, softColour, "")
	return cellStyle{indent: 2, rule: ruleColour, right: true, format: format, bold: k == share, colour: colour}
}

func (s *tableSheet) measure(row []cell) {
	for i, c := range row {
		width := textWidth(c.text)
		switch kind := s.columns[i].kind; {
		case kind == date:
			width = float64(len(dateFormat)) + 2
		case c.isNumber:
			width = textWidth(message.English.Number(int(c.number))) + 3
		case kind == severity, kind == verdict:
			width *= boldWidth
		case kind == link:
			width = min(width, 72)
		default:
			width = min(width, 52)
		}
		s.layout[i].width = max(s.layout[i].width, width+cellPadding+0.5)
	}
}

// clickable reports whether Excel will take an address as a link. One that it cannot parse makes it reject the whole file.
func clickable(address string) bool {
	if len(address) > maxLinkLength || strings.ContainsFunc(address, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return false
	}
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && u.User == nil
}

// ownRows yields this sheet's share of the table, numbered from 0.
func (s *tableSheet) ownRows() iter.Seq2[int, []cell] {
	return func(yield func(int, []cell) bool) {
		n := -s.skip
		for row := range s.rows {
			if n == s.length || n >= 0 && !yield(n, row) {
				return
			}
			n++
		}
	}
}

// addSheet makes everything of a table's sheet but the rows.
func (b *workbook) addSheet(s *tableSheet) {
	_, err := b.file.NewSheet(s.tab)
	b.keep(err)
	b.sheets = append(b.sheets, s)
	for i, c := range s.columns {
		l := &s.layout[i]
		b.styleColumn(l, c.kind)
		l.heading = b.style(cellStyle{bold: true, colour: whiteColour, fill: b.Brand.Ink(), right: l.base.right, indent: l.base.indent})
		b.keep(b.file.SetColWidth(s.tab, l.letters, l.letters, min(l.width, excelize.MaxColumnWidth)))
	}
	header := s.headerRow()
	for _, l := range s.links {
		b.keep(b.file.SetCellHyperLink(s.tab, fmt.Sprint(s.layout[l.column].letters, header+1+l.row), l.address, "External"))
	}
	last := fmt.Sprint(s.layout[len(s.layout)-1].letters, header+s.length)
	b.keep(b.file.SetSheetDimension(s.tab, "A1:"+last))
	// AutoFilter wipes the sheet's properties, so it comes before the page's.
	b.keep(b.file.AutoFilter(s.tab, fmt.Sprintf("A%d:%s", header, last), nil))
	pane, first := choose(s.frozen > 0, "bottomRight", "bottomLeft"), fmt.Sprint(columnLetters(s.frozen), header+1)
	b.keep(b.file.SetPanes(s.tab, &excelize.Panes{Freeze: true, XSplit: s.frozen, YSplit: header, TopLeftCell: first, ActivePane: pane,
		Selection: []excelize.Selection{{Pane: pane, ActiveCell: first, SQRef: first}}}))
	b.setUpPage(s.tab, true)
	b.defineName(s.tab, "_xlnm.Print_Titles", fmt.Sprintf("$%d:$%d", header, header))
}

func (b *workbook) styleColumn(c *sheetColumn, k kind) {
	wrapped := c.base
	wrapped.wrap = true
	c.normal, c.wrapped = b.style(c.base), b.style(wrapped)
	c.byLabel = map[string]int{}
	label := func(label, colour string) {
		s := c.base
		s.bold, s.colour, s.fill = true, inkOf(colour), tint(colour, 0.12)
		c.byLabel[label] = b.style(s)
	}
	switch k {
	case link:
		wrapped.colour, wrapped.underline = b.Brand.Ink(), true
		c.linked = b.style(wrapped)
	case severity:
		for _, s := range slices.Backward(words.SeverityOrder) {
			label(b.say(words.Severity(s)), severityColours[s])
		}
	case verdict:
		for _, v := range words.VerdictOrder {
			label(b.say(words.Verdict(v)), verdictColours[v])
		}
	}
}
