package match

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func ninePages(format string) (pages []Page) {
	for i := range 9 {
		pages = append(pages, Page{Path: fmt.Sprintf(format, i)})
	}
	return pages
}

func moves(from, to string, n int) (all []Move) {
	for i := range n {
		all = append(all, Move{fmt.Sprintf(from, i), fmt.Sprintf(to, i)})
	}
	return all
}

func TestFind(t *testing.T) {
	shop := Site{
		Pages: []Page{
			{"/care/a1", "Descaling a copper kettle – Hearth & Co"}, {"/visit/b2", "Winter opening hours – Hearth & Co"},
			{"/de/gr%C3%BCne-%C3%A4pfel", "Obst – Hearth & Co"}, {"/ja/c3", "銅のやかんの手入れ – Hearth & Co"},
			{"/annual-report-and-accounts-of-the-firm-2020", ""}, {"/files/rr225.pdf", ""},
			{"/men/linen-aprons", ""}, {"/women/linen-aprons", ""},
		},
		OldTitles: []string{"One | Hearth", "Two | Hearth"},
	}
	tours := append(ninePages("/en/tours/%d"), ninePages("/fr/tours/%d")...)
	renumbered := append(moves("/t/%d", "/en/tours/%d", 2), Move{"/t/2", "/en/tours/3"}, Move{"/t/3", "/en/tours/4"})
	manual := Site{Pages: []Page{
		{"/a1", "Toner (sv)"}, {"/b2", "The care of the drum"}, {"/c3", "Cables"}, {"/uk", "Dealers"}, {"/d4", "Die Pflege der Trommel"},
	}}
	unseparated := Site{Pages: []Page{
		{"/a1", "Inkwell Handbook Toner"}, {"/b2", "Inkwell Handbook Drums"}, {"/c3", "Inkwell Handbook Cables"},
	}}
	reports := Site{Pages: append(ninePages("/news/%d"),
		Page{Path: "/2019-annual-report-and-accounts-errata"}, Page{Path: "/2020-annual-report-and-accounts-summary"})}
	departments := Site{Pages: []Page{{Path: "/what-we-do/hr"}, {Path: "/what-we-do/it"}, {Path: "/about"}}}
	for name, c := range map[string]struct {
		site       Site
		lost       Page
		want       string
		confidence Confidence
		why        string
	}{
		"by title":                  {shop, Page{"/node/17", "Descaling a copper kettle | Hearth"}, "/care/a1", Sure, "The old title"},
		"the site's name alone":     {shop, Page{"/node/19", "Summer party | Hearth"}, "", None, "No page"},
		"path in a title":           {shop, Page{Path: "/winter-opening-hours.html"}, "/visit/b2", Sure, "this page's title"},
		"accents":                   {shop, Page{Path: "/Grune_Apfel.php"}, "/de/gr%C3%BCne-%C3%A4pfel", Sure, "addresses"},
		"no spaces":                 {shop, Page{"/node/3", "銅のやかんの手入れ方 | Hearth"}, "/ja/c3", Sure, "The old title"},
		"two alike":                 {shop, Page{Path: "/linen-aprons"}, "/men/linen-aprons", Guess, "/women/linen-aprons fits nearly"},
		"a page and a file":         {shop, Page{Path: "/files/rr225"}, "/files/rr225.pdf", Guess, "addresses"},
		"a language's code alone":   {manual, Page{"/x", "Careers (sv)"}, "", None, "No page"},
		"small words alone":         {manual, Page{"/the-end-of-the-year", "The end of the year"}, "", None, "No page"},
		"small German words alone":  {manual, Page{"/x", "Die Geschichte der Firma"}, "", None, "No page"},
		"small words and another":   {manual, Page{"/x", "The drum of the printer"}, "/b2", Guess, "The old title"},
		"the same short name":       {manual, Page{Path: "/uk.html"}, "/uk", Sure, "addresses"},
		"every title's words alone": {unseparated, Page{"/x", "Inkwell Handbook Careers"}, "", None, "No page"},
		"no pages":                  {Site{}, Page{Path: "/a"}, "", None, "No page"},
		"another year": {shop, Page{Path: "/annual-report-and-accounts-of-the-firm-2019"},
			"/annual-report-and-accounts-of-the-firm-2020", Guess, "addresses"},
		"one of a series": {Site{Pages: ninePages("/blog/the-old-copper-kettle-works-part-%d")},
			Page{Path: "/the-old-copper-kettle-works-part-7"}, "/blog/the-old-copper-kettle-works-part-7", Sure, "addresses"},
		"the same number, and another word": {reports, Page{Path: "/2019-annual-report-and-accounts-summary"},
			"/2019-annual-report-and-accounts-errata", Guess, "/2020-annual-report-and-accounts-summary fits nearly"},
		"a short name in a new folder": {departments, Page{Path: "/services/it"}, "/what-we-do/it", Guess, "addresses"},
		"another list's page":          {Site{Pages: ninePages("/page/%d/")}, Page{Path: "/author/ann/page/7/"}, "", None, "No page"},
		"a number alone":               {Site{Pages: ninePages("/blog/%d")}, Page{Path: "/tours/7"}, "", None, "No page"},
		"a new folder": {Site{Pages: tours, Moves: moves("/tours/%d", "/fr/tours/%d", 3)},
			Page{Path: "/tours/7"}, "/fr/tours/7", Sure, "3 working redirects, as in /tours/0, which became /fr/tours/0"},
		"a query": {Site{Pages: tours, Moves: moves("/show.php?id=%d", "/fr/tours/%d", 3)},
			Page{Path: "/show.php?id=7"}, "/fr/tours/7", Sure, "pattern"},
		"a new ending": {Site{Pages: ninePages("/b/%d/"), Moves: moves("/a/%d.html", "/b/%d/", 3)},
			Page{Path: "/a/7.html"}, "/b/7/", Sure, "pattern"},
		"one example": {Site{Pages: tours, Moves: moves("/t/%d", "/fr/tours/%d", 1)},
			Page{Path: "/t/7"}, "/fr/tours/7", Guess, "pattern"},
		"a pattern that others break": {Site{Pages: tours, Moves: renumbered}, Page{Path: "/t/7"}, "", None, "No page"},
	} {
		t.Run(name, func(t *testing.T) {
			m := c.site.Find([]Page{c.lost})[0]
			got := ""
			if m.Confidence != None {
				got = c.site.Pages[m.Page].Path
			}
			if got != c.want || m.Confidence != c.confidence || !strings.Contains(m.Why.String(), c.why) {
				t.Errorf("got %q, %s: %s", got, m.Confidence, m.Why)
			}
		})
	}
}

