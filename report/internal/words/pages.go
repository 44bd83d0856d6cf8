package words

import (
	"cmp"
	"net/http"
	"slices"

	"seoaudit/check"
	"seoaudit/internal/history"
	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
)

// What has become of a site's pages. Where a page can appear is inEngineNamed or inIndexOf.
var (
	inEngineNamed = message.Define("change.where.engine", "in %[1]s")
	inIndexOf     = message.Define("change.where.index", "in the index of %[1]s")

	tooLittleRead = message.Define("change.inconclusive", "Too little of the site could be read to say what has changed since %[1]s.")
	homeFails     = message.Define("change.home-fails", "The home page does not work: it answers %[1]s.")
	stillLost     = message.DefinePlural("change.still-lost",
		"%[1]d page that was lost earlier still cannot appear %[2]s.", "%[1]d pages that were lost earlier still cannot appear %[2]s.")
	someUnchecked = message.DefinePlural("change.unchecked",
		"%[1]d page that could appear %[2]s on %[3]s was not checked this time; none is known to be lost.",
		"%[1]d pages that could appear %[2]s on %[3]s were not checked this time; none is known to be lost.")
	someRetired = message.DefinePlural("change.retired",
		"Since %[2]s, %[1]d page was retired as the redirect map says; no other was lost.",
		"Since %[2]s, %[1]d pages were retired as the redirect map says; no other was lost.")
	retiredAndMoved = message.DefinePlural("change.retired-and-moved",
		"Since %[2]s, %[1]d page was retired as the redirect map says and %[3]s; no other was lost.",
		"Since %[2]s, %[1]d pages were retired as the redirect map says and %[3]s; no other was lost.")
	alsoRetired = Counted(message.DefinePlural("change.also-retired",
		"%[1]d other page was retired, as the redirect map says.", "%[1]d other pages were retired, as the redirect map says."))
	alsoMoved = Counted(message.DefinePlural("change.retired-and-moved.moved", "%[1]d moved", "%[1]d moved"))
	someMoved = message.DefinePlural("change.moved",
		"%[1]d page has moved to another address since %[2]s, and none was lost.",
		"%[1]d pages have moved to other addresses since %[2]s, and none was lost.")
	moreFound = message.DefinePlural("change.more-found",
		"This audit found %[1]d more page that can appear %[2]s than that of %[3]s, and none was lost.",
		"This audit found %[1]d more pages that can appear %[2]s than that of %[3]s, and none was lost.")
	someGained = message.DefinePlural("change.gained",
		"%[1]d more page can appear %[2]s than on %[3]s, and none was lost.",
		"%[1]d more pages can appear %[2]s than on %[3]s, and none was lost.")
	allKept = message.DefinePlural("change.all-kept",
		"The one page that could appear %[2]s on %[3]s still can.", "All %[1]d pages that could appear %[2]s on %[3]s still can.")
	stillNoPage      = message.Define("change.still-none", "There is still no page that can appear %[1]s.")
	nothingToCompare = message.Define("change.nothing-to-compare", "The audit of %[1]s found no indexable page to compare with.")
	closedByLine     = message.Define("change.closed-by-line", "The whole site is now closed to %[1]s by one robots.txt line: “%[2]s”.")
	closedByNoindex  = message.Define("change.closed-by-noindex", "The whole site is now closed to %[1]s: its pages are marked noindex.")
)

// A clause on lost pages takes their number and one of these subjects.
var (
	lostPages = message.DefinePlural("loss.subject.some",
		"%[1]d page that could appear %[2]s on %[3]s", "%[1]d pages that could appear %[2]s on %[3]s")
	lostAll = message.DefinePlural("loss.subject.all",
		"The one page that could appear %[2]s on %[3]s", "All %[1]d pages that could appear %[2]s on %[3]s")
	lostHome        = message.Define("loss.subject.home", "The home page, which could appear %[1]s on %[2]s,")
	lostHomeAndMore = message.DefinePlural("loss.subject.home-and-others",
		"The home page and %[1]d other page that could appear %[2]s on %[3]s",
		"The home page and %[1]d other pages that could appear %[2]s on %[3]s")
	ofThem = Counted(message.Define("loss.subject.of-them", "%[1]d of them"))

	lossClauses = map[check.Verdict]message.Code{
		check.Blocked: message.DefinePlural("loss.blocked",
			"%[2]s is now blocked by robots.txt", "%[2]s are now blocked by robots.txt"),
		check.Noindex:     message.DefinePlural("loss.noindex", "%[2]s is now marked noindex", "%[2]s are now marked noindex"),
		check.Broken:      message.DefinePlural("loss.broken", "%[2]s is gone", "%[2]s are gone"),
		check.ServerError: message.DefinePlural("loss.server-error", "%[2]s now fails", "%[2]s now fail"),
		check.Redirect: message.DefinePlural("loss.redirect",
			"%[2]s now redirects, with no lasting replacement", "%[2]s now redirect, with no lasting replacement"),
		check.Indexable: message.DefinePlural("loss.error-page", "%[2]s now shows an error page", "%[2]s now show an error page"),
		check.Canonicalised: message.DefinePlural("loss.canonicalised",
			"%[2]s now names another page as the original", "%[2]s now name another page as the original"),
	}
	goneWithStatus = message.DefinePlural("loss.gone-with-status",
		"%[2]s is gone: it answers %[3]s.", "%[2]s are gone: they answer %[3]s.")
	closedWithStatus = message.DefinePlural("loss.closed-with-status",
		"%[2]s can no longer be opened: it answers %[3]s.", "%[2]s can no longer be opened: they answer %[3]s.")
	mixedLosses = message.Define("loss.several-ways", "%[1]s no longer can: %[2]s.")
)

