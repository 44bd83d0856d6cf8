package report

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"seoaudit/audit"
	"seoaudit/check"
	"seoaudit/internal/history"
	"seoaudit/message"
	"seoaudit/record"
	"seoaudit/report/internal/html"
	"seoaudit/report/internal/reporttest"
	"seoaudit/report/internal/words"
)

func firstColumn(rows [][]string) (cells []string) {
	for _, row := range rows {
		cells = append(cells, row[0])
	}
	return cells
}

func addressesWhere(r *Report, keep func(*check.URL) bool) (addresses []string) {
	for _, u := range r.URLs {
		if keep(u) {
			addresses = append(addresses, u.Address)
		}
	}
	return addresses
}

func TestExplorer(t *testing.T) {
	t.Parallel()
	b, r := newTab(t), New(reporttest.Shop(t, record.Settings{}), Options{})
	address := b.save(r.writeHTML)
	run := func(name string, test func(b tab)) {
		t.Run(name, func(t *testing.T) {
			b.in(t).load(address)
			test(b.in(t))
		})
	}
	expectRows := func(b tab, keep func(*check.URL) bool) {
		b.Helper()
		want := addressesWhere(r, keep)
		b.expect("#total", words.URLs(len(want)).String())
		b.expect(".toggle", strings.ReplaceAll(strings.Join(want[:min(25, len(want))], "\n"), r.Origin, ""))
	}

	run("search, filter and download", func(b tab) {
		b.do(chromedp.SendKeys(chromedp.CSS("#search"), "JUG outlet"))
		expectRows(b, func(u *check.URL) bool {
			return strings.Contains(u.Address, "/outlet/") && strings.Contains(u.Address, "jug")
		})
		b.press("zz")
		b.expect("#position", "No URL matches.")
		b.click("#clear")
		expectRows(b, func(*check.URL) bool { return true })

		b.do(chromedp.SendKeys(chromedp.CSS("#verdict"), "Index"), chromedp.SendKeys(chromedp.CSS("#scope"), kb.ArrowDown))
		chosen := func(u *check.URL) bool { return u.Listed() && u.Verdict == check.Indexable }
		expectRows(b, chosen)
		rows := b.download("urls-indexable-listed.csv", func() { b.click("#download") })
		if got, want := firstColumn(rows), addressesWhere(r, chosen); !slices.Equal(got, want) {
			b.Errorf("the CSV has %q, want %q", got, want)
		}
	})

	run("sort and page", func(b tab) {
		var inlinks []int
		for _, u := range r.URLs {
			inlinks = append(inlinks, int(u.Inlinks))
		}
		slices.Sort(inlinks)
		expectPage := func(page int) {
			b.Helper()
			b.expect("#position", fmt.Sprintf("Page %d of %d", page, (len(inlinks)+24)/25))
			if got, want := fmt.Sprint(b.texts("#rows td:nth-child(4)")), fmt.Sprint(inlinks[25*page-25:25*page]); got != want {
				b.Errorf("page %d has the inlinks %s, want %s", page, got, want)
			}
		}
		slices.Reverse(inlinks)
		b.click("[data-sort=inlinks] button")
		b.expect("[aria-sort=descending]", "INLINKS")
		expectPage(1)
		b.click("#next")
		expectPage(2)
		b.click("#previous")
		b.click("#previous")
		expectPage(1)
		slices.Reverse(inlinks)
		b.click("[data-sort=inlinks] button")
		expectPage(1)
	})

	run("keyboard alone", func(b tab) {
		tabTo := func(selector string) {
			b.Helper()
			for range 40 {
				b.press(kb.Tab)
				if len(b.texts(selector+":focus-visible")) > 0 {
					return
				}
			}
			b.Fatalf("Tab never reaches %s", selector)
		}
		tabTo(`[data-filter="scope=listed&verdict=blocked"]`)
		b.press(kb.Enter)
		blocked := func(u *check.URL) bool { return u.Listed() && u.Blocked() }
		expectRows(b, blocked)
		tabTo("#search")
		b.press("season-jug")
		b.expect(".toggle", "/outlet/last-season-jug/")
		tabTo("#download")
		if rows := b.download("urls-blocked-listed-season-jug.csv", func() { b.press(kb.Enter) }); len(rows) != 1 {
			b.Errorf("the CSV has %q", rows)
		}
		tabTo("[data-sort=url] button")
		b.press(" ")
		b.expect("[aria-sort=descending]", "URL")
		tabTo(".toggle")
		b.press(kb.Enter)
		b.await(".evidence")
		var evidence []string
		for f := range r.Findings() {
			if f.URL.Address == r.Origin+"/outlet/last-season-jug/" {
				evidence = append(evidence, f.Evidence.String())
			}
		}
		b.expect(".evidence code", strings.Join(evidence, "\n"))
		b.press(kb.Enter)
		b.await(".toggle:focus[aria-expanded=false]")
		b.expect(".evidence", "")
	})

	run("every row's evidence", func(b tab) {
		got := evaluate[[]string](b, `(async () => {
			const lines = [], next = document.getElementById("next");
			for (let last = false; !last; next.click()) {
				last = next.ariaDisabled === "true";
				document.querySelectorAll(".toggle").forEach(toggle => toggle.click());
				while (!document.querySelector("#rows > .evidence:last-child")) await new Promise(done => setTimeout(done));
				for (const code of document.querySelectorAll(".evidence code")) {
					lines.push(code.closest("td").querySelector("a").text + " " + code.textContent);
				}
			}
			return lines;
		})()`)
		var want []string
		for f := range r.Findings() {
			if slices.Contains(r.URLs, f.URL) && !f.Cause.Check.Advisory() {
				want = append(want, f.URL.Address+" "+f.Evidence.String())
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			b.Errorf("the rows show %q, want %q", got, want)
		}
	})

	t.Run("past the cap", func(t *testing.T) {
		b := b.in(t)
		b.expect("#urls .callout", "")
		const rows, findings = 80, 20
		b.load(b.save(func(w io.Writer) error { return html.Write(w, r.model, html.Limits{Rows: rows, Findings: findings}) }))
		b.expect("#total", "80 URLs")
		total := r.Summary.Findings.Total()
		held := fmt.Sprintf("holds 80 of %d URLs", len(r.URLs))
		leftOut := fmt.Sprintf("leaves out %d findings", total-findings)
		for _, want := range []string{held, leftOut, ExcelFile, JSONFile} {
			if got := b.text("#urls .callout"); !strings.Contains(got, want) {
				t.Errorf("%q lacks %q", got, want)
			}
		}
		b.do(chromedp.SendKeys(chromedp.CSS("#verdict"), "Index"))
		b.expect("#total", words.URLs(rows-(r.All.Total()-r.All[check.Indexable])).String())
	})
}

// wholeSiteBlocked has causes whose reach is not their number of findings, and sitemaps that overlap.
func wholeSiteBlocked(t testing.TB) *audit.Result {
	return reporttest.Files(t, map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /\nAllow: /a\nDissallow: /x\nDissallow: /y\n" +
			"Sitemap: ORIGIN/index.xml\nSitemap: ORIGIN/two.xml\n",
		"/index.xml": `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><sitemap><loc>ORIGIN/one.xml</loc></sitemap>` +
			`<sitemap><loc>ORIGIN/two.xml</loc></sitemap><sitemap><loc>ORIGIN/gone.xml</loc></sitemap></sitemapindex>`,
		"/one.xml": reporttest.Sitemap("ORIGIN/", "ORIGIN/a", "ORIGIN/a", "https://elsewhere.example/"),
		"/two.xml": reporttest.Sitemap("ORIGIN/a", "ORIGIN/b"),
		"/":        reporttest.Page("Home", "", ""),
		"/a":       reporttest.Page("A", "", ""),
	})
}

