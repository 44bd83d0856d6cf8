package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
)

func wantSteps(t *testing.T, run string, titles ...string) {
	t.Helper()
	var report struct{ Plan []struct{ Title string } }
	if err := json.Unmarshal([]byte(readText(t, run, "report.json")), &report); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range report.Plan {
		got = append(got, step.Title)
	}
	if !slices.EqualFunc(got, titles, strings.HasPrefix) {
		t.Errorf("the steps are %q, want %q", got, titles)
	}
}

func TestAdviceOpensAllThatANewRuleLost(t *testing.T) {
	t.Parallel()
	const tags = "/tag/a /tag/b /tag/a/old /tag/b/old"
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / "+tags+"\npages "+tags))
	u.audit(0, site.Origin)
	site.Become(t, sitetest.Parse(t, "sitemap / /tag/a /tag/b\npages "+tags+
		"\n-- /robots.txt --\nUser-agent: *\nDisallow: /admin/\nDisallow: /tag/\nSitemap: {site}/sitemap.xml"))
	run := u.audit(0, site.Origin)
	wantSteps(t, run, "Decide whether the 4 pages in /tag/")
	wantText(t, "the edit", readText(t, run, "fixes", "robots-if-pages-should-rank.diff"), "-Disallow: /tag/")
}

func TestAdviceStartsWithTheNoindexLeftAtLaunch(t *testing.T) {
	t.Parallel()
	const old = "/old/1 /old/2 /old/3 /old/4 /old/5"
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / /a/1 /b/1 "+old+"\npages /a/1 /b/1 "+old))
	u.audit(0, site.Origin)
	site.Become(t, sitetest.Parse(t, "sitemap / /a/1 /b/1\n-- /old/* 301 --\n> Location: /a/1\n"+
		"-- / page --\n> X-Robots-Tag: noindex\n-- /a/1 page --\n> X-Robots-Tag: noindex\n-- /b/1 page --\n> X-Robots-Tag: noindex"))
	clicks := u.file("Pages.csv", "Top pages,Clicks\n"+site.Origin+"/old/1,900\n")
	wantSteps(t, u.audit(0, site.Origin, "--urls", clicks), "Remove the noindex that hides 3 pages")
}

func TestAdviceSendsAnOldRedirectAfterItsPage(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /tours/alps\npages /tours/alps"))
	u.audit(0, site.Origin)
	site.Become(t, sitetest.Parse(t, "sitemap /trips/alps /winter\npages /trips/alps /winter\n"+
		"-- /winter-offer 301 --\n> Location: /tours/alps"))
	clicks := u.file("Pages.csv", "Top pages,Clicks\n"+site.Origin+"/winter-offer,120\n")
	text := readText(t, u.audit(0, site.Origin, "--urls", clicks), "fixes", "redirects.csv")
	wantText(t, "the suggestions", strings.ReplaceAll(text, site.Origin, ""), "/winter-offer,/trips/alps,")
}

func TestAdviceClaimsNoRobotsFileThatStagingWithheld(t *testing.T) {
	t.Parallel()
	live := sitetest.Serve(t, sitetest.Parse(t, "sitemap /a\npages /a"))
	staging := sitetest.Serve(t, sitetest.Parse(t, "-- /robots.txt 401 --\n-- / 401 --"))
	text := readText(t, newUser(t).audit(3, live.Origin, "--staging", staging.Origin, "--rate", "0"), "report.html")
	if !strings.Contains(text, "read from staging") || strings.Contains(text, "The verdicts follow") {
		t.Error("the report should name staging, and no robots.txt")
	}
}

func TestAdviceOnADraftNamesTheRuleThatBlocksListedPages(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / /de/a\npages /de/a\n"+
		"-- / page --\n<script src=/js/1.js></script><script src=/js/2.js></script>\n-- /js/* --\n> Content-Type: text/javascript\n;"))
	draft := u.file("draft.txt", "User-agent: *\nDisallow: /js/\nDisallow: /de/\n")
	wantText(t, "the report", readText(t, u.audit(0, site.Origin, "--robots", draft), "report.html"), "by line 3 of the draft")
}

func TestAdviceCountsTheClicksThatARefusalCost(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /a\npages /a"))
	var log strings.Builder
	for _, day := range []string{"12", "13", "14"} {
		log.WriteString("192.0.2.7 - - [" + day + `/Mar/2026:10:00:00 +0000] "GET /a HTTP/1.1" 403 512 "-" "Googlebot/2.1"` + "\n")
	}
	ranges := filepath.Dir(u.file("googlebot.json", `{"prefixes": [{"ipv4Prefix": "192.0.2.0/27"}]}`))
	clicks := u.file("Pages.csv", "Top pages,Clicks,Previous clicks\n"+site.Origin+"/a,10,900\n")
	run := u.audit(0, site.Origin, "--logs", u.file("access.log", log.String()), "--bot-ranges", ranges, "--urls", clicks)
	wantSteps(t, run, "Stop turning")
	wantText(t, "the report", readText(t, run, "report.html"), "900 clicks")
}

func TestAdviceOnStagingIsOneStepAtLaunch(t *testing.T) {
	t.Parallel()
	live := sitetest.Serve(t, sitetest.Parse(t, "sitemap /"))
	staging := sitetest.Serve(t, sitetest.Parse(t,
		"sitemap /\n-- /robots.txt --\nUser-agent: *\nDisallow: /\n-- / page --\n> X-Robots-Tag: noindex"))
	u := newUser(t)
	u.audit(0, live.Origin)
	wantSteps(t, u.audit(0, live.Origin, "--staging", staging.Origin), "At launch, remove")
}

func TestAPlatformsOwnBlockIsNoGap(t *testing.T) {
	t.Parallel()
	for folder, isGap := range map[string]bool{"/wp-admin/": false, "/members/": true} {
		site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /\n-- /robots.txt --\nUser-agent: *\nDisallow: "+folder+
			"\nSitemap: {site}/sitemap.xml\n-- / page --\n"+
			"<meta name=generator content='WordPress 6.8'>{body}<a href="+folder+">Log in</a>"))
		text := readText(t, newUser(t).audit(0, site.Origin, "--follow-links"), "report.html")
		if strings.Contains(text, "what the block hides there is unknown") != isGap {
			t.Errorf("%s: the report should name a gap: %v", folder, isGap)
		}
	}
}

func TestExplainGivesBothPeriodsClicks(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap /a\npages /a"))
	clicks := u.file("Pages.csv", "Top pages,Clicks,Previous clicks\n"+site.Origin+"/a,30,400\n")
	text := u.run(0, "explain", "/a", "--run", u.audit(0, site.Origin, "--urls", clicks))
	wantText(t, "the explanation", strings.Join(strings.Fields(text), " "), "Clicks: 30", "Earlier clicks: 400")
}