// Why a page met its fate. The first argument is the subject: a canonical or a redirect.
var (
	aCanonical = message.Fixed("loss.why.canonical", "A canonical")
	aRefresh   = message.Fixed("loss.why.refresh", "A refresh or script redirect")
	aRedirect  = message.Define("loss.why.redirect", "A %[1]s redirect")

	toNowhere     = message.Define("loss.why.to-nowhere", "%[1]s to no usable address")
	toHome        = message.Define("loss.why.to-home", "%[1]s to the home page, %[2]s")
	toAnother     = message.Define("loss.why.to-another", "%[1]s to another page")
	toUnindexable = message.Define("loss.why.to-unindexable", "%[1]s to a page that cannot be indexed (%[2]s)")
	toIndexable   = message.Define("loss.why.to-indexable", "%[1]s to a page that can be indexed")
	toUnread      = message.Define("loss.why.to-unread", "%[1]s to a page that was not read")
	softError     = message.Fixed("loss.why.error-page", "An error page that answers 200")
)

// QuoteLength is the most of a site's own text that a cover quotes.
const QuoteLength = 120

// WhatHappened tells a site's owner in one sentence what became of the pages. The worst news wins.
func WhatHappened(site *check.Site, c *history.Changes) message.Message {
	pages, day := c.Pages, message.Day(c.Earlier.Started)
	where := inIndexOf.WithText(site.Crawler.Name)
	if engine, ok := engines[site.Crawler.Token]; ok {
		where = inEngineNamed.WithText(engine)
	}
	pages.Lost = pages.LostUnretired()
	retired := message.Number(len(c.Pages.Lost) - len(pages.Lost))
	switch {
	case site.Coverage.Inconclusive:
		return tooLittleRead.With(day)
	case len(pages.Lost) > 0 && retired > 0:
		return message.Join(lossSentence(site, pages, where, day), alsoRetired(int(retired)))
	case len(pages.Lost) > 0:
		return lossSentence(site, pages, where, day)
	case site.Home.Fails():
		return homeFails.With(Digits(site.Home.Status))
	case len(site.ManyLost()) > 0:
		return stillLost.With(message.Number(len(site.ManyLost())), where)
	case len(pages.Unchecked) > 0:
		return someUnchecked.With(message.Number(len(pages.Unchecked)), where, day)
	case retired > 0 && len(pages.Moved) > 0:
		return retiredAndMoved.With(retired, day, alsoMoved(len(pages.Moved)))
	case retired > 0:
		return someRetired.With(retired, day)
	case len(pages.Moved) > 0:
		return someMoved.With(message.Number(len(pages.Moved)), day)
	case len(pages.Gained) > 0 && len(c.Differences) > 0:
		return moreFound.With(message.Number(len(pages.Gained)), where, day)
	case len(pages.Gained) > 0:
		return someGained.With(message.Number(len(pages.Gained)), where, day)
	case pages.Before > 0:
		return allKept.With(message.Number(pages.Before), where, day)
	case nothingIndexable(site):
		return stillNoPage.With(where)
	}
	return nothingToCompare.With(day)
}

// nothingIndexable reports whether every page of the site is known not to be indexable.
func nothingIndexable(site *check.Site) bool {
	return !slices.ContainsFunc(site.URLs, func(u *check.URL) bool {
		return u.OnSite && (u.Verdict == check.Indexable || !u.Verdict.Known() && u.State != record.Acts)
	})
}

// lostToSiteNoindex reports whether one noindex now closes the whole site, and has cost it most of the lost pages, moved or not.
func lostToSiteNoindex(site *check.Site, lost []history.PageChange) bool {
	hidden := 0
	for _, p := range lost {
		if site.HasSiteNoindex(p.URL) || site.HiddenSuccessor(p.URL) != nil {
			hidden++
		}
	}
	return 2*hidden > len(lost) && nothingIndexable(site)
}

