package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"seoaudit/internal/sitetest"
	"seoaudit/report"
)

func sheetText(t *testing.T, dir, sheet string) string {
	t.Helper()
	book, err := excelize.OpenFile(filepath.Join(dir, report.ExcelFile))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = book.Close() }()
	rows, err := book.GetRows(sheet)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.Join(row, "|") + "\n")
	}
	return text.String()
}

func TestTheReportsGiveEveryRowOfAMapAndWhatItLacks(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	old, relaunched := twoDomains(t)
	clicks := "Top pages,Clicks\n"
	for i, n := range []int{70, 500, 10, 5, 15} {
		clicks += fmt.Sprintf("%s/tours/%d,%d\n", old.Origin, i, n)
	}
	before := u.audit(0, old.Origin, "--urls", u.file("old.csv", clicks))
	old.Become(t, toursMoved(t, relaunched, 2))
	rows := old.Expand("Old URL,New URL\n{site}/tours/0,/en/tours/0\n{site}/tours/2,/en/tours/2\n/blog/*,/en/<i>\n")
	list := u.file("new.csv", "Top pages,Clicks\n/gone,20\n/en/tours/1,900\n")

	summary := u.run(0, relaunched.Origin, "--out", u.out, "--since", before, "--urls", list, "--redirects", u.file("map.csv", rows))
	const headline = "1 of 2 rows of the redirect map works, covering 58% of clicks. 1 more row could not be tested."
	const caveats = "3 old pages with 40 clicks have no row in the map."
	wantText(t, "the terminal", summary, headline+" "+caveats)
	dir := u.runs(relaunched.Origin)[0]
	wantText(t, "the report", readText(t, dir, report.HTMLFile), headline, caveats, "Does not redirect", "It answers 404.", "/en/&lt;i&gt;")
	wantText(t, "the map's sheet", sheetText(t, dir, "Redirect map"), caveats+"\nResult|",
		"\nDoes not redirect|"+old.URL("/tours/2"), "\nNot tested|/blog/*|", "\nWorks|"+old.URL("/tours/0"))
	var unmapped []string
	for line := range strings.Lines(sheetText(t, dir, "Not in the map")) {
		address, _, _ := strings.Cut(line, "|")
		unmapped = append(unmapped, address)
	}
	want := []string{"Old address", relaunched.URL("/gone"), old.URL("/tours/4"), old.URL("/tours/3")}
	if fmt.Sprint(unmapped) != fmt.Sprint(want) {
		t.Errorf("not in the map: %v, want %v", unmapped, want)
	}
}

func TestAMapsHeadlineCountsOnlyWhatItsRowsDo(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /new\npages /new\n-- /old 301 --\n> Location: /new\n-- /retired 410 --"))
	for rows, want := range map[string]string{
		"/old,/new\n/retired,410\n": "2 of 2 rows of the redirect map work, covering 25% of clicks. " +
			"That includes 1 address that is retired, not redirected.",
		"/old,/new\n/left-out,/new\n": "1 of 1 row of the redirect map works. 1 more row could not be tested.",
		"/left-out,/new\n":            "<strong>1 row could not be tested.",
	} {
		u := newUser(t)
		clicks := "Top pages,Clicks\n/old,10\n/retired,30\n"
		if strings.Contains(rows, "/left-out") {
			clicks += "/left-out,50\n"
		}
		run := u.audit(0, site.Origin, "--exclude", "/left-out",
			"--urls", u.file("clicks.csv", clicks), "--redirects", u.file("map.csv", "Old,New\n"+rows))
		wantText(t, "the report", readText(t, run, report.HTMLFile), want)
	}
}
