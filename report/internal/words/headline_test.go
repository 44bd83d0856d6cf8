package words

import (
	"testing"

	"seoaudit/check"
	"seoaudit/record"
	"seoaudit/robots"
)

func TestHeadlineGivesTheLossAndClaimsNothingUnknown(t *testing.T) {
	complete, inconclusive := check.Coverage{Complete: true}, check.Coverage{Inconclusive: true}
	mixed := check.Tally{check.Indexable: 120, check.Blocked: 24, check.Redirect: 19}
	for _, c := range []struct {
		want     string
		tally    check.Tally
		coverage check.Coverage
		crawler  string
		noPages  bool
	}{
		{"43 of 163 pages cannot appear in Google.", mixed, complete, "googlebot", false},
		{"43 of 163 pages cannot appear in Bing.", mixed, complete, "bingbot", false},
		{"43 of 163 pages cannot be indexed by GPTBot.", mixed, complete, "gptbot", false},
		{"All 4 pages in the sitemap can appear in Google.", check.Tally{check.Indexable: 4}, complete, "googlebot", false},
		{"All 4 sitemap pages that the audit found can appear in Google.",
			check.Tally{check.Indexable: 4}, check.Coverage{}, "googlebot", false},
		{"The one page in the sitemap cannot appear in Google.", check.Tally{check.Noindex: 1}, complete, "googlebot", false},
		{"At least 2 of 10 pages cannot appear in Google; 5 were not checked.",
			check.Tally{check.Indexable: 3, check.Broken: 2, check.NotFetched: 4, check.Unverified: 1}, complete, "googlebot", false},
		{"3 of 4 pages can appear in Google; the other 1 was not checked.",
			check.Tally{check.Indexable: 3, check.Unverified: 1}, complete, "googlebot", false},
		{"The audit could not establish which pages can appear in Google.", check.Tally{}, complete, "googlebot", false},
		{"The audit could not establish which pages can appear in Google.",
			check.Tally{check.Blocked: 1, check.Unverified: 9}, inconclusive, "googlebot", false},
		{"robots.txt blocks 0 of 9 pages; no pages were fetched.", check.Tally{check.NotFetched: 9}, complete, "googlebot", true},
	} {
		crawler, err := robots.Lookup(c.crawler)
		if err != nil {
			t.Fatal(err)
		}
		site := &check.Site{Run: &record.Run{Settings: record.Settings{NoPages: c.noPages}}, Crawler: crawler, Coverage: c.coverage}
		if got := Headline(site, c.tally, true).String(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestOldAddressesThatWorkAreNoLossOnASiteWithoutASitemap(t *testing.T) {
	moved, dead := check.Unmet("", true), check.Unmet("", true)
	moved.Verdict, dead.Verdict = check.Redirect, check.Broken
	site := &check.Site{Run: &record.Run{}, RedirectMap: []check.MapRow{
		{From: moved, Result: check.MapOK}, {From: moved, Result: check.MapOK}, {From: dead, Result: check.MapMissing},
	}}
	site.Crawler.Token = "googlebot"
	got := Headline(site, check.Tally{check.Indexable: 3, check.Redirect: 1, check.Broken: 1}, false).String()
	if want := "1 of 4 pages cannot appear in Google."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClickedURLsThatWereNotReadAreNoLoss(t *testing.T) {
	got := ClickedLine(check.Tally{check.Indexable: 9, check.NotFetched: 91}, 0).String()
	if want := "Of 100 URLs that have clicks or were given in a list: 9 indexable, 91 not fetched."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
