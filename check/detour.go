package check

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
)

var (
	endlessFix = message.Define("fix.endless",
		"Keep these addresses, and repair the redirects so that each reaches its page. Crawlers send no cookies.")
	interstitialFix = message.Define("fix.interstitial",
		"Keep these addresses: they lead to a check or a login, and have not moved. If the pages should rank, "+
			"serve them at their own addresses, and show any check over the page.")
	byLanguageFix = message.Define("fix.by-language",
		"If the redirect depends on the visitor's language or country, remove it and keep these addresses: "+
			"crawlers never see the versions behind it. Use the final address only where a page has moved for good.")
	provisionalFix = message.Define("fix.provisional",
		"If the pages should rank at these addresses, end the redirects and keep the addresses. If they have moved for good, "+
			"answer 301 and use the final address.")
)

// A Detour says whether a chain of redirects shows that a page has moved, and if not, why.
// The plan's advice and the sitemap edits both rest on it, so that they agree.
type Detour uint8

// The detours. With any but Moved, a live page may stand behind the first address.
const (
	Moved        Detour = iota // every hop is permanent, and seems the same for every visitor
	Endless                    // it loops, or a hop names no target
	Interstitial               // it passes on the address that was asked for, as an age check or a login does
	ByLanguage                 // it leaves one language version for another
	Provisional                // a hop is temporary, or is made by a page that does answer
)

// Detour classifies a chain that starts with a redirect.
func (c Chain) Detour() Detour {
	if c.Loops || c.End().Redirects() {
		return Endless
	}
	redirects := c.Hops[:len(c.Hops)-1]
	switch {
	case carriesWayBack(c):
		return Interstitial
	case slices.ContainsFunc(redirects, (*URL).leavesLanguage):
		return ByLanguage
	case slices.ContainsFunc(redirects, (*URL).redirectsProvisionally):
		return Provisional
	}
	return Moved
}

func (u *URL) redirectsProvisionally() bool {
	if u.Refreshes {
		// Site generators mark a moved page with a refresh and a canonical that agree.
		return u.redirectsByScript() || u.Canonical != u.Redirect
	}
	return u.Status != http.StatusMovedPermanently && u.Status != http.StatusPermanentRedirect
}

// leavesLanguage reports whether the URL's redirect may depend on the visitor's language or country.
func (u *URL) leavesLanguage() bool {
	if !slices.Equal(languagesIn(u.Address), languagesIn(u.Redirect.Address)) {
		return true
	}
	return u.inHreflang && LooseAddress(u.Address) != LooseAddress(u.Redirect.Address)
}

var (
	languageShape     = regexp.MustCompile(`^` + languageCode + `$`)
	languageParameter = regexp.MustCompile(`^(l|hl|lng|\w*lang\w*|\w*locale|country|region)=`)
)

// languagesIn returns the parts of an address that seem to choose a language: labels of the host, folders and parameters.
func languagesIn(address string) (parts []string) {
	path, query, _ := strings.Cut(strings.ToLower(page.Path(address)), "?")
	for part := range strings.FieldsFuncSeq(page.Hostname(address)+path, func(r rune) bool { return r == '.' || r == '/' }) {
		if languageShape.MatchString(part) && isLanguage(part[:2]) {
			parts = append(parts, part)
		}
	}
	for parameter := range strings.SplitSeq(query, "&") {
		if languageParameter.MatchString(parameter) {
			parts = append(parts, parameter)
		}
	}
	return parts
}

// CanonicalLeadsBack reports whether the URL's canonical names an address that redirects to the URL itself.
// Such a page is its own original, and only its canonical is wrong.
func (u *URL) CanonicalLeadsBack() bool {
	return u.Verdict == Canonicalised && u.Canonical.Chain().End() == u
}

// detourFixes replaces advice to use a redirect's final address, where that could cost a live page its place.
var detourFixes = map[Detour]message.Message{
	Endless:      endlessFix.With(),
	Interstitial: interstitialFix.With(),
	ByLanguage:   byLanguageFix.With(),
	Provisional:  provisionalFix.With(),
}

// redirectRoot is the root of a finding about a URL that is in use although it redirects.
func redirectRoot(u *URL) Root {
	root := redirectRoots.between(u, u.Redirect)
	root.Fix = detourFixes[u.Chain().Detour()]
	return root
}
