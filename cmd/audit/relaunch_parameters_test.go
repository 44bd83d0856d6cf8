package main

import (
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
	"seoaudit/report"
)

// titledPage describes a page. Those with the same name for their text have the same text.
func titledPage(path, title, text string) string {
	return "-- " + path + " page text=" + text + " --\n<title>" + title + "</title>\n"
}

func TestAPageThatAParameterChoseIsLostToTheHomePage(t *testing.T) {
	t.Parallel()
	const post, campaign, route = "/?p=12", "/?utm_source=news", "/index.php?route=common/home"
	const toHome, toPost = `<link rel="canonical" href="/">` + "\n", `<link rel="canonical" href="/?p=12">` + "\n"
	home, sale := titledPage("/", "The shop", "home"), titledPage("/", "The shop - Sale", "home")
	before := func(path, title, text string) string {
		return "sitemap / " + path + "\n" + titledPage(path, title, text) + home
	}
	sentHome := func(path, newHome string) string { return "sitemap /\n" + redirectTo(path, "/") + newHome }
	cases := map[string]struct {
		audits []string
		lost   bool
	}{
		"a post":             {[]string{before(post, "Post", "post"), sentHome(post, home)}, true},
		"a post, a month on": {[]string{before(post, "Post", "post"), sentHome(post, home), sentHome(post, sale)}, true},
		"a post whose parameter is now ignored": {[]string{
			before(post, "Post", "post"), "sitemap /\n" + titledPage(post, "The shop", "home") + toHome + home,
		}, true},
		"a post, when the home page moves too": {[]string{
			before(post, "Post", "post"),
			"sitemap /en/\n" + redirectTo(post, "/en/") + redirectTo("/", "/en/") + titledPage("/en/", "The shop", "home"),
		}, true},
		"a page by name": {[]string{before("/?page=about", "About", "about"), sentHome("/?page=about", home)}, true},
		"a post that is now the home page": {[]string{
			before(post, "Post", "post"), sentHome(post, titledPage("/", "Post", "post")),
		}, false},
		"the same text": {[]string{before(post, "The shop - Page 1", "home"), sentHome(post, home)}, false},
		"a page number": {[]string{before("/?page=2", "Page 2", "more"), sentHome("/?page=2", home)}, false},
		"a language":    {[]string{before("/?lang=de", "Der Laden", "german"), sentHome("/?lang=de", home)}, false},
		"an offset":     {[]string{before("/?start=10", "More", "more"), sentHome("/?start=10", home)}, false},
		"a page number and a campaign": {[]string{
			before("/?product-page=2&utm_source=x", "More", "more"), sentHome("/?product-page=2&utm_source=x", home),
		}, false},
		"a language of the home page's long address": {[]string{
			"sitemap / " + route + " " + route + "&language=de-de\n" + titledPage(route+"&language=de-de", "Der Laden", "german") +
				titledPage(route, "The shop", "home") + home,
			"sitemap /\n" + redirectTo(route+"&language=de-de", "/") + redirectTo(route, "/") + home,
		}, false},
		"an id called page": {[]string{before("/?page=4711", "Post", "post"), sentHome("/?page=4711", home)}, true},
		"a post, after the home page failed": {[]string{
			before(post, "Post", "post"), "sitemap / /?p=12\n" + titledPage(post, "Post", "post") + "-- / 500 --\n", sentHome(post, home),
		}, true},
		"a post, ignored and then redirected": {[]string{
			before(post, "Post", "post"), before(post, "The shop", "home"), sentHome(post, home),
		}, true},
		"a post whose text is now the home page's": {[]string{
			before(post, "Welcome", "post"), sentHome(post, titledPage("/", "The shop", "post")),
		}, false},
		"the home page's canonical": {[]string{before(post, "Start", "start") + toPost, sentHome(post, home)}, false},
		"a named language":          {[]string{before("/?language=german", "Laden", "german"), sentHome("/?language=german", home)}, false},
		"a language and a region":   {[]string{before("/?l=pt-BR", "A loja", "portuguese"), sentHome("/?l=pt-BR", home)}, false},
		"a language and a script":   {[]string{before("/?l=sr-Latn", "Radnja", "serbian"), sentHome("/?l=sr-Latn", home)}, false},
		"a town called l":           {[]string{before("/?l=st-louis", "St Louis", "town"), sentHome("/?l=st-louis", home)}, true},
		"an id called sid":          {[]string{before("/?sid=12", "Post", "post"), sentHome("/?sid=12", home)}, true},
		"a copy, after the home page was odd once": {[]string{
			"sitemap / /?ref=nav\n" + titledPage("/?ref=nav", "The shop", "home") + titledPage("/", "Spring sale", "sale"),
			before("/?ref=nav", "The shop", "home"), sentHome("/?ref=nav", titledPage("/", "The new shop", "new")),
		}, false},
		"a copy that was gone while the title changed": {[]string{
			before(campaign, "The shop", "home"), "sitemap /\n-- " + campaign + " 404 --\n" + sale, sentHome(campaign, sale),
		}, false},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			site := sitetest.Serve(t, sitetest.Parse(t, c.audits[0]))
			dir := u.audit(0, site.Origin)
			for _, later := range c.audits[1:] {
				site.Become(t, sitetest.Parse(t, later))
				dir = u.audit(0, site.Origin)
			}
			if lost := strings.Contains(readText(t, dir, report.JSONFile), `"check":"page-lost"`); lost != c.lost {
				t.Errorf("lost = %t, want %t", lost, c.lost)
			}
		})
	}
}

