package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
)

func TestLogsCallNoWantedPageWaste(t *testing.T) {
	t.Parallel()
	const (
		hidden = "-- /p/* page --\n" + noindexTag + "\n"
		plain  = "sitemap /a\npages /a\n"
	)
	for name, c := range map[string]struct {
		before, now, clicks, want string
	}{
		"unwanted":         {now: plain + hidden, want: "found"},
		"listed":           {now: "sitemap /a /p/1 /p/2 /p/3 /p/4\npages /a\n" + hidden, want: "passed"},
		"indexable before": {before: "sitemap /a /p/1 /p/2 /p/3 /p/4\npages /a /p/1 /p/2 /p/3 /p/4\n", now: plain + hidden, want: "passed"},
		"with clicks":      {now: plain + hidden, clicks: "/p/1,5\n/p/2,5\n/p/3,5\n/p/4,5\n", want: "passed"},
		"hidden with home": {now: plain + hidden + "-- / page --\n" + noindexTag + "\n", want: "passed"},
		"naming home":      {now: plain + "-- /p/* page --\n<link rel=\"canonical\" href=\"{site}/\">\n", want: "passed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLogged(t, c.before+plain)
			if c.before != "" {
				l.audit(0, l.site.Origin)
			}
			l.site.Become(t, sitetest.Parse(t, c.now))
			l.hits(1, 30, 200, "/a", "/p/1", "/p/2", "/p/3", "/p/4")
			flags := l.flags()
			if c.clicks != "" {
				flags = append(flags, "--urls", l.file("clicks.csv", "Top pages,Clicks\n"+c.clicks))
			}
			wantText(t, "crawl-wasted", l.report(l.audit(0, l.site.Origin, flags...)).outcome("crawl-wasted"), c.want)
		})
	}
}

type plannedSteps struct {
	Plan []struct {
		Title, Action, Where string
	}
}

func TestLogsAdviseWhatTheOwnerCanDoAboutWaste(t *testing.T) {
	t.Parallel()
	const (
		copies = "-- /a?sort=* page --\n<link rel=\"canonical\" href=\"{site}/a\">\n"
		link   = "-- /b page --\n{body}<a href=\"/a?sort=1\">sort</a>\n"
	)
	for name, c := range map[string]struct{ site, want string }{
		"linked":   {"sitemap /a /b\npages /a\n" + link + copies, "Stop linking to these addresses."},
		"unlinked": {"sitemap /a\npages /a\n" + copies, "add “Disallow: /*?*sort=” to robots.txt"},
		"linked, beside a listed page that is hidden": {
			"sitemap /a /b /c?sort=1\npages /a\n-- /c?sort=1 page --\n" + noindexTag + "\n" + link + copies,
			"Do not disallow the whole pattern"},
		"unlinked, on Next.js":           {"sitemap /a\npages /a\n-- / page --\n> X-Powered-By: Next.js\n{body}\n" + copies, "robots.ts"},
		"unlinked, beside a listed page": {"sitemap /a /c?sort=1\npages /a /c?sort=1\n" + copies, "Look for them in scripts"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLogged(t, c.site)
			l.hits(1, 30, 200, "/a", "/a?sort=1", "/a?sort=2", "/a?sort=3", "/a?sort=4")
			steps := readReportAs[plannedSteps](t, l.audit(0, l.site.Origin, l.flags()...))
			wantText(t, "the plan", fmt.Sprint(steps), c.want)
		})
	}
}

func TestLogsAddNoPagesThatOnlyRepeatOne(t *testing.T) {
	t.Parallel()
	const script = `<script src="/assets/app.js"></script>`
	l := newLogged(t, "sitemap /a /b\npages /b?id=1\n"+
		"-- /robots.txt --\nUser-agent: *\nDisallow: /assets/\nSitemap: {site}/sitemap.xml\n"+
		"-- /a* page --\n<link rel=\"canonical\" href=\"{site}/a\">"+noindexTag+script+"\n"+
		"-- /b page --\n{body}\n"+
		"-- /c* --\n> Content-Type: text/html\n<title>C</title><p>The same text under every address.</p>\n")
	variants := []string{"/a?_rsc=1", "/a?_rsc=2", "/a?_rsc=3", "/a?_rsc=4", "/c?from=feed"}
	l.hits(1, 30, 200, append([]string{"/a", "/b", "/b?id=1", "/c"}, variants...)...)
	dir := l.audit(0, l.site.Origin, l.flags()...)
	r := l.report(dir)
	want := []string{"/ indexable 0", "/a noindex 30", "/b indexable 30", "/b?id=1 indexable 30", "/c indexable 30"}
	if got := l.rows(r); !slices.Equal(got, want) {
		t.Errorf("the rows are %q, want %q", got, want)
	}
	for _, f := range r.Findings {
		if f.Check != "crawl-wasted" && slices.Contains(variants, strings.TrimPrefix(f.URL, l.site.Origin)) {
			t.Errorf("a variant has a finding of its own: %v", f)
		}
	}
	wantText(t, "the waste", fmt.Sprint(r.of("crawl-wasted")), "4 such addresses took 120 of")
	wantText(t, "the plan", fmt.Sprint(readReportAs[plannedSteps](t, dir)), "needed by the page /a")
}

func TestLogsCountWasteInURLsAndGiveAFewOfThem(t *testing.T) {
	t.Parallel()
	l := newLogged(t, "sitemap /a\npages /a\n-- /a?sort=* page --\n<link rel=\"canonical\" href=\"{site}/a\">\n")
	for n := range 30 {
		l.hits(1, 4, 200, "/a", fmt.Sprint("/a?sort=", n))
	}
	dir := l.audit(0, l.site.Origin, l.flags()...)
	wantText(t, "the summary", l.run(0, "report", dir), "Addresses like /*?*sort= (30 URLs)")
	if n := len(l.report(dir).of("crawl-wasted")); n != 20 {
		t.Errorf("%d findings, want 20", n)
	}
}

func TestLogsThatAreGivenAgainFixNothing(t *testing.T) {
	t.Parallel()
	l := newLogged(t, "sitemap /a\npages /a\n-- /p/* page --\n"+noindexTag+"\n")
	l.hits(1, 30, 200, "/a", "/p/1", "/p/2", "/p/3", "/p/4")
	wantText(t, "at first", l.report(l.audit(0, l.site.Origin, l.flags()...)).outcome("crawl-wasted"), "found")
	l.site.Become(t, sitetest.Parse(t, "sitemap /a\npages /a /p/1 /p/2 /p/3 /p/4\n"))
	if got := readReportAs[struct{ Changes googleChanges }](t, l.audit(0, l.site.Origin, l.flags()...)).Changes; got.Fixed != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestLogsOfAStockBlockHideNoGap(t *testing.T) {
	t.Parallel()
	l := newLogged(t, "sitemap /a\npages /a\n"+
		"-- /robots.txt --\nUser-agent: *\nDisallow: /wp-admin/\nDisallow: /members/\nSitemap: {site}/sitemap.xml\n"+
		"-- / page --\n<meta name=\"generator\" content=\"WordPress 6.8\">{body}<a href=\"/members/\">Members</a>\n")
	l.hits(1, 1, 200, "/a", "/wp-admin/x")
	dir := l.audit(0, l.site.Origin, append(l.flags(), "--follow-links")...)
	if !strings.Contains(readText(t, dir, "report.html"), "1 blocked URL not looked at") {
		t.Error("the report names no gap for /members/")
	}
}