func FuzzAnyTextGetsAnAnswer(f *testing.F) {
	f.Add("/a/%zz/index.html?x=/", "/", " | \xff")
	f.Add("", "//", "")
	f.Fuzz(func(t *testing.T, from, to, title string) {
		site := Site{Pages: []Page{{to, title}}, Moves: []Move{{from, to}}, OldTitles: []string{title, title}}
		if m := site.Find([]Page{{from, title}})[0]; m.Why.IsZero() || m.Page != 0 {
			t.Errorf("got %+v", m)
		}
	})
}

// relaunch makes a site whose pages have all changed folder and lost a word. Some words are far commoner than others.
func relaunch(n int) (site Site, lost []Page) {
	random := rand.New(rand.NewPCG(1, 2))
	common := rand.NewZipf(random, 1.1, 4, 50_000)
	for i := range n {
		words := make([]string, 7)
		for w := range words {
			for code := common.Uint64()*7919 + 1000; code > 0; code /= 26 {
				words[w] += string(rune('a' + code%26))
			}
		}
		title := strings.Join(words, " ")
		site.Pages = append(site.Pages, Page{fmt.Sprintf("/en/topic-%d/%s", i%200, strings.Join(words[1:], "-")), title + " – New"})
		lost = append(lost, Page{fmt.Sprintf("/archive/%d/%s.html", i%200, strings.Join(words, "_")), title + " | Old"})
		site.OldTitles = append(site.OldTitles, lost[i].Title)
	}
	site.Moves = moves("/tours/%d", "/en/tours/%d", n/10)
	return site, lost
}

func BenchmarkFind(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			site, lost := relaunch(n)
			right := 0
			for b.Loop() {
				right = 0
				for i, m := range site.Find(lost) {
					if m.Confidence != None && m.Page == i {
						right++
					}
				}
			}
			b.ReportMetric(100*float64(right)/float64(n), "%right")
		})
	}
}