func lossSentence(site *check.Site, pages history.PageChanges, where, day message.Message) message.Message {
	var tally check.Tally
	for _, p := range pages.Lost {
		tally[p.Verdict]++
	}
	first, n := pages.Lost[0].URL, len(pages.Lost)
	oneVerdict := tally[first.Verdict] == n
	oneReason := !slices.ContainsFunc(pages.Lost, func(p history.PageChange) bool { return WhyLost(p.URL) != WhyLost(first) })
	allLost := n == pages.Before && !slices.ContainsFunc(site.URLs, func(u *check.URL) bool {
		return u.OnSite && u.Verdict == check.Indexable
	})
	closedTo := EngineOrCrawler(site)
	switch {
	case allLost && oneReason && first.Verdict == check.Blocked && site.Home.Rule == first.Rule:
		return closedByLine.WithText(closedTo, Excerpt(QuoteLength/3, first.Rule.Text))
	case allLost && oneVerdict && first.Verdict == check.Noindex && nothingIndexable(site), lostToSiteNoindex(site, pages.Lost):
		return closedByNoindex.WithText(closedTo)
	}

	count := message.Number(n)
	subject := lostPages.With(count, where, day)
	switch {
	case n == 1 && first == site.Home:
		subject = lostHome.With(where, day)
	case n > 1 && n == pages.Before:
		subject = lostAll.With(count, where, day)
	case slices.ContainsFunc(pages.Lost, func(p history.PageChange) bool { return p.URL == site.Home }):
		subject = lostHomeAndMore.With(count-1, where, day)
	}
	oneStatus := oneReason && first.Verdict != check.Blocked && first.Fails()
	switch {
	case !oneVerdict:
		return mixedLosses.With(subject, commonestLosses(tally))
	case oneStatus && (first.Status == http.StatusNotFound || first.Status == http.StatusGone):
		return goneWithStatus.With(count, subject, Digits(first.Status))
	case oneStatus:
		return closedWithStatus.With(count, subject, Digits(first.Status))
	}
	return FullStop(lossClauses[first.Verdict].With(count, subject))
}

// commonestLosses names both verdicts of the lost pages or, if there are more, the commonest.
func commonestLosses(tally check.Tally) message.Message {
	verdicts := slices.Clone(VerdictOrder)
	slices.SortStableFunc(verdicts, func(a, b check.Verdict) int { return cmp.Compare(tally[b], tally[a]) })
	first, second := verdicts[0], verdicts[1]
	clause := func(v check.Verdict, subject func(int) message.Message) message.Message {
		return lossClauses[v].With(message.Number(tally[v]), subject(tally[v]))
	}
	if tally[first]+tally[second] < tally.Total() {
		return clause(first, ofThem)
	}
	return message.List([]message.Message{clause(first, Count), clause(second, Count)}, 2)
}

// WhyLost names the rule, tag or answer that keeps a page out, in words that pages lost in the same way share.
func WhyLost(u *check.URL) message.Message {
	switch u.Verdict {
	case check.Redirect:
		return pointsAt(u, u.Redirect)
	case check.Canonicalised:
		return pointsAt(u, u.Canonical)
	case check.Broken, check.ServerError:
		return httpStatus.With(u.Reason())
	case check.Indexable:
		return softError
	}
	return u.Reason()
}

// WhyMoved names what leads from a moved page to its new address.
func WhyMoved(u *check.URL) message.Message { return toIndexable.With(pointer(u)) }

// WhyUnchecked says why the fate of a page is unknown.
func WhyUnchecked(u *check.URL) message.Message {
	if u.Verdict == check.Redirect || u.Verdict == check.Canonicalised {
		return toUnread.With(pointer(u))
	}
	return cmp.Or(u.Reason(), Verdict(u.Verdict))
}

// pointer names what sends a crawler on from a redirecting or canonicalised URL.
func pointer(u *check.URL) message.Message {
	switch {
	case u.Verdict == check.Canonicalised:
		return aCanonical
	case u.Refreshes:
		return aRefresh
	}
	return aRedirect.With(Digits(u.Status))
}

func pointsAt(u, target *check.URL) message.Message {
	switch {
	case target == nil:
		return toNowhere.With(pointer(u))
	case page.Path(target.Address) == "/":
		return toHome.With(pointer(u), message.Text(target.Address))
	case target.Verdict == check.Indexable:
		return toAnother.With(pointer(u))
	case !target.Verdict.Known():
		return toUnread.With(pointer(u))
	}
	return toUnindexable.With(pointer(u), Verdict(target.Verdict))
}

// PagesAndClicks leaves out the clicks where there are none, as no list may have given any.
func PagesAndClicks(pages, clicks int) message.Message {
	if clicks == 0 {
		return Pages(pages)
	}
	return Commas(Pages(pages), Clicks(clicks))
}