func TestAMoveToAnotherParameterIsLostOnlyToTheSitesNoindex(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	home := titledPage("/", "The shop", "home")
	site := sitetest.Serve(t, sitetest.Parse(t, "sitemap / /?p=12\n"+titledPage("/?p=12", "Post", "post")+home))
	u.audit(0, site.Origin)
	hidden := titledPage("/?post=12", "Post", "post") + noindexMarkup + "\n" + home + noindexMarkup + "\n"
	site.Become(t, sitetest.Parse(t, "sitemap / /?post=12\n"+redirectTo("/?p=12", "/?post=12")+hidden))
	if html := readText(t, u.audit(0, site.Origin), "report.html"); strings.Contains(html, "lead to no replacement") {
		t.Error("the report blames the redirect")
	}
}

type pageChanges struct{ Lost, Moved []struct{ URL string } }

func TestADiffOfUnrelatedRunsTellsAPageFromACopyOfHome(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	home := titledPage("/", "The shop", "home")
	pages := titledPage("/?p=12", "Post", "post") + titledPage("/?ref=news", "The shop", "offers") +
		titledPage("/?pn=2", "More", "more") + home + `<link rel="next" href="/?pn=2">` + "\n"
	const sitemap = "sitemap / /?p=12 /?ref=news /?pn=2\n"
	site := sitetest.Serve(t, sitetest.Parse(t, sitemap+pages))
	first := u.audit(0, site.Origin)
	site.Become(t, sitetest.Parse(t, sitemap+redirectTo("/?p=12", "/")+redirectTo("/?pn=2", "/")+redirectTo("/?ref=news", "/")+home))
	diff := decode[pageChanges](t, u.run(0, "diff", first, newUser(t).audit(0, site.Origin), "--json"))
	if len(diff.Lost) != 1 || diff.Lost[0].URL != site.URL("/?p=12") || len(diff.Moved) != 2 {
		t.Errorf("got %+v, want the post lost and the others moved", diff)
	}
}

func TestADiffOfUnrelatedRunsKnowsTheLaterPagesOfEveryHomeAddress(t *testing.T) {
	t.Parallel()
	const first, second = "/?lang=de", "/?lang=de&pn=2"
	u := newUser(t)
	home := titledPage("/", "The shop", "home")
	german := titledPage(first, "Der Laden", "german") + `<link rel="next" href="` + second + `">` + "\n"
	const sitemap = "sitemap / " + first + " " + second + "\n"
	site := sitetest.Serve(t, sitetest.Parse(t, sitemap+titledPage(second, "Mehr", "more")+german+home))
	earlier := u.audit(0, site.Origin)
	site.Become(t, sitetest.Parse(t, sitemap+redirectTo(second, "/")+german+home))
	diff := decode[pageChanges](t, u.run(0, "diff", earlier, newUser(t).audit(0, site.Origin), "--json"))
	if len(diff.Lost) != 0 || len(diff.Moved) != 1 {
		t.Errorf("got %+v, want the second page moved", diff)
	}
}
