package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"seoaudit/audit"
	"seoaudit/check"
	"seoaudit/internal/fix"
	"seoaudit/internal/plan"
	"seoaudit/internal/sitetest"
	"seoaudit/page"
	"seoaudit/record"
)

func numbered(start string, n int) (paths string) {
	for i := range n {
		paths += fmt.Sprintf(" %s%d", start, i)
	}
	return paths
}

// pagesWith makes a response for each of some paths.
func pagesWith(paths, head string) (text string) {
	for _, path := range strings.Fields(paths) {
		text += "-- " + path + " page --\n" + head + "\n"
	}
	return text
}

const noindex = `<meta name=robots content=noindex>`

const brokenJSON = `<script type="application/ld+json">{"a":,}</script>`

// otherRule keeps a group from being left empty, which would take an empty Disallow.
const otherRule = "\nDisallow: /admin/"

// listing starts a case whose sitemap lists some paths. Those that get no response of their own are healthy.
func listing(paths string, responses ...string) string {
	text := strings.Join(responses, "")
	healthy := slices.DeleteFunc(strings.Fields(paths), func(path string) bool { return strings.Contains(text, "-- "+path+" ") })
	return "sitemap / " + paths + "\npages /spare " + strings.Join(healthy, " ") + "\n" + text
}

// judge audits a case without following its links.
func judge(t *testing.T, text string, change func(*audit.Options)) *check.Site {
	t.Helper()
	site := sitetest.Serve(t, sitetest.Parse(t, text))
	options := audit.Options{Out: t.TempDir(), Network: site.Network(), Settings: record.Settings{Site: site.Origin, Rate: new(0.0)}}
	if change != nil {
		change(&options)
	}
	result, err := audit.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Site
}

func withClicks(path string, clicks int) func(*audit.Options) {
	return func(o *audit.Options) { o.URLs = []record.Given{{URL: path, Clicks: clicks}} }
}

var (
	outlet  = numbered("/outlet/", 6)
	tours   = numbered("/en/tours/", 2) + numbered("/de/tours/", 2) + numbered("/tours/", 2)
	shop    = numbered("/p/", 6)
	scripts = `<script src=/_next/static/b2.js></script><link rel=stylesheet href=/_next/static/a1.css>`
)

