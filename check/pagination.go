package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"seoaudit/page"
	"seoaudit/platform"
)

// pageWords is "page" in the main European languages, as it stands in an address.
const pageWords = `page|paged|pg|pag|seite|pagina|p%c3%a1gina|strona|strana|stranka|stranica|sida|side|sivu|oldal|sayfa`

var (
	pageParameter = regexp.MustCompile(`(?i)^((current|product|query-\d+)?[-_]?(` + pageWords + `)[-_]?(no|nr|num|number)?|pagen_\d+)$`)
	// ownPageParameter matches the names that plug-ins make up, such as sf_paged and news[currentPage].
	ownPageParameter = regexp.MustCompile(`(?i)(^|[-_.\[]|%5b|current)(` + pageWords + `)(index)?($|[-_.\[\]]|%5[bd])`)
	notPageNumber    = regexp.MustCompile(`(?i)per|size|limit|type|id($|[^a-z])`)
	// pageSize matches the parameter that goes with an offset, at the end of an address.
	pageSize        = regexp.MustCompile(`(?i)[?&](sz|size|limit|count|rows)=\d+$`)
	offsetParameter = regexp.MustCompile(`(?i)^(start|offset|limitstart)$`)
	// numberedPath matches a path that ends in a number: its folder, any word before the number, the number, and the rest.
	numberedPath = regexp.MustCompile(`(?i)^(.*?)/((?:` + pageWords + `)[-_/]?|p)?(\d{1,6})(/|\.html?|/index\.html?)?$`)
	siteRoot     = regexp.MustCompile(`^/(index\.\w+)?(\?|$)`)
)

// A pager is a place in the addresses of a list that may hold the page number.
type pager struct {
	// first is the address without the number. before and after are the text around the number.
	first, before, after string
}

// A numbering is a pager and its value in one address.
type numbering struct {
	pager
	// name is the parameter, or the word in the path.
	name, value string
	inPath      bool
}

// numberings returns the ways in which an address might be a page of a list: by each parameter, and by the end of its path.
func numberings(address string) (all []numbering) {
	file, query, hasQuery := strings.Cut(address, "?")
	if hasQuery {
		parameters := strings.Split(query, "&")
		for i, parameter := range parameters[:min(len(parameters), mostParameters)] {
			name, value, _ := strings.Cut(parameter, "=")
			others := strings.Join(slices.Concat(parameters[:i], parameters[i+1:]), "&")
			before := file + "?" + strings.Join(append(slices.Clone(parameters[:i]), name+"="), "&")
			after := strings.Join(append([]string{""}, parameters[i+1:]...), "&")
			all = append(all, numbering{pager{strings.TrimSuffix(file+"?"+others, "?"), before, after}, name, value, false})
		}
	}
	match := numberedPath.FindStringSubmatch(page.Path(file))
	if match == nil {
		return all
	}
	folder, word, number, end := page.Origin(file)+match[1], match[2], match[3], match[4]
	first, rest := folder, address[len(file):]
	if end != "" || match[1] == "" {
		first += "/"
	}
	return append(all, numbering{pager{first + rest, folder + "/" + word, end + rest}, word, number, true})
}

const (
	// mostParameters bounds the work for one address.
	mostParameters = 12
	// A number from firstDoubtfulPage on is as likely an id or a year, unless the list is seen to start.
	firstDoubtfulPage = 100
	// An offset from firstDoubtfulOffset on is as likely a year or a time.
	firstDoubtfulOffset = 1900
)

// noteNext learns a pager from a first page's rel=next. Manuals and blogs use that for the next document too,
// so it counts only where it adds one parameter or number to the page's own address.
func (g *linkGraph) noteNext(from *URL, next string) {
	if next == "" {
		return
	}
	for _, n := range numberings(page.Identity(next)) {
		if sameButForSlash(n.first, from.Address) && (!n.inPath || n.value == "2") {
			g.secondPages[n.pager] = n.value
		}
	}
}

func sameButForSlash(a, b string) bool {
	fileA, queryA, _ := strings.Cut(a, "?")
	fileB, queryB, _ := strings.Cut(b, "?")
	return queryA == queryB && strings.TrimSuffix(fileA, "/") == strings.TrimSuffix(fileB, "/")
}

// firstPage returns the address of the first page of the list that a URL is a page of, and whether it is a later page.
// For any other URL that is its own address. It is for URL and Site checks, as it needs every page to have been read.
func (s *Site) firstPage(u *URL) (address string, later bool) {
	for _, n := range numberings(u.Address) {
		second, declared := s.links.secondPages[n.pager]
		if !declared && !s.numbersPages(n) {
			continue
		}
		isFirst := n.value == "0" || n.value == "1" && second != "1"
		if first := s.findPage(n.first); first != nil {
			return first.Address, !isFirst
		}
		if first := s.findPage(pageSize.ReplaceAllString(n.first, "")); first != nil {
			return first.Address, !isFirst
		}
		return n.first, !isFirst
	}
	return u.Address, false
}

// listOfNamesakes is firstPage for a page that shares its title or description. A bare number, as in /news/2/,
// is then sign enough of a list, unless /news/1/ shows that the numbers are those of items.
func (s *Site) listOfNamesakes(u *URL) string {
	for _, n := range numberings(u.Address) {
		if first := s.findPage(n.first); n.inPath && n.name == "" && first != nil && s.metPage(n.pager, "2") && !s.metPage(n.pager, "1") {
			return first.Address
		}
	}
	list, _ := s.firstPage(u)
	return list
}

// numbersPages reports whether a numbering is that of a list's pages, going by its name and by the addresses around it.
func (s *Site) numbersPages(n numbering) bool {
	number, err := strconv.Atoi(n.value)
	if err != nil || number < 0 || n.name == "" {
		return false
	}
	isLetter := strings.EqualFold(n.name, "p")
	switch {
	case n.inPath && strings.HasSuffix(n.name, "/"), !n.inPath && pageParameter.MatchString(n.name):
		return number < firstDoubtfulPage || s.metPage(n.pager, "2")
	case offsetParameter.MatchString(n.name):
		return number < firstDoubtfulOffset
	case !n.inPath && !isLetter && (!ownPageParameter.MatchString(n.name) || notPageNumber.MatchString(n.name)):
		return false
	}
	// What is left is ?p=2, ?x_page=2, /p2 and /page2, which also name posts, products and plain pages.
	first := s.findPage(n.first)
	switch {
	case first == nil || !s.metPage(n.pager, "2"):
		return false
	case isLetter && (siteRoot.MatchString(page.Path(first.Address)) || first.Marks&platform.WordPress != 0):
		return false
	}
	return !n.inPath || !s.metPage(n.pager, "1")
}

// metPage reports whether the run met the address that a pager gives a number.
func (s *Site) metPage(p pager, number string) bool { return s.Find(p.before+number+p.after) != nil }

// findPage returns the URL that serves an address, with or without its final slash, or nil if the run met neither.
func (s *Site) findPage(address string) *URL {
	file, _, _ := strings.Cut(address, "?")
	twin := file + "/"
	if strings.HasSuffix(file, "/") {
		twin = strings.TrimSuffix(file, "/")
	}
	exact := s.Find(address)
	if exact != nil && exact.html {
		return exact
	}
	if other := s.Find(twin + address[len(file):]); other != nil && (other.html || exact == nil) {
		return other
	}
	return exact
}
