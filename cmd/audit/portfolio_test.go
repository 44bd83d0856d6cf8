package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/xuri/excelize/v2"

	"seoaudit/internal/sitetest"
	"seoaudit/report"
)

// portfolioRows returns each client's first sentence, and its whole row.
func portfolioRows(t *testing.T, out string) (why, rows map[string]string) {
	t.Helper()
	page, err := goquery.NewDocumentFromReader(strings.NewReader(readText(t, out, report.PortfolioHTML)))
	if err != nil {
		t.Fatal(err)
	}
	why, rows = map[string]string{}, map[string]string{}
	for _, row := range page.Find("tbody tr").EachIter() {
		name := row.Find("th").Contents().First().Text()
		why[name], rows[name] = row.Find(".why").Text(), strings.Join(strings.Fields(row.Text()), " ")
	}
	return why, rows
}

func TestThePortfolioOrdersByHarmAndSaysWhy(t *testing.T) {
	t.Parallel()
	const (
		healthy = "sitemap /a /b /c /d\npages /a /b /c /d\n"
		oneDead = "sitemap /a /dead\npages /a\n"
		barred  = healthy + "-- /robots.txt --\nUser-agent: *\nDisallow: /\nSitemap: {site}/sitemap.xml\n"
		noindex = "-- / page --\n> X-Robots-Tag: noindex\n-- /a page --\n> X-Robots-Tag: noindex\n"
	)
	clients := []struct{ name, before, after, why string }{
		{"Walled", healthy, "-- /robots.txt" + challenge + "-- /" + challenge + "-- /*" + challenge, "The audit failed"},
		{"Barred", healthy, barred, "The site is closed to Google: robots.txt blocks its pages."},
		{"Discouraged", "sitemap /a\npages /a\n", "sitemap /a\n" + noindex, "closed to Google: its pages are marked noindex."},
		{"Homeless", healthy, healthy + "-- / 404 --\n", "The home page does not work: it answers with error 404."},
		{"Shrunk", healthy, "sitemap /a\npages /a\n", "3 pages that could appear in Google"},
		{"Trimmed", healthy, "sitemap /a /b /c\npages /a /b /c\n", "1 page that could appear in Google"},
		{"Worse", oneDead, "sitemap /a /dead /x /y\npages /a\n", "The audit found 2 new errors since"},
		{"Stable", oneDead, oneDead, "1 error is still open; none is new."},
		{"Accepting", oneDead, oneDead, ""},
		{"Healthy", healthy, healthy, "Nothing needs action."},
	}
	u := newUser(t)
	sites, list := map[string]*sitetest.Site{}, ""
	for _, c := range slices.Backward(clients) {
		sites[c.name] = sitetest.Serve(t, sitetest.Parse(t, c.before))
		list += fmt.Sprintf("%s,%s\n", c.name, sites[c.name].Origin)
	}
	path := u.file("clients.csv", "Client,Site\n"+list)
	u.run(0, "batch", path, "--out", u.out)
	accepting := u.runs(sites["Accepting"].Origin)[0]
	typeNotes(t, accepting, causeOf(t, accepting, "/dead"), "Accepted", "")
	for _, c := range clients {
		sites[c.name].Become(t, sitetest.Parse(t, c.after))
	}
	wantText(t, "the output", u.run(exitInconclusive, "batch", path, "--out", u.out),
		"9 of 10 sites audited; 3 are failing or closed; 2 have lost pages; 1 has new errors.")
	order := portfolioOrder(t, u.out)
	slices.Sort(order[1:4])
	why, rows := portfolioRows(t, u.out)
	for i, c := range clients {
		if order[i] != c.name || !strings.Contains(why[c.name], c.why) {
			t.Errorf("%s is not at %d of %q, or does not say %q: %s", c.name, i, order, c.why, rows[c.name])
		}
	}
	wantText(t, "the row", rows["Worse"], "1 of 4 sitemap URLs can be indexed", "Broken: 3", "3 2 new, 1 older")
	wantText(t, "the row", rows["Accepting"], "Nothing needs action.", "1 accepted")
	wantText(t, "the row", rows["Shrunk"], "1 of 1 sitemap URL can be indexed", "3 more lost or failing")
	wantText(t, "the row", rows["Homeless"], "1 more lost or failing")

	book, err := excelize.OpenFile(filepath.Join(u.out, report.PortfolioExcel))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	sheet, err := book.GetRows("Portfolio")
	if err != nil {
		t.Fatal(err)
	}
	worse := sheet[1+slices.Index(order, "Worse")]
	for heading, want := range map[string]string{"Where it stands": why["Worse"], "URLs": "4", "Indexable": "1", "Not indexable": "3",
		"Not checked": "0", "Pages lost": "0", "Errors": "3", "New errors": "2", "Older errors": "1"} {
		if got := worse[slices.Index(sheet[0], heading)]; got != want {
			t.Errorf("the workbook has %q under %s, want %q", got, heading, want)
		}
	}
}

func TestAnAcceptedClosureOrLossDoesNotCount(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /a /b\npages /a /b\n"))
	path := u.file("clients.csv", "Client,Site\nShop,"+site.Origin)
	u.run(0, "batch", path, "--out", u.out)
	for _, month := range []struct{ site, harmed, why string }{
		{"sitemap /a\npages /a\n", "/b", "is gone"},
		{"sitemap /a\npages /a\n-- / 404 --\n", site.Origin + "/", "does not work"},
	} {
		site.Become(t, sitetest.Parse(t, month.site))
		u.run(0, "batch", path, "--out", u.out)
		before, _ := portfolioRows(t, u.out)
		dir := u.runs(site.Origin)[0]
		typeNotes(t, dir, causeOf(t, dir, month.harmed), "Accepted", "")
		u.run(0, "batch", path, "--out", u.out, "--resume")
		after, _ := portfolioRows(t, u.out)
		if !strings.Contains(before["Shop"], month.why) || strings.Contains(after["Shop"], month.why) {
			t.Errorf("%q became %q", before["Shop"], after["Shop"])
		}
	}
}

func TestAPartialAuditNeverSaysThatNothingNeedsAction(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	serve := func() string {
		return sitetest.Serve(t, sitetest.Parse(t, "sitemap /a /b /c /d\npages /a /b /c /d\n")).Origin
	}
	draft := filepath.ToSlash(u.file("draft.txt", "User-agent: *\nDisallow:\n"))
	list := fmt.Sprintf("Client,Site,--robots,--max-urls,--no-pages\nOne,%s,%s\nTwo,%s,,2\nThree,%s,,,yes",
		serve(), draft, serve(), serve())
	u.run(0, "batch", u.file("clients.csv", list), "--out", u.out)
	why, rows := portfolioRows(t, u.out)
	for name, want := range map[string]string{"One": "draft robots.txt", "Two": "sample", "Three": "part of the site"} {
		if !strings.Contains(why[name], want) || strings.Contains(rows[name], "Nothing needs action") {
			t.Errorf("got %s", rows[name])
		}
	}
}