var planCases = []struct {
	name, site string
	options    func(*audit.Options)
	// titles holds every step's, in order. says holds parts of the first step: "action | otherwise | owner | URLs".
	titles, says []string
}{
	{name: "one folder, half of it noindex",
		site:   listing(outlet, robotsWith("Disallow: /outlet/"+otherRule), pagesWith(numbered("/outlet/", 3), noindex)),
		titles: []string{"Decide whether the 6 pages in /outlet/ should be found"},
		says:   []string{"looks meant", "noindex to the 3 pages", "delete “Disallow: /outlet/”", "| If the pages should be found", "| 6"}},
	{name: "a block without evidence",
		site:   listing(outlet, robotsWith("Disallow: /outlet/"+otherRule)),
		titles: []string{"Decide whether the 6 pages in /outlet/ should be found"},
		says:   []string{"If the pages should be found, delete “Disallow: /outlet/” from robots.txt (line 2).", "keep the rule", "| SEO"}},
	{name: "a block on a page with clicks",
		site: listing("/sale", robotsWith("Disallow: /sale"+otherRule)), options: withClicks("/sale", 9),
		titles: []string{"Decide whether the page /sale should be found"}, says: []string{"looks like a mistake: delete"}},
	{name: "a rule behind a rule",
		site:   listing("/a/b/1 /a/b/2", robotsWith("Disallow: /a/\nDisallow: /a/b/")),
		titles: []string{"Decide whether the 2 pages in /a/b/ should be found"},
		says:   []string{"“Disallow: /a/” and “Disallow: /a/b/”"}},
	{name: "overreach",
		site:   listing("/cart /cartoons/1 /cartoons/2", robotsWith("Disallow: /cart"), pagesWith("/", "{body}<a href=/cart.php>Cart</a>")),
		titles: []string{"Unblock the 2 pages in /cartoons/, caught by a rule for other addresses"},
		says:   []string{"“Disallow: /cart$”, “Disallow: /cart/”, “Disallow: /cart?” and “Disallow: /cart.”", "Take the page /cart,"}},
	{name: "a template in three languages",
		site:   listing(tours+" /de/about", pagesWith(tours, `<meta name=robots content="noindex, noarchive">`)),
		titles: []string{"Decide whether the 6 pages in /tours/ in 3 languages should be found"},
		says:   []string{`with “<meta name="robots" content="noarchive">”`, "| Developer | 6"}},
	{name: "a rule for each language",
		site:   listing("/en/sale/1 /de/sale/1", robotsWith("Disallow: /en/sale/\nDisallow: /de/sale/"+otherRule)),
		titles: []string{"Decide whether the 2 pages in /sale/ in 2 languages should be found"},
		says:   []string{"delete “Disallow: /en/sale/” and “Disallow: /de/sale/”"}},
	{name: "different sections of two languages",
		site:   listing("/en/tours/1 /en/tours/2 /de/blog/1", pagesWith("/en/tours/1 /en/tours/2 /de/blog/1", noindex)),
		titles: []string{"Decide whether the 2 pages in /en/tours/ should be found", "Decide whether the page /de/blog/1 should be found"}},
	{name: "unrelated faults",
		site: listing(outlet+" /b/1 /b/2 /h/1", robotsWith("Disallow: /outlet/"+otherRule),
			pagesWith("/b/1 /b/2", noindex), "-- /h/1 404 --\n"),
		titles: []string{"Decide whether the 6 pages in /outlet/ should be found", "Decide whether the 2 pages in /b/ should be found",
			"Restore, redirect or retire the page /h/1, now showing an error"}},
	{name: "two faults on every page, and one dead entry",
		site: listing(shop+" /gone", robotsWith("Disallow: /_next/"), pagesWith(shop, scripts+"<meta name=robots content=nofollow>"),
			"-- /gone 404 --\n"),
		titles: []string{"Unblock the styles, scripts or images needed by the 6 pages in /p/",
			"Restore, redirect or retire the page /gone, now showing an error",
			"Let search engines follow the links on the 6 pages in /p/"},
		says: []string{"Add “Allow: /_next/*.css$”, “Allow: /_next/*.css?”, “Allow: /_next/*.js$” and “Allow: /_next/*.js?”",
			"| Developer | 6"}},
	{name: "clicks outweigh pages",
		site: listing(outlet+" /gone", pagesWith(outlet, noindex), "-- /gone 404 --\n"), options: withClicks("/gone", 50),
		titles: []string{"Restore, redirect or retire the page /gone, now showing an error",
			"Decide whether the 6 pages in /outlet/ should be found"}},
	{name: "a draft's own fault",
		site: listing(outlet+" /a", pagesWith(outlet, noindex)),
		options: func(o *audit.Options) {
			o.Draft = []byte("User-agent: *\nDisallow: /a\nSitemap: " + o.Site + "/sitemap.xml\n")
		},
		titles: []string{"Decide whether the page /a should be found", "Decide whether the 6 pages in /outlet/ should be found"}},
	{name: "no robots.txt",
		site:   listing("/a", "-- /robots.txt 404 --\n"),
		titles: []string{"Create robots.txt and name the sitemap in it"},
		says:   []string{"“User-agent: *”, “Disallow:” and “Sitemap: http"}},
	{name: "a site that is hidden whole",
		site:   listing("/a/1 /b/1 /c", pagesWith("/ /a/1 /b/1 /c", noindex)),
		titles: []string{"Remove the noindex that hides 4 pages across the site from search"}, says: []string{"Remove “<meta"}},
	{name: "a site that is blocked whole",
		site:   listing("/a/1 /c", robotsWith("Disallow: /")),
		titles: []string{"Let search engines into the site, which robots.txt line 2 closes"},
		says:   []string{"Replace “Disallow: /”", "| 3"}},
	{name: "a moved page",
		site:   listing("/old", "-- /old 301 --\n> Location: /spare\n"),
		titles: []string{"Retire the old address of the page /old, which has moved"}, says: []string{"replace /old with /spare."}},
	{name: "a misspelt tag",
		site:   listing("/a", pagesWith("/a", "<meta name=robots content=no-index>")),
		titles: []string{"Correct the miswritten instruction to search engines on the page /a"}, says: []string{`content="noindex">”.`}},
	{name: "no canonical in two folders",
		site:   listing("/a/1 /b/1 /b/2", "-- /a/1 page bare --\n-- /b/1 page bare --\n-- /b/2 page bare --\n"),
		titles: []string{"Add a tag that names the preferred address (canonical) to the 3 pages in /a/ and /b/"}},
	{name: "one template's fault in every folder",
		site: listing("/a/1 /a/2 /b/1 /c/1", pagesWith("/ /a/1 /a/2 /b/1 /c/1", "<meta name=robots content=nofollow>"+brokenJSON)),
		titles: []string{"Let search engines follow the links on 5 pages across the site",
			"Correct the structured data on 5 pages across the site"}},
	{name: "one fault in two of many folders",
		site:   listing("/a/1 /a/2 /b/1 /c/1", pagesWith("/a/1 /a/2 /b/1", brokenJSON)),
		titles: []string{"Correct the structured data on the 2 pages in /a/", "Correct the structured data on the page /b/1"}},
	{name: "one canonical on every page",
		site:   listing(shop+outlet+tours, pagesWith(shop+outlet+tours, "<link rel=canonical href={site}/>")),
		titles: []string{"Stop marking 18 pages across the site as a copy of the home page"}},
	{name: "copies in two folders",
		site:   listing("/a/1 /b/1", "-- /a/1 page text=same --\n-- /b/1 page text=same --\n"),
		titles: []string{"Choose one address for the text that is repeated on the pages /a/1 and /b/1"}},
}

