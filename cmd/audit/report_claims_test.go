package main

import (
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
	"seoaudit/report"
)

func wantNoClaim(t *testing.T, what, text string, claims ...string) {
	t.Helper()
	for _, claim := range claims {
		if strings.Contains(text, claim) {
			t.Errorf("%s should not say %q", what, claim)
		}
	}
}

func TestClaimsOfAWorkbookThatLearntNothing(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Parse(t, "-- /* 401 --\n> WWW-Authenticate: Basic realm=x\n-- /robots.txt 401 --\n-- / 401 --"))
	summary := sheetText(t, newUser(t).audit(exitInconclusive, site.Origin), "Summary")
	wantText(t, "the summary", summary, "says nothing about the site, good or bad")
	wantNoClaim(t, "the summary", summary, "Errors|0")
}

func TestClaimsOfAWorkbookWithoutPages(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Parse(t,
		"sitemap /a /b\n-- /robots.txt --\nUser-agent: *\nDisallow: /b\nSitemap: {site}/sitemap.xml"))
	summary := sheetText(t, newUser(t).audit(0, site.Origin, "--no-pages"), "Summary")
	wantText(t, "the summary", summary, "Not fetched|1")
	wantNoClaim(t, "the summary", summary, "Indexable|0")
}

func TestClaimsOnALoop(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /a\n-- /a 301 --\n> Location: /b\n-- /b 301 --\n> Location: /a"))
	redirects := sheetText(t, newUser(t).audit(0, site.Origin), "Redirects")
	wantText(t, "the redirects", redirects, site.URL("/a")+"|301|"+site.URL("/b")+"|2|||Yes")
}

func TestClaimsOnPagesThatWereNotRead(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /\npages /new\n"+
		"-- /robots.txt --\nUser-agent: *\nDisallow: /old\nSitemap: {site}/sitemap.xml\n"+
		"-- /moved 301 --\n> Location: /left-out\n-- /copy page --\n<link rel=canonical href={site}/left-out>\n"+
		"-- /to-copy 301 --\n> Location: /copy"))
	run := u.audit(0, site.Origin, "--fetch-blocked", "none", "--exclude", "/left-out",
		"--urls", u.file("clicks.csv", "Top pages,Clicks\n/moved,700\n"),
		"--redirects", u.file("map.csv", "Old,New\n/old,/new\n/to-copy,/copy\n"))
	page := readText(t, run, report.HTMLFile)
	wantText(t, "the report", page, "It could not be read: robots.txt line 2", "A canonical to a page that was not read")
	wantNoClaim(t, "the report", page, "A 0 redirect", "cannot be indexed (Not fetched)", "have not moved had 700 clicks")
}

func TestClaimsOnAnotherSitesCrawls(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / {other}/a"))
	log := u.file("access.log", `192.0.2.7 - - [12/Mar/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 512 "-" "Googlebot/2.1"`+"\n")
	text := readText(t, u.audit(0, site.Origin, "--logs", log), report.JSONFile)
	wantText(t, "the JSON", text, `"crawls":1`, `"crawls":null`)
}

func TestClaimsOfStagingAreNotTheLiveSites(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	live := sitetest.Serve(t, sitetest.Parse(t, "sitemap / /a\npages /a"))
	staging := sitetest.Serve(t, sitetest.Parse(t, "sitemap / /a"))
	u.audit(0, live.Origin)
	u.audit(0, live.Origin)
	staged := u.audit(0, live.Origin, "--staging", staging.Origin)
	wantNoClaim(t, "staging's report", readText(t, staged, report.HTMLFile), `class="trend"`)
	for _, name := range []string{"tickets.md", "tickets.csv"} {
		wantText(t, name, readText(t, staged, report.FixesDir, name), "The pages were read from staging")
	}
}

func TestClaimsOfExplainStandApartFromTheirLabels(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /a\npages /a"))
	list := u.file("list.csv", "URL,Google's reason\n"+site.URL("/a")+",Soft 404\n")
	text := u.run(0, "explain", "/a", "--run", u.audit(0, site.Origin, "--urls", list))
	wantText(t, "the explanation", text, "Google's reason: Soft 404")
}

func TestClaimsOnSitemapURLsWhoseRulesAreUnknown(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / {other}/a {other}/b"))
	page := readText(t, newUser(t).audit(0, site.Origin), report.HTMLFile)
	const caveat = " This leaves out 2 sitemap URLs whose robots.txt was not read."
	wantText(t, "the report", page,
		`<p class="lead">robots.txt blocks none of the sitemap URLs for Googlebot.`+caveat, "leaves open to each crawler."+caveat)
}

func TestClaimsOfADiffMarkWhereALineIsCut(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /"))
	u.audit(0, site.Origin)
	site.Become(t, sitetest.Parse(t, "sitemap /\n-- /robots.txt --\nUser-agent: *\nDisallow: /"+strings.Repeat("a", 500)))
	_, diff, _ := strings.Cut(readText(t, u.audit(0, site.Origin), report.HTMLFile), `<div class="diff">`)
	diff, _, _ = strings.Cut(diff, "</div>")
	wantText(t, "the diff", diff, "a…</code>")
}

func TestABlockOnATrainingCrawlerIsNoLossInSearch(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / /a /b\npages /a /b\n"))
	u.audit(0, site.Origin, "--crawler", "gptbot")
	site.Become(t, sitetest.Parse(t, "sitemap / /a /b\npages /a /b\n"+
		"-- /robots.txt --\nUser-agent: GPTBot\nDisallow: /a\nSitemap: {site}/sitemap.xml\n"))
	wantText(t, "the report", readText(t, u.audit(0, site.Origin, "--crawler", "gptbot"), "report.html"),
		"1 page that could appear in the index of GPTBot", "This report is about GPTBot alone")
	wantNoText(t, "Bing's report", readText(t, u.audit(0, site.Origin, "--crawler", "bingbot"), "report.html"), "Bingbot alone")
}
