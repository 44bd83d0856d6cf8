package main

import (
	"path/filepath"
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
)

func TestTheOpeningSharesOutAFallInClicks(t *testing.T) {
	t.Parallel()
	const site = "sitemap /a /hidden\npages /a /new\n-- /hidden page --\n" + noindexTag + "\n" +
		"-- /old 301 --\n> Location: {site}/new\n"
	for name, c := range map[string]struct {
		// rows give the later period first.
		rows, lead string
		want       []string
	}{
		"mostly on a lost page": {"/a,100,200\n/hidden,10,310\n", "fell by 78%, from 510 in the earlier period to 110 in the later",
			[]string{"1 page that cannot be indexed and has not moved accounts for 75% of the fall (300 clicks)"}},
		"on pages that are sound": {"/a,100,200\n/old,0,50\n", "fell by 60%",
			[]string{"No page that the audit found lost explains the fall"}},
		"hidden in part by gains": {"/a,300,200\n/hidden,10,310\n", "fell by 39%",
			[]string{"100% of the fall (300 clicks)", "Gains on other pages"}},
		"too small to lead": {"/a,195,200\n", "1 of 2 pages",
			[]string{"came to 200 in the earlier period and 195 in the later"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			served := sitetest.Serve(t, sitetest.Parse(t, site))
			dir := u.audit(0, served.Origin, "--urls", u.file("Pages.csv", "Top pages,Clicks,Previous clicks\n"+c.rows))
			summary := strings.TrimSpace(u.run(0, "report", dir))
			lead, _, _ := strings.Cut(summary, "\n")
			wantText(t, "the lead", lead, c.lead)
			wantText(t, "the summary", summary, c.want...)
			wantText(t, "the report", readText(t, dir, "report.html"), c.lead)
		})
	}
}

func TestAClosedSiteLeadsBeforeAFallInClicks(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ site, lead string }{
		"noindex": {"sitemap / /a\n" + pageWith("/", "home", noindexTag) + pageWith("/a", "a", noindexTag), "The whole site is now closed"},
		"blocked": {"sitemap / /a\npages /a\n-- /robots.txt --\nUser-agent: *\nDisallow: /\n", "The whole site is now closed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			site := sitetest.Serve(t, listing(t, "/ /a"))
			u.audit(0, site.Origin)
			site.Become(t, sitetest.Parse(t, c.site))
			dir := u.audit(0, site.Origin, "--urls", u.file("Pages.csv", "Top pages,Clicks,Previous clicks\n/a,175,200\n"))
			lead, points, _ := strings.Cut(strings.TrimSpace(u.run(0, "report", dir)), "\n")
			wantText(t, "the lead", lead, c.lead)
			wantText(t, "the points", points, "fell by 1")
		})
	}
}

func TestAListOfOnePeriodIsNoPartOfAComparison(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a /b"))
	months := u.file("months.csv", "Top pages,Clicks,Previous clicks\n/a,50,400\n")
	year := u.file("year.csv", "Top pages,Clicks\n/a,4000\n/b,900\n")
	together := u.audit(0, site.Origin, "--urls", months, "--urls", year)
	printed := u.run(0, "report", together)
	wantNoText(t, "the summary", printed, "in the earlier period")
	wantText(t, "the summary", printed, "cover different periods")
	attached := u.audit(0, site.Origin, "--urls", months)
	wantNoText(t, "the summary", u.run(0, "report", attached, "--urls", year), "in the earlier period")
}

func TestANewerComparisonReplacesBothOfAURLsPeriods(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a /b"))
	fall := u.file("fall.csv", "Top pages,Clicks,Previous clicks\n/a,0,400\n/b,100,100\n")
	recovery := u.file("recovery.csv", "Top pages,Clicks,Previous clicks\n/a,50,0\n/b,100,100\n")
	run := u.audit(0, site.Origin, "--urls", fall)
	wantNoText(t, "the summary", u.run(0, "report", run, "--urls", recovery), "fell by")
}

const twoPeriods = "Top pages,Clicks,Previous clicks\n"