func TestPlans(t *testing.T) {
	t.Parallel()
	for _, tt := range planCases {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			site := judge(t, tt.site, tt.options)
			p := plan.Make(site, site.Causes)
			var titles []string
			placed := slices.Clone(p.Aside)
			for _, step := range p.Steps {
				titles = append(titles, step.Title.String())
				placed = append(placed, step.Causes...)
				checkAgreesWithFixFiles(t, site, step)
			}
			if !slices.Equal(titles, tt.titles) {
				t.Fatalf("got  %q\nwant %q", titles, tt.titles)
			}
			if len(placed) != len(site.Causes) {
				t.Errorf("%d of %d causes are placed", len(placed), len(site.Causes))
			}
			first := p.Steps[0]
			text := fmt.Sprintf("%s | %s | %s | %d", first.Action, first.Otherwise, first.Owner, first.URLs)
			for _, part := range tt.says {
				if !strings.Contains(text, part) {
					t.Errorf("%q is missing from: %s", part, text)
				}
			}
		})
	}
}

func checkAgreesWithFixFiles(t *testing.T, site *check.Site, step *plan.Step) {
	t.Helper()
	if step.Edit == nil || step.Edit.Line == 0 {
		return
	}
	safe, ifRanking := fix.Proposals(site)
	agrees := func(p *fix.Proposal) bool {
		if p == nil {
			return false
		}
		lines := strings.Split(string(p.Text), "\n")
		differs := func(line string) bool { return slices.Contains(lines, line) != slices.Contains(step.Edit.After, line) }
		return !slices.ContainsFunc(slices.Concat(step.Edit.Before, step.Edit.After), differs)
	}
	if !agrees(safe) && !agrees(ifRanking) {
		t.Errorf("no fix file makes the edit %+v", step.Edit)
	}
}

// BenchmarkMake plans for folders of 75 pages, each with two causes that join.
func BenchmarkMake(b *testing.B) {
	for _, folders := range []int{1000, 4000} {
		b.Run(fmt.Sprint(2*folders, " causes"), func(b *testing.B) {
			site := hiddenFolders(b, folders)
			for b.Loop() {
				if p := plan.Make(site, site.Causes); len(p.Steps) < folders || len(p.Steps) > folders+2 {
					b.Fatalf("%d causes make %d steps", len(site.Causes), len(p.Steps))
				}
			}
		})
	}
}

func hiddenFolders(b *testing.B, folders int) *check.Site {
	const origin = "https://example.com"
	urls := &record.URLs{}
	run := &record.Run{Home: []record.ID{urls.Add(origin + "/")}, Site: record.Site{Origins: []string{origin}}}
	list := &record.Sitemap{URL: urls.Add(origin + "/sitemap.xml"), Status: 200}
	run.Sitemaps = []record.SitemapRoot{{URL: list.URL, Via: record.Declared}}
	for i := range 75 * folders {
		list.Listings = append(list.Listings, record.Listing{URL: urls.Add(fmt.Sprintf("%s/f%d/%d", origin, i/75, i))})
	}
	seen := page.Observation{Status: 200, HTML: true, Words: 300,
		Tags: []page.Tag{{Source: page.Head, Name: "robots", Content: "index, noindex"}}}
	pages := func(each func(*record.Page)) error {
		for _, l := range list.Listings {
			each(&record.Page{URL: l.URL, Observation: seen})
		}
		return nil
	}
	site, err := check.Judge(&record.Record{
		Run: run, URLs: urls, States: slices.Repeat([]record.State{record.Fetched}, urls.Len()), Pages: pages,
		Sitemaps: []*record.Sitemap{list}, Robots: []*record.Robots{{Origin: origin, Status: 200}},
	}, check.Options{Crawler: "googlebot"})
	if err != nil {
		b.Fatal(err)
	}
	return site
}
