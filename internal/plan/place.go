package plan

import (
	"maps"
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/page"
)

var (
	homePage    = message.Define("place.home-page", "the home page")
	onePage     = message.Define("place.page", "the page %[1]s")
	twoPages    = message.Define("place.two-pages", "the pages %[1]s and %[2]s")
	pagesIn     = message.DefinePlural("place.pages-in", "the %[1]d page in %[2]s", "the %[1]d pages in %[2]s")
	somePagesIn = message.DefinePlural("place.some-pages-in",
		"%[1]d of the pages in %[2]s (%[3]s)", "%[1]d of the pages in %[2]s (%[3]s and others)")
	pagesSuchAs  = message.DefinePlural("place.pages-such-as", "%[1]d page (%[2]s)", "%[1]d pages (%[2]s and others)")
	pagesAcross  = message.DefinePlural("place.pages-across", "%[1]d page across the site", "%[1]d pages across the site")
	inLanguages  = message.DefinePlural("place.in-languages", "%[2]s in %[1]d language", "%[2]s in %[1]d languages")
	sitemapFiles = message.DefinePlural("place.sitemaps", "the sitemap %[2]s", "the %[1]d sitemaps %[2]s")
)

// mostNamed is how many folders or files a title names.
const mostNamed = 3

// place names where a step's fault is, for its title.
func (p *planner) place(step *Step) message.Message {
	lead := step.Causes[0]
	switch {
	case lead.Check.Robots != nil:
		return lead.RobotsPlace(p.site.Origin)
	case lead.Check.Sitemap != nil:
		files := p.subjects(causesOf(step, lead.Check.ID))
		return sitemapFiles.With(message.Number(len(files)), message.ListText(files[:min(len(files), mostNamed)], len(files)))
	case len(step.Pages) == 0:
		return message.Literal(p.short(lead.Findings[0].URL))
	}
	return p.namePages(step.Pages)
}

func (p *planner) subjects(causes []*check.Cause) (addresses []string) {
	for _, c := range causes {
		for _, f := range c.Findings {
			addresses = append(addresses, p.short(f.URL))
		}
	}
	return slices.Compact(addresses)
}

// short leaves out the site's own origin.
func (p *planner) short(u *check.URL) string {
	if page.Origin(u.Address) == p.site.Origin {
		return page.Path(u.Address)
	}
	return u.Address
}

// namePages names at least one page: "the 18 pages in /outlet/".
func (p *planner) namePages(pages []*check.URL) message.Message {
	count := message.Number(len(pages))
	switch {
	case count == 1 && pages[0] == p.site.Home:
		return homePage.With()
	case count == 1:
		return onePage.WithText(p.short(pages[0]))
	}
	languages, sections := map[string]bool{}, map[string]bool{}
	var paths, unprefixed []string
	for _, u := range pages {
		path := pathOf(u)
		folder, rest := check.CutLanguage(path)
		languages[folder] = true
		sections[check.Folder(u.Address)] = true
		paths = append(paths, path)
		unprefixed = append(unprefixed, rest)
	}
	folder, translated := commonFolder(paths), commonFolder(unprefixed)
	inFolders := func(name message.Arg, folderOf func(*check.URL) string) message.Message {
		switch {
		case p.fillFolders(pages, folderOf):
			return pagesIn.With(count, name)
		case count == 2:
			return p.nameBoth(pages)
		}
		return somePagesIn.With(count, name, message.Text(p.short(pages[0])))
	}
	switch {
	case folder != "/":
		name := strings.TrimSuffix(p.short(pages[0]), page.Path(pages[0].Address)) + folder
		return inFolders(message.Text(name), func(*check.URL) string { return folder })
	case translated != "/":
		return inLanguages.With(message.Number(len(languages)), inFolders(message.Text(translated), func(u *check.URL) string {
			_, rest := check.CutLanguage(pathOf(u))
			return strings.TrimSuffix(pathOf(u), rest) + translated
		}))
	case count == 2:
		return p.nameBoth(pages)
	case len(sections) <= mostNamed && !sections["/"] && !sections["/*/"]:
		names := message.ListText(slices.Sorted(maps.Keys(sections)), len(sections))
		return inFolders(names, func(u *check.URL) string { return check.Folder(u.Address) })
	case len(sections) > mostNamed, pages[0] == p.site.Home:
		return pagesAcross.With(count)
	}
	return pagesSuchAs.With(count, message.Text(p.short(pages[0])))
}

func (p *planner) nameBoth(pages []*check.URL) message.Message {
	return twoPages.WithText(p.short(pages[0]), p.short(pages[1]))
}

// fillFolders reports whether the pages' folders have no other page that works, their front pages aside.
func (p *planner) fillFolders(pages []*check.URL, folderOf func(*check.URL) string) bool {
	named, folders := map[*check.URL]bool{}, map[string]bool{}
	for _, u := range pages {
		named[u] = true
		folders[page.Origin(u.Address)+folderOf(u)] = true
	}
	for folder := range folders {
		first, _ := slices.BinarySearchFunc(p.site.URLs, folder, func(u *check.URL, address string) int {
			return strings.Compare(u.Address, address)
		})
		for _, u := range p.site.URLs[first:] {
			if !strings.HasPrefix(u.Address, folder) {
				break
			}
			if !named[u] && u.Address != folder && (u.Listed() || u.IsHTML()) && !u.Fails() && !u.Redirects() {
				return false
			}
		}
	}
	return true
}

// commonFolder returns the deepest folder that holds all the paths.
func commonFolder(paths []string) string {
	folder := paths[0]
	for _, path := range paths {
		for !strings.HasSuffix(folder, "/") || !strings.HasPrefix(path, folder) {
			folder = folder[:len(folder)-1]
		}
	}
	return folder
}
