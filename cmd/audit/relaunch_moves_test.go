package main

import (
	"fmt"
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
	"seoaudit/report"
)

const (
	noindexMarkup = `<meta name="robots" content="noindex">`
	onWordPress   = `<meta name="generator" content="WordPress 6.8">`
)

type findingChanges struct {
	New, Fixed, Open int
	NotRechecked     int `json:"not_rechecked"`
}

func changesIn(t *testing.T, run string) findingChanges {
	t.Helper()
	return decode[struct{ Changes findingChanges }](t, readText(t, run, report.JSONFile)).Changes
}

// pageWith is a case's response for a page with a text of its own, and some markup in its head.
func pageWith(address, text, head string) string {
	return fmt.Sprintf("-- %s page text=%s --\n%s\n", address, text, head)
}

func redirectTo(from, to string) string {
	return fmt.Sprintf("-- %s 301 --\n> Location: %s\n", from, to)
}

// movedUnder redirects each address to the same path in a folder.
func movedUnder(folder, addresses string) (redirects, targets string) {
	for address := range strings.FieldsSeq(addresses) {
		redirects += redirectTo(address, folder+address)
		targets += " " + folder + address
	}
	return redirects, targets
}

func wantNoText(t *testing.T, what, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("%s says %q", what, part)
		}
	}
}

func TestAFaultThatWentWithItsAddressIsNotFixed(t *testing.T) {
	t.Parallel()
	const rules = "-- /robots.txt --\nUser-agent: *\nDisallow: /legacy\nSitemap: {site}/sitemap.xml\n"
	posts := pagesUnder("/post-", 5)
	redirects, movedPosts := movedUnder("/blog", posts)
	hidden := "sitemap / /x\n" + pageWith("/x", "x", noindexMarkup)
	for name, c := range map[string]struct {
		before, after string
		want          findingChanges
		says          string
	}{
		"still hidden at a new address": {
			hidden, "sitemap / /blog/x\n" + pageWith("/blog/x", "x", noindexMarkup), findingChanges{Open: 1}, "",
		},
		"still without a canonical after a redirect": {
			"sitemap / /x\n-- /x page bare --", "sitemap / /y\n-- /y page bare --\n" + redirectTo("/x", "/y"), findingChanges{Open: 1}, "",
		},
		"still hidden after a temporary redirect": {
			hidden, "sitemap / /x /y\n" + pageWith("/y", "x", noindexMarkup) + "-- /x 302 --\n> Location: /y\n",
			findingChanges{New: 3, NotRechecked: 1}, "",
		},
		"redirected to a page with the same fault": {
			"sitemap / /x /y\n-- /x page bare --\n-- /y page bare --", "sitemap / /y\n-- /y page bare --\n" + redirectTo("/x", "/y"),
			findingChanges{Open: 1, NotRechecked: 1}, "",
		},
		"unseen in a relaunch": {
			"sitemap / /x" + posts + "\npages" + posts + "\n" + pageWith("/x", "x", noindexMarkup),
			"sitemap /" + movedPosts + "\npages" + movedPosts + "\n" + redirects, findingChanges{NotRechecked: 1}, "",
		},
		"moved out from under a rule": {
			"sitemap / /legacy-1\n" + rules + pageWith("/legacy-1", "x", ""),
			"sitemap / /blog/legacy-1\n" + rules + pageWith("/blog/legacy-1", "x", ""),
			findingChanges{NotRechecked: 1}, "1 page that robots.txt blocked at its old address can be indexed at its new one",
		},
		"opened at its new address": {
			hidden, "sitemap / /blog/x\n" + pageWith("/blog/x", "x", ""),
			findingChanges{Fixed: 1}, "1 page that was marked noindex at its old address can be indexed at its new one",
		},
		"taken out of the sitemap": {hidden, "sitemap / /new\npages /new", findingChanges{Fixed: 1}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			site := sitetest.Serve(t, sitetest.Parse(t, c.before))
			u.audit(0, site.Origin)
			site.Become(t, sitetest.Parse(t, c.after))
			run := u.audit(0, site.Origin)
			if got := changesIn(t, run); got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
			wantText(t, "the report", readText(t, run, "report.html"), c.says)
		})
	}
}

func TestStagingsNoindexOpensNoMovedPage(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	live := sitetest.Serve(t, sitetest.Parse(t, "sitemap / /x\n"+pageWith("/x", "x", noindexMarkup)))
	u.audit(0, live.Origin)
	staging := sitetest.Serve(t, sitetest.Parse(t,
		"sitemap / /blog/x\n"+pageWith("/", "home", noindexMarkup)+pageWith("/blog/x", "x", noindexMarkup)))
	run := u.audit(0, live.Origin, "--staging", staging.Origin)
	wantNoText(t, "the report", readText(t, run, "report.html"), "at its old address")
	if got := changesIn(t, run); got.Fixed > 0 {
		t.Errorf("got %+v, want nothing fixed", got)
	}
}

