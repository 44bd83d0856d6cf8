package check

import (
	"net/http"
	"slices"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/platform"
)

var sitemapWithheld = message.Define("skipped.sitemap-withheld",
	"WordPress publishes no sitemap while it is set to discourage search engines.")

// HiddenWhole reports whether a noindex covers the home page and nearly all the others, as one setting does.
func (s *Site) HiddenWhole() bool {
	return s.Home.Noindex != "" && 10*s.All[Indexable] <= s.All[Noindex]+s.All[Blocked]
}

// HasSiteNoindex reports whether a page has the noindex that hides the whole site.
func (s *Site) HasSiteNoindex(u *URL) bool {
	return u.OnSite && u.Noindex == s.Home.Noindex && s.HiddenWhole()
}

// HiddenSuccessor returns the page that an address has moved to, if only the whole site's noindex makes that move a loss. Else it is nil.
func (s *Site) HiddenSuccessor(u *URL) *URL {
	if u.Verdict != Redirect || !s.HiddenWhole() {
		return nil
	}
	end := u.permanentEnd()
	if end == nil || end.Verdict != Noindex || !s.HasSiteNoindex(end) || end.soft404 || s.standsForMissing(end) {
		return nil
	}
	if s.showsHomePage(end) && !s.wasHomePage(u.Known, u) || s.isLanguageHome(end) && liesBelow(u, end) {
		return nil
	}
	return end
}

// withholdsSitemap reports whether the setting that closes the site, live or on staging, is why it has no sitemap.
// WordPress turns its own off with the noindex, and it then answers 404. Any other answer has another cause.
func (s *Site) withholdsSitemap() bool {
	isMetaTag := func(t page.Tag) bool { return t.Source != page.Header }
	closed := slices.ContainsFunc(s.setAside, isMetaTag) || s.HiddenWhole() && s.Home.noindexFrom&FromRobotsTag != 0
	answersOtherwise := func(m *Sitemap) bool { return m.Answered() && m.Answer.Status != http.StatusNotFound }
	return closed && s.platform&platform.WordPress != 0 && !slices.ContainsFunc(s.Sitemaps, answersOtherwise)
}