func TestTotalsNeverMixTwoComparisons(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ second, together, attached string }{
		"other periods":          {"/a,0,50\n", "cover different periods", "from 50 in the earlier period to 0 in"},
		"another part":           {"/c,10,100\n", "from 600 in the earlier period to 110 in", "from 600 in the earlier period to 110 in"},
		"parts that share a URL": {"/a,0,400\n/c,10,100\n", "from 600 in the earlier period", "from 600 in the earlier period"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			site := sitetest.Serve(t, listing(t, "/ /a /b /c"))
			first, second := u.file("first.csv", twoPeriods+"/a,0,400\n/b,100,100\n"), u.file("second.csv", twoPeriods+c.second)
			together := u.audit(0, site.Origin, "--urls", first, "--urls", second)
			wantText(t, "given together", u.run(0, "report", together), c.together)
			attached := u.audit(0, site.Origin, "--urls", first)
			wantText(t, "attached later", u.run(0, "report", attached, "--urls", second), c.attached)
		})
	}
}

func TestANewFolderIsPartOfAComparison(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a /b"))
	old, added := u.file("old.csv", twoPeriods+"/a,0,400\n"), u.file("added.csv", twoPeriods+"/b,50,0\n")
	dir := u.audit(0, site.Origin, "--urls", old, "--urls", added)
	wantText(t, "the summary", u.run(0, "report", dir), "from 400 in the earlier period to 50 in")
}

func TestAttachingOneOfTwoComparisonsChoosesIt(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a /b /c"))
	chosen := u.file("chosen.csv", twoPeriods+"/a,100,400\n/b,100,100\n")
	other := u.file("other.csv", twoPeriods+"/a,30,50\n/c,500,10\n")
	dir := u.audit(0, site.Origin, "--urls", chosen, "--urls", other)
	wantText(t, "the summary", u.run(0, "report", dir, "--urls", chosen), "from 500 in the earlier period to 200 in")
}

func TestSupersededClicksContradictNothing(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a /b"))
	dir := u.audit(0, site.Origin)
	u.run(0, "report", dir, "--urls", u.file("month.csv", twoPeriods+"/a,3,5\n/b,30,31\n"))
	u.run(0, "report", dir, "--urls", u.file("year-a.csv", twoPeriods+"/a,0,900\n"))
	printed := u.run(0, "report", dir, "--urls", u.file("year-b.csv", twoPeriods+"/b,100,100\n"))
	wantText(t, "the summary", printed, "from 1,000 in the earlier period to 100 in")
}

func TestTheUsersComparisonOutranksSearchConsoles(t *testing.T) {
	t.Parallel()
	const fall = "from 400 in the earlier period to 50 in"
	site := sitetest.Serve(t, listing(t, "/ /a /b"))
	u, google := userWithGoogle(t, site)
	google.Clicks = map[string]int{site.URL("/a"): 300}
	google.EarlierClicks = map[string]int{site.URL("/a"): 50, site.URL("/dead"): 40}
	export := u.file("Pages.csv", twoPeriods+"/a,50,400\n")
	dir := u.audit(0, site.Origin, "--search-console", google.KeyFile, "--urls", export)
	wantText(t, "the summary", u.run(0, "report", dir), fall, "the 1 URL whose clicks", "the clicks of another list")
	wantText(t, "the findings", readText(t, dir, "report.json"), `"check":"clicked-page-lost"`)

	readBack := u.audit(0, site.Origin, "--urls", filepath.Join(dir, "report.xlsx"))
	wantText(t, "the workbook read back", u.run(0, "report", readBack), fall)

	alone := u.audit(0, site.Origin, "--search-console", google.KeyFile)
	otherPages := u.file("Other.csv", twoPeriods+"/b,50,400\n")
	wantText(t, "an attached export of other pages", u.run(0, "report", alone, "--urls", otherPages), fall)
}

func TestSearchConsolesSectionKeepsItsOwnClicks(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, listing(t, "/ /a"))
	u, google := userWithGoogle(t, site)
	google.Clicks = map[string]int{site.URL("/dead"): 3}
	google.EarlierClicks = map[string]int{site.URL("/dead"): 5}
	export := u.file("Pages.csv", twoPeriods+"/dead,0,900\n")
	dir := u.audit(0, site.Origin, "--search-console", google.KeyFile, "--urls", export)
	wantText(t, "the page", readText(t, dir, "report.html"), `<td class="n">3</td><td class="n">5</td>`)
}

