package check

import (
	"regexp"
	"strings"

	"seoaudit/page"
	"seoaudit/record"
)

// A Fate is what has become of a page that could once be indexed.
type Fate uint8

// The fates.
const (
	PageKept    Fate = iota // it can still be indexed
	PageMoved               // another page has taken its place
	PageLost                // it cannot be indexed, and has not moved
	PageUnknown             // it, or where it leads, was not read
)

var indexFile = regexp.MustCompile(`(?i)/(index|default|home)(\.\w{3,5}|/)?$`)

// FateOf returns what has become of a page, and where it is now if it has moved.
// It has moved if permanent redirects or canonicals lead to an indexable page other than a home page.
// A home page, in any spelling, has moved if it leads to today's by any way. A page that a parameter chose is no home page.
func (s *Site) FateOf(u *URL) (Fate, *URL) { return s.fateSince(u.Known, u) }

// fateSince is FateOf for a page of any inventory, which may be nil.
func (s *Site) fateSince(was *record.KnownPage, u *URL) (Fate, *URL) {
	end, permanent := u.successor()
	switch {
	case end == nil:
		return PageLost, nil
	case !end.Verdict.Known():
		return PageUnknown, nil
	case !end.CanRank(), end != u && s.standsForMissing(end), s.isLanguageHome(end) && liesBelow(u, end):
		return PageLost, nil
	case end == u:
		return PageKept, nil
	case s.showsHomePage(end), s.isHomePage(end) && s.isHomePage(u) && !permanent:
		if s.wasHomePage(was, u) {
			return PageMoved, end
		}
	case permanent:
		return PageMoved, end
	}
	return PageLost, nil
}

// CanRank reports whether a page can be indexed and is no error page in disguise.
func (u *URL) CanRank() bool { return u.Verdict == Indexable && !u.soft404 }

// standsForMissing reports whether a page is where the site sends addresses that do not exist.
func (s *Site) standsForMissing(u *URL) bool {
	if s.isHomePage(u) {
		return false
	}
	probe := s.Run.MadeUp
	return probe != nil && probe.Page.Location != "" && s.url(probe.Page.Location).Chain().End() == u
}

// successor follows redirects and canonicals as a crawler would. It returns nil if they lead nowhere.
func (u *URL) successor() (end *URL, permanent bool) {
	end, permanent = u, true
	for range record.MaxHops + 1 {
		switch end.Verdict {
		case Redirect:
			permanent = permanent && !end.redirectsProvisionally() && !carriesWayBack(end.Chain())
			end = end.Redirect
		case Canonicalised:
			end = end.Canonical
		default:
			return end, permanent
		}
		if end == nil {
			break
		}
	}
	return nil, false
}

// isHomePage reports whether a URL is the site's home page or any host's, in any spelling and with any parameters.
func (s *Site) isHomePage(u *URL) bool {
	folder := bareFolder(u)
	isHomeFolder := folder == bareFolder(s.Home) || folder == page.Path(fileOf(s.Home)) || s.InFolder() && folder == s.Folder()
	return (folder == "/" || isHomeFolder) && !u.isNamesakeOf(s.Home)
}

// isNamesakeOf reports whether a path such as /home/ or /index has or had a page other than home: a shop's homeware, or an A to Z.
func (u *URL) isNamesakeOf(home *URL) bool {
	name := indexFile.FindString(page.Path(fileOf(u)))
	if name == "" || strings.Contains(name, ".") || page.Origin(u.Address) != page.Origin(home.Address) {
		return false
	}
	servesOwnPage := u.servesPage() && !u.Canonicalised() && !u.soft404
	switch {
	case servesOwnPage && home.servesPage():
		return u.differsFrom(home)
	case home.Known == nil:
		return false
	case servesOwnPage:
		return u.Title != home.Known.Title
	}
	return u.Known != nil && u.Known.Title != home.Known.Title
}

// differsFrom reports whether two pages differ in both title and text.
func (u *URL) differsFrom(other *URL) bool {
	// Pages that scripts fill have the same few words.
	sameText := u.textHash == other.textHash && !u.thin
	return u.Title != other.Title && !sameText
}

// isLanguageHome reports whether a URL is a language's folder that the home page's hreflang names, such as /de/.
func (s *Site) isLanguageHome(u *URL) bool {
	if !s.Home.names(u) || s.isHomePage(u) {
		return false
	}
	_, rest := CutLanguage(bareFolder(u))
	return rest == "/"
}

func liesBelow(u, folder *URL) bool {
	rest, inside := strings.CutPrefix(bareFolder(u), bareFolder(folder))
	return inside && (rest != "" || u.isNamesakeOf(folder))
}

func hasQuery(u *URL) bool { return strings.Contains(u.Address, "?") }

// bareFolder returns a URL's path as a folder, without its query or the name of an index file.
func bareFolder(u *URL) string {
	path, _, _ := strings.Cut(page.Path(u.Address), "?")
	return strings.TrimSuffix(indexFile.ReplaceAllString(path, ""), "/") + "/"
}