func TestEveryCountLeadsToItsRows(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	for name, result := range map[string]*audit.Result{
		"shop": reporttest.Shop(t, record.Settings{}), "no pages": reporttest.Shop(t, record.Settings{NoPages: true}),
		"no sitemap": reporttest.Healthy(t, false), "awkward": reporttest.Awkward(t), "blocked": wholeSiteBlocked(t),
	} {
		t.Run(name, func(t *testing.T) {
			b, r := b.in(t), New(result, Options{Notes: history.Notes{result.Causes[0].ID: {Status: history.Accepted}}})
			b.open(r)
			links := evaluate[[]struct{ Text, Filter, Total string }](b, `(async () => {
				const links = [];
				for (const link of document.querySelectorAll("[data-filter]")) {
					const address = link.getAttribute("href");
					if (address !== location.hash) {
						await new Promise(arrived => {
							addEventListener("hashchange", arrived, {once: true});
							location.hash = address;
						});
					}
					links.push({Text: link.textContent, Filter: link.dataset.filter, Total: document.getElementById("total").textContent});
				}
				return links;
			})()`)
			if len(links) < 10 {
				t.Fatalf("only %d links", len(links))
			}
			for _, link := range links {
				// The total reads "3 URLs" or "5 findings on 3 URLs".
				total, said := strings.Fields(link.Total), strings.Fields(strings.TrimPrefix(link.Text, "see all "))
				got := total[0]
				if strings.Contains(link.Text, "URL") || strings.Contains(link.Text, "file") {
					got = total[len(total)-2]
				}
				if filter, _ := url.ParseQuery(link.Filter); filter.Has("open") {
					id, _ := strconv.Atoi(filter.Get("open"))
					a := r.Matrix[id]
					if got == message.English.Number(a.Open) {
						got = words.Percent(a.Open, a.Open+a.Blocked).String()
					}
				}
				if got != said[0] {
					t.Errorf("%q (%s) leads to %s", link.Text, link.Filter, link.Total)
				}
			}
			b.expect(`.tiles [href="#passed"]`, strconv.Itoa(len(b.texts("#passed li"))))
			if skipped := len(b.texts(".skipped li")); skipped > 0 {
				b.expect(`.tiles [href="#not-run"]`, fmt.Sprint(skipped, " more"))
			}
		})
	}
}