func TestAWorkbookOfMixedPeriodsKeepsEachPagesMostClicks(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a"))
	months := u.file("months.csv", twoPeriods+"/a,300,310\n/dead,0,400\n")
	year := u.file("year.csv", "Top pages,Clicks\n/a,900\n")
	dir := u.audit(0, site.Origin, "--urls", months, "--urls", year)
	readBack := u.audit(0, site.Origin, "--urls", filepath.Join(dir, "report.xlsx"))
	printed := u.run(0, "report", readBack)
	wantText(t, "the summary", printed, "400 clicks")
	wantNoText(t, "the summary", printed, "in the earlier period")
}

func TestAnOldDomainsExportShowsNoFall(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a"))
	oldSite := sitetest.Serve(t, listing(t, "/ /a"))
	before := u.audit(0, oldSite.Origin)
	export := u.file("old.csv", twoPeriods+oldSite.URL("/a")+",50,1000\n")
	dir := u.audit(0, site.Origin, "--since", before, "--urls", export)
	printed := u.run(0, "report", dir)
	wantText(t, "the summary", printed, "1,000 in the earlier period", "leave out any clicks there")
	wantNoText(t, "the summary", printed, "fell by")
}

func TestAnExportOfAnotherOfTheSitesHostsShowsItsFall(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a", "pages {other}/a"))
	otherOrigin := site.Expand("{other}")
	export := u.file("other.csv", twoPeriods+otherOrigin+"/a,50,1000\n")
	dir := u.audit(0, site.Origin, "--host", strings.TrimPrefix(otherOrigin, "http://"), "--urls", export)
	wantText(t, "the summary", u.run(0, "report", dir), "fell by 95%")
}

func TestTheOpeningCountsRestoredPagesInAFall(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	const sound = "sitemap /a /b\npages /a /b\n"
	site := sitetest.Serve(t, sitetest.Parse(t, sound))
	u.audit(0, site.Origin)
	site.Become(t, sitetest.Parse(t, "sitemap /a /b\npages /a\n"))
	u.audit(0, site.Origin)
	site.Become(t, sitetest.Parse(t, sound))
	dir := u.audit(0, site.Origin, "--urls", u.file("Pages.csv", "Top pages,Clicks,Previous clicks\n/a,100,200\n/b,0,300\n"))
	wantText(t, "the summary", u.run(0, "report", dir), "1 page that was lost and can be indexed again accounts for 75% of the fall")
}

func TestEveryStepCountsTheBetterPeriodAndSaysSo(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /a\n"+
		"-- /robots.txt --\nUser-agent: *\nDisallow: /assets/\nSitemap: {site}/sitemap.xml\n"+
		"-- /a page --\n<script src=\"/assets/app.js\"></script>{body}\n"))
	dir := u.audit(0, site.Origin, "--urls", u.file("Pages.csv", "Top pages,Clicks,Previous clicks\n/a,30,400\n"))
	wantText(t, "the tickets", readText(t, dir, "fixes", "tickets.md"), "400 clicks in each page's better period")
	wantText(t, "the report", readText(t, dir, "report.html"), "400 clicks in each page&#39;s better period")
}

func TestTheOpeningTellsOfAnOutageInTheLogs(t *testing.T) {
	t.Parallel()
	twelve := strings.Fields(strings.Repeat("/a /b /c /x/d ", 3))
	for name, c := range map[string]struct {
		write func(*logged)
		want  string
	}{
		"one day":    {func(l *logged) { l.hits(9, 9, 503, twelve...) }, ", the server failed (5xx) on 12 of Googlebot's 16 hits."},
		"three days": {func(l *logged) { l.hits(9, 11, 500, twelve...) }, "On 3 days between"},
		"a blip":     {func(l *logged) { l.hits(9, 9, 503, "/a", "/b") }, ""},
		"a firewall": {func(l *logged) { l.hits(9, 9, 403, twelve...) }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLogged(t, fourPages)
			l.hits(1, 30, 200, "/a", "/b", "/c", "/x/d")
			c.write(l)
			summary := l.run(0, "report", l.audit(0, l.site.Origin, l.flags()...))
			if strings.Contains(summary, "the server failed") != (c.want != "") || !strings.Contains(summary, c.want) {
				t.Errorf("want %q in %s", c.want, summary)
			}
		})
	}
}
