package words

import (
	"cmp"

	"seoaudit/check"
	"seoaudit/message"
)

// An outlook holds the clauses on whether pages can be found. Only a search engine has results for a page to appear in.
type outlook struct{ can, cannot, unknown message.Code }

// A clause takes the number of pages, one of the subjects, and the name of the engine or crawler.
var (
	inEngine = outlook{
		can:     message.DefinePlural("headline.engine.can", "%[2]s can appear in %[3]s", "%[2]s can appear in %[3]s"),
		cannot:  message.DefinePlural("headline.engine.cannot", "%[2]s cannot appear in %[3]s", "%[2]s cannot appear in %[3]s"),
		unknown: message.Define("headline.engine.unknown", "The audit could not establish which pages can appear in %[1]s."),
	}
	byCrawler = outlook{
		can:     message.DefinePlural("headline.crawler.can", "%[2]s can be indexed by %[3]s", "%[2]s can be indexed by %[3]s"),
		cannot:  message.DefinePlural("headline.crawler.cannot", "%[2]s cannot be indexed by %[3]s", "%[2]s cannot be indexed by %[3]s"),
		unknown: message.Define("headline.crawler.unknown", "The audit could not establish which pages can be indexed by %[1]s."),
	}

	someOfAll      = message.DefinePlural("headline.subject.some", "%[2]d of %[1]d page", "%[2]d of %[1]d pages")
	atLeastOfAll   = message.DefinePlural("headline.subject.at-least", "At least %[2]d of %[1]d page", "At least %[2]d of %[1]d pages")
	allListed      = message.DefinePlural("headline.subject.all-listed", "The one page in the sitemap", "All %[1]d pages in the sitemap")
	allListedFound = message.DefinePlural("headline.subject.all-listed-found",
		"The one sitemap page that the audit found", "All %[1]d sitemap pages that the audit found")
	allFound = message.DefinePlural("headline.subject.all-found",
		"The one page that the audit found", "All %[1]d pages that the audit found")

	andUnchecked  = message.DefinePlural("headline.some-unchecked", "%[2]s; %[1]d was not checked.", "%[2]s; %[1]d were not checked.")
	restUnchecked = message.DefinePlural("headline.rest-unchecked",
		"%[2]s; the other %[1]d was not checked.", "%[2]s; the other %[1]d were not checked.")
	notPages = Counted(message.DefinePlural("headline.not-pages",
		"The count of pages at the top leaves out %[1]d of these URLs: "+
			"it redirects to its new address, was retired or is known only from logs.",
		"The count of pages at the top leaves out %[1]d of these URLs: "+
			"they redirect to their new addresses, were retired or are known only from logs."))
	onlyRobots = message.DefinePlural("headline.no-pages",
		"robots.txt blocks %[2]d of %[1]d page; no pages were fetched.", "robots.txt blocks %[2]d of %[1]d pages; no pages were fetched.")
)

// engines names the search engines by their crawlers' tokens.
var engines = map[string]string{"googlebot": "Google", "bingbot": "Bing"}

// EngineOrCrawler names whom the verdicts are for, as a client would.
func EngineOrCrawler(site *check.Site) string {
	return cmp.Or(engines[site.Crawler.Token], site.Crawler.Name)
}

// Headline gives the loss: how many of the pages in a tally cannot be indexed. Listed is set if they are those of the sitemaps.
func Headline(site *check.Site, tally check.Tally, listed bool) message.Message {
	if !listed {
		tally = withoutOldAddresses(site, tally)
	}
	total, indexable := message.Number(tally.Total()), message.Number(tally[check.Indexable])
	unknown := message.Number(tally[check.Unverified] + tally[check.NotFetched])
	lost := total - indexable - unknown
	says, name := byCrawler, message.Text(site.Crawler.Name)
	if engine, ok := engines[site.Crawler.Token]; ok {
		says, name = inEngine, message.Text(engine)
	}
	// Good news names its scope, as pages outside it may be failing.
	all := allFound
	switch {
	case listed && site.Coverage.Complete:
		all = allListed
	case listed:
		all = allListedFound
	}
	switch noPages := site.Run.Settings.NoPages; {
	case site.Coverage.Inconclusive && indexable == 0, unknown == total && !noPages:
		return says.unknown.With(name)
	case noPages:
		return onlyRobots.With(total, message.Number(tally[check.Blocked]))
	case unknown > 0 && lost > 0:
		return andUnchecked.With(unknown, says.cannot.With(lost, atLeastOfAll.With(total, lost), name))
	case unknown > 0:
		return restUnchecked.With(unknown, says.can.With(indexable, someOfAll.With(total, indexable), name))
	case lost == 0:
		return FullStop(says.can.With(total, all.With(total), name))
	case total == 1:
		return FullStop(says.cannot.With(total, all.With(total), name))
	}
	return FullStop(says.cannot.With(lost, someOfAll.With(total, lost), name))
}

// NotPages explains a headline that counts fewer pages than the tally has URLs. Otherwise it says nothing.
func NotPages(site *check.Site, tally check.Tally, listed bool) message.Message {
	if listed {
		return nothing
	}
	if n := tally.Total() - withoutOldAddresses(site, tally).Total(); n > 0 {
		return notPages(n)
	}
	return nothing
}

// withoutOldAddresses takes out those that redirect or are gone as the map says, which are no loss.
// Nor is an address that only the logs name. A page that the whole site's noindex hides counts at its new address alone.
func withoutOldAddresses(site *check.Site, all check.Tally) check.Tally {
	seen := map[*check.URL]bool{}
	for _, row := range site.RedirectMap {
		if row.Works() && row.From.Verdict != check.Indexable && !seen[row.From] {
			seen[row.From] = true
			all[row.From.Verdict]--
		}
	}
	for _, u := range site.URLs {
		isNoPage := u.OnlyLogged() && u.Verdict != check.Indexable || site.HiddenSuccessor(u) != nil
		if isNoPage && !seen[u] {
			all[u.Verdict]--
		}
	}
	return all
}
