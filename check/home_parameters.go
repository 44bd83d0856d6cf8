package check

import (
	"regexp"
	"slices"
	"strings"

	"seoaudit/record"
)

// viewParameter matches a language, a campaign tag or a session, none of which chooses a page.
// A short value after sid is more likely the id of a story.
var viewParameter = regexp.MustCompile(
	`(?i)^(l=(\d\d?|` + languageCode + `)$|(hl|lng|lang|language|locale|utm_\w+|gclid|fbclid)=|(sid|\w*sessi(d|on)\w*)=.{16})`)

// showsHomePage is isHomePage for an address as it answers today, when a parameter may choose another page.
func (s *Site) showsHomePage(u *URL) bool {
	return s.isHomePage(u) && (!hasQuery(u) || u.textHash == s.Home.textHash)
}

// wasHomePage is isHomePage for an old address, whose parameter may have chosen a page of its own.
func (s *Site) wasHomePage(was *record.KnownPage, u *URL) bool {
	if !s.isHomePage(u) {
		return false
	}
	if was == nil || !was.ByParameter {
		return true
	}
	// The page may have become the home page since.
	sameText := was.TextHash == uint32(s.Home.textHash) && !s.Home.thin
	return was.Title == s.Home.Title || sameText
}

// noteChoiceByParameter puts into a page of the next inventory what wasHomePage will ask of it.
func (s *Site) noteChoiceByParameter(known *record.KnownPage, u *URL) {
	switch {
	case s.isChosenByParameter(u):
		known.ByParameter, known.TextHash = true, uint32(u.textHash)
	case s.Home.servesPage() && u.wasChosenByParameter() && s.wasHomePage(u.Known, u):
		// It was a copy, and the home page answered oddly in the earlier audit.
	case u.wasChosenByParameter():
		// The home page may have failed today, or the server may now ignore the parameter.
		known.ByParameter, known.TextHash, known.Title = true, u.Known.TextHash, u.Known.Title
	}
}

func (u *URL) wasChosenByParameter() bool { return u.Known != nil && u.Known.ByParameter }

// isChosenByParameter reports whether a page has the home page's path and is another page, as /?p=12 is.
func (s *Site) isChosenByParameter(u *URL) bool {
	if !hasQuery(u) || !s.isHomePage(u) || !s.Home.servesPage() || !u.differsFrom(s.Home) {
		return false
	}
	firstPage, _ := s.firstPage(u)
	file, query, _ := strings.Cut(firstPage, "?")
	choosing := slices.DeleteFunc(strings.Split(query, "&"), viewParameter.MatchString)
	query = strings.Join(choosing, "&")
	if query == "" {
		return false
	}
	// What is left may be another address of the home page, such as /index.php?route=common/home.
	chosen := s.url(file + "?" + query)
	isCopy := chosen.servesPage() && !chosen.differsFrom(s.Home)
	isCanonical := s.Home.Canonical != nil && s.Home.Canonical.Address == chosen.Address
	return !isCopy && !isCanonical
}