func TestPagesThatMoveUnderTheSitesNoindexAreLostToIt(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	posts := pagesUnder("/post-", 5)
	site := sitetest.Serve(t, listing(t, "/"+posts))
	u.audit(0, site.Origin)
	redirects, movedPosts := movedUnder("/blog", posts)
	closed := "-- /robots.txt --\nUser-agent: *\nDisallow:\n" + redirects + pageWith("/", "home", onWordPress+noindexMarkup)
	rows := "Old,New\n"
	for address := range strings.FieldsSeq(movedPosts) {
		closed += pageWith(address, address, onWordPress+noindexMarkup)
		rows += strings.TrimPrefix(address, "/blog") + "," + address + "\n"
	}
	site.Become(t, sitetest.Parse(t, closed))
	run := u.audit(0, site.Origin, "--redirects", u.file("map.csv", rows))
	wantSteps(t, run, "Remove the noindex that hides 6 pages")
	wantText(t, "the report", readText(t, run, "report.html"), "The whole site is now closed to Google", "6 of 6 pages cannot",
		"5 others lead where they should", "leaves out 5 of these URLs: they redirect", "(1 page): A noindex tag in the page")
}

func TestOnlyWordPressStagingIsExcusedItsSitemap(t *testing.T) {
	t.Parallel()
	for marks, steps := range map[string][]string{onWordPress: {"At launch"}, "": {"Publish a sitemap", "At launch"}} {
		live := sitetest.Serve(t, sitetest.Parse(t, "sitemap /"))
		staging := sitetest.Serve(t, sitetest.Parse(t,
			"-- /robots.txt --\nUser-agent: *\nDisallow:\n"+pageWith("/", "home", marks+noindexMarkup)))
		wantSteps(t, newUser(t).audit(0, live.Origin, "--staging", staging.Origin), steps...)
	}
}

func TestWordPressStagingIsExcusedOnlyAMissingSitemap(t *testing.T) {
	t.Parallel()
	for status, steps := range map[string][]string{"404": {"At launch"}, "500": {"Restore", "At launch"}} {
		live := sitetest.Serve(t, sitetest.Parse(t, "sitemap /"))
		staging := sitetest.Serve(t, sitetest.Parse(t, "-- /sitemap.xml "+status+" --\n"+pageWith("/", "home", onWordPress+noindexMarkup)))
		wantSteps(t, newUser(t).audit(0, live.Origin, "--staging", staging.Origin), steps...)
	}
}

func TestARelaunchsCountsAgree(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a /b /clicked /retired /story"))
	u.audit(0, site.Origin)
	site.Become(t, listing(t, "/ /a", "-- /retired 410 --\n"+redirectTo("/story", "/")))
	clicks := u.file("Pages.csv", "Top pages,Clicks\n"+site.Origin+"/clicked,90\n"+site.Origin+"/story,10\n")
	run := u.audit(0, site.Origin, "--urls", clicks, "--redirects", u.file("map.csv", "Old,New\n/retired,410\n/story,/\n"))
	text := readText(t, run, "report.html")
	wantText(t, "the report", text, "3 pages that could appear", "1 other page was retired", "4 lost",
		"1 of 2 rows of the redirect map works", "Leads as mapped, but to no replacement", "Bring back 3 pages (/b and others)")
	wantNoText(t, "the report", text, "and others), which had visitors", "more reason")
}

func TestTheOpeningCountsAllNoindexTagsInOnePoint(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, listing(t, "/ /a /b"))
	u.audit(0, site.Origin)
	otherTag := `<meta name="robots" content="noindex, follow">`
	site.Become(t, sitetest.Parse(t, "sitemap / /a /b\n"+pageWith("/a", "a", noindexMarkup)+pageWith("/b", "b", otherTag)))
	wantText(t, "the summary", u.run(0, "report", u.audit(0, site.Origin)), "Lost (2 pages): A noindex tag")
}

func TestAStepSaysThePagesInAFolderOnlyOfAll(t *testing.T) {
	t.Parallel()
	for listed, title := range map[string]string{
		"/blog/a /blog/b /blog/":             "Decide whether the 2 pages in /blog/ should",
		"/blog/a /blog/b /blog/open":         "Decide whether the pages /blog/a and /blog/b should",
		"/blog/a /blog/b /blog/c /blog/open": "Decide whether 3 of the pages in /blog/ (/blog/a and others) should",
	} {
		responses := "-- /blog/ page --\n-- /blog/open page --\n-- /blog/* page --\n" + noindexMarkup
		site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / "+listed+"\n"+responses))
		wantSteps(t, newUser(t).audit(0, site.Origin), title)
	}
}

func TestPlainRedirectsToOnePageAreNotBlamedOnCookies(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / /story /old/1 /old/2 /old/3\npages /story\n"+redirectTo("/old/*", "/story")))
	text := readText(t, newUser(t).audit(0, site.Origin), "fixes", "edits-sitemap.csv")
	wantText(t, "the edits", text, "make its address serve the page itself")
	wantNoText(t, "the edits", text, "cookies")
}

func TestOnlyACopyOfTheHomePageMovesToIt(t *testing.T) {
	t.Parallel()
	const home = "-- / page --\n<title>The shop</title>\n"
	const moved, lost = "1 page has moved", "now redirects, with no lasting replacement"
	for _, c := range []struct{ path, title, want string }{
		{"/home/", "The shop", moved},
		{"/home/", "Homeware", lost},
	} {
		u := newUser(t)
		site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / "+c.path+"\n-- "+c.path+" page --\n<title>"+c.title+"</title>\n"+home))
		u.audit(0, site.Origin)
		site.Become(t, sitetest.Parse(t, "sitemap /\n"+redirectTo(c.path, "/")+home))
		wantText(t, "the report on "+c.path, readText(t, u.audit(0, site.Origin), "report.html"), c.want)
	}
}
