package table

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"seoaudit/record"
)

var errNoURLs = errors.New("no URL was found; give one on each line, or in a column headed URL. " +
	"Search Console's overview holds none: under Indexing > Pages, click one reason and export that page, " +
	"or export the Performance report")

// Search Console labels its exports in the user's language.
var (
	metadataName = regexp.MustCompile(`(?i)^(m[eé]ta(d| [dv])|метадан|メタデータ|메타데이터|元数据|中繼資料)`)
	issueLabel   = regexp.MustCompile(`(?i)^(issue|reason|probl[eè]+m[ae]?|incidencia|проблема|問題|问题)$`)
	// crawlDate is the second cell in a row of the indexing export.
	crawlDate = regexp.MustCompile(`^\d{1,4}[-./]\d\d?[-./]\d{1,4}$`)
)

// ReadURLs reads a list of URLs or paths, which may be an export from Search Console or Screaming Frog, or an audit's workbook.
func ReadURLs(path string) ([]record.Given, error) {
	sheets, err := readSheets(path, pages)
	if err != nil {
		return nil, err
	}
	if !sheets[0].isOwn {
		return urlsAmong(path, sheets)
	}
	var urls []record.Given
	for _, s := range sheets {
		part, err := urlsAmong(path, []*sheet{s})
		if err != nil {
			return nil, err
		}
		urls = append(urls, part...)
	}
	return urls, nil
}

// urlsAmong reads the sheets that have the URLs. Each is a list of its own, so that a URL on two has its clicks counted once.
func urlsAmong(path string, sheets []*sheet) ([]record.Given, error) {
	var reason string
	// The metadata may name a sitemap, which must not pass for the list.
	metadata := slices.IndexFunc(sheets, isMetadata)
	if metadata >= 0 {
		reason = issueIn(sheets[metadata].rows)
		sheets = slices.Delete(sheets, metadata, metadata+1)
	}
	l, err := findList(sheets, pages)
	if errors.Is(err, errNoAddress) {
		err = errNoURLs
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var urls []record.Given
	for i, sheet := range append([]*list{l}, l.others...) {
		if err := sheet.doubt(); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		rows, err := sheet.urls(path, metadata >= 0)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			row.List, row.Reason = i, cmp.Or(row.Reason, reason)
			urls = append(urls, row)
		}
	}
	return urls, nil
}

// urls reads one sheet. Only Search Console's exports come with metadata.
func (l *list) urls(path string, hasMetadata bool) ([]record.Given, error) {
	if l.name != "" {
		path = fmt.Sprintf("%s, %q", path, l.name)
	}
	clicks, err := l.clickColumns()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	reasons := slices.Index(l.header.Cells, ColumnGoogleReason.String())
	urls := make([]record.Given, 0, len(l.body))
	for i, row := range l.body {
		if !l.isEntry(i) || l.address(row) == "" && !pages.anyAddress(row) {
			continue
		}
		address, addressErr := l.url(row)
		later, laterErr := parseClicks(row.Cell(clicks.later))
		earlier, earlierErr := parseClicks(row.Cell(clicks.earlier))
		if err := cmp.Or(addressErr, laterErr, earlierErr); err != nil {
			return nil, fmt.Errorf("%s, row %d: %w", path, row.Number, err)
		}
		urls = append(urls, record.Given{
			URL: address, Reason: row.Cell(reasons), Clicks: later, EarlierClicks: earlier, TwoPeriods: clicks.earlier >= 0,
		})
	}
	if len(urls) == record.ExportRows && (hasMetadata || l.hasSearchConsoleColumns(clicks)) {
		for i := range urls {
			urls[i].Truncated = true
		}
	}
	return urls, nil
}

// hasSearchConsoleColumns reports whether the URLs are followed by their clicks, or by the day of their last crawl alone.
func (l *list) hasSearchConsoleColumns(clicks clickColumns) bool {
	next := l.column.index + 1
	hasDate := func(row Row) bool { return crawlDate.MatchString(row.Cell(next)) }
	return clicks.later == next || clicks.earlier == next || l.header.filled() == 2 && slices.ContainsFunc(l.body, hasDate)
}

func (l *list) url(row Row) (string, error) {
	address, width := l.address(row), len(l.header.Cells)
	switch {
	case address == "":
		return "", fmt.Errorf("the URL is not in column %s, where the others are", l.column)
	case !l.hasAddress(row):
		const remedy = "correct it, or start the row with # to skip it"
		return "", fmt.Errorf("%s is not a URL or a path that starts with /; %s", shownSafely(address), remedy)
	case l.isText && width > 0 && len(row.Cells) > width && (Row{Cells: row.Cells[width:]}).filled() > 0:
		return "", errors.New("it has more cells than the header; put quotes around a cell that contains the separator")
	case !strings.Contains(address, "/"):
		// Without a slash, a host would be resolved as the name of a file.
		end := strings.IndexAny(address+"?", "?#")
		return address[:end] + "/" + address[end:], nil
	}
	return address, nil
}

func isMetadata(s *sheet) bool {
	if len(s.rows) < 2 || len(s.rows) > 8 || s.rows[0].filled() != 2 || hasAddressHeading(s.rows[0]) {
		return false
	}
	return metadataName.MatchString(s.name) || strings.EqualFold(s.rows[1].Cell(0), "Sitemap")
}

// issueIn returns the reason that an export is about. In any language it follows the header and the sitemap.
func issueIn(metadata []Row) string {
	for _, row := range metadata {
		if issueLabel.MatchString(row.Cell(0)) {
			return row.Cell(1)
		}
	}
	if len(metadata) == 3 && !pages.anyAddress(metadata[2]) {
		return metadata[2].Cell(1)
	}
	return ""
}