func TestSiteTextStaysText(t *testing.T) {
	t.Parallel()
	const markup = reporttest.Markup
	result := reporttest.Awkward(t)
	result.Run.Settings.Name = markup
	b, r := newTab(t), New(result, Options{
		Brand: Brand{Agency: markup, Author: markup, Note: markup, Colour: "</style>" + markup, Logo: []byte(markup), LogoFormat: markup},
		Notes: history.Notes{result.Causes[0].ID: {Status: markup, Text: markup}},
	})
	b.open(r)
	evaluate[chromedp.Void](b, `document.querySelectorAll(".toggle").forEach(toggle => toggle.click())`)
	b.await("#rows > .evidence:last-child")
	places := []string{
		".client", ".agency", ".byline", ".note", ".step", ".source code", ".causes", "#rows small", ".evidence code", "footer",
	}
	for _, place := range places {
		if !strings.Contains(b.text(place), markup) {
			t.Errorf("%s does not show the markup as text: %q", place, b.text(place))
		}
	}
	if n := evaluate[int](b, `document.querySelectorAll("[class*=planted]").length`); n > 0 {
		t.Errorf("%d elements were made from text", n)
	}
	if links := evaluate[[]string](b, `[...document.links].map(a => a.getAttribute("href")).filter(href =>
		href[0] === "#" ? !document.getElementById(href.slice(1).split("?")[0]) : !/^https?:\/\//.test(href))`); len(links) > 0 {
		t.Errorf("links that lead neither into the page nor to the web: %q", links)
	}

	var titles []string
	for _, row := range b.download("urls.csv", func() { b.click("#download") }) {
		titles = append(titles, row[4])
	}
	want := []string{markup, `Milk, "whole"`}
	for _, formula := range reporttest.FormulaTitles {
		want = append(want, "'"+strings.ReplaceAll(formula, ";", ";'"))
	}
	for _, title := range want {
		if !slices.Contains(titles, title) {
			t.Errorf("the CSV lacks the title %q: %q", title, titles)
		}
	}

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "CRÈME"))
	b.expect(".toggle", "/café/crème")
}

func TestADraftsDownloadSaysSo(t *testing.T) {
	t.Parallel()
	b, r := newTab(t), New(reporttest.Shop(t, record.Settings{Draft: []byte("User-agent: *\nDisallow: /outlet/\n")}), Options{})
	b.load(b.save(r.writeHTML))
	b.expect(".draft-mark", "Draft robots.txt, not live")
	b.await(".toggle")
	rows := b.download("urls-draft-robots.csv", func() { b.click("#download") })
	unmarked := func(row []string) bool { return row[len(row)-1] != "Draft robots.txt, not live" }
	if len(rows) == 0 || slices.ContainsFunc(rows, unmarked) {
		t.Errorf("the CSV has %q", rows)
	}
}

func TestStagingsDownloadIsNamedAfterIt(t *testing.T) {
	t.Parallel()
	shop := reporttest.Shop(t, record.Settings{})
	shop.Run.Settings.Staging = "https://staging.example"
	b := newTab(t)
	b.open(New(shop, Options{}))
	b.await(".toggle")
	rows := b.download("urls-staging.csv", func() { b.click("#download") })
	if len(rows) == 0 || !slices.Contains(rows[0], "Staging, not live") {
		t.Errorf("the CSV has %q", rows)
	}
}
