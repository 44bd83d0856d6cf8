package check

import (
	"strconv"

	"seoaudit/message"
)

var (
	homeFails     = message.Define("root.home-fails", "The front page fails")
	homeAnswers   = message.Define("evidence.home-answers", "The home page, %[1]s, answers %[2]s")
	startAnswers  = message.Define("evidence.start-answers", "The address to be audited, %[1]s, answers %[2]s")
	removedPages  = message.Define("root.removed-pages", "Pages that are gone, or lead to no replacement")
	failingPages  = message.Define("root.failing-pages", "Pages on which the server fails")
	disownedPages = message.Define("root.disowned-pages", "Canonicals that name another page in their place")
	lostBlockFix  = message.Define("fix.lost-block",
		"If the pages should rank, remove or narrow the Disallow rule. If the block is meant, mark this as Accepted.")
	lostNoindexFix = message.Define("fix.lost-noindex",
		"If the pages should rank, remove the noindex. If it is meant, mark this as Accepted.")
	lostFailingFix   = message.Define("fix.lost-failing", "Find the error in the server's log and repair it.")
	lostCanonicalFix = message.Define("fix.lost-canonical",
		"Point each canonical at the page itself, or at the indexable page that has replaced it.")
	showsError  = message.Define("evidence.shows-error", "It answers 200 with an error page")
	leadsToLoss = message.Define("evidence.leads-to-loss", "%[1]s, which cannot be indexed: %[2]s")
	hadClicks   = message.DefinePlural("evidence.had-clicks", "%[2]s; %[1]d click", "%[2]s; %[1]d clicks")
)

const restoreOrRedirect = "Restore each page, or redirect it with 301 to the page that replaces it. The home page is no replacement. " +
	"If the pages were retired on purpose, mark this as Accepted."

var lostChecks = topic("Lost pages",
	Check{Owner: SEO, Source: statusGuide,
		Confirm: inspect + "It should be indexable, or redirect for good to a page that is."},
	&Check{
		ID: "home-page-failing", Severity: Error, Needs: Response | HomeAnswer, Owner: Developer, SiteWide: true, Signs: OfFailure,
		Title:   "The site's front page answers an error",
		Step:    "Get the site's front page working again",
		When:    "The home page answers 4xx or 5xx, listed or not. So does the folder that was named, on a site without listed URLs.",
		Why:     "Most visitors and crawlers start here. Search engines drop a page that keeps failing, and cannot follow its links.",
		Fix:     "Find the error in the server's log, and make the home page answer 200.",
		Confirm: "Open the home page in a private window: it should show the site.",
		Site: func(s *Site, about func(*URL) Report) {
			u, evidence := s.Home, homeAnswers
			if !u.Fails() {
				u, evidence = s.start(), startAnswers
			}
			if u != nil && u.Fails() {
				about(u)(Root{What: homeFails.With()}, evidence.WithText(u.Address, strconv.Itoa(u.Status)))
			}
		},
	},
	&Check{
		ID: "many-pages-lost", Severity: Error, Needs: EarlierPages, SiteWide: true, Signs: OfLoss,
		Title: "Many pages lost since the last audit",
		Step:  "Bring back %[1]s, lost since the last audit",
		When: "At least 5 pages, and a tenth of those that could be indexed in the last audit, now cannot and have not moved, " +
			"listed or not. If that fails a gate, they count in the next audit too.",
		Why: "A loss of this size is seldom routine. Search engines drop the pages within weeks, and their visits go with them.",
		Fix: restoreOrRedirect,
		Site: func(s *Site, about func(*URL) Report) {
			for _, u := range s.ManyLost() {
				about(u)(s.lossRoot(u), whyLost(u))
			}
		},
	},
	&Check{
		ID: "clicked-page-lost", Severity: Error, Needs: Clicks, Signs: OfLoss,
		Title: "Pages with search clicks that cannot be indexed",
		Step:  "Bring back %[1]s, which had visitors from search",
		When: "A URL with clicks in Search Console or a given list, in either period, cannot be indexed and has not moved. " +
			"One that a redirect map retires is left out.",
		Why: "These pages have brought visitors from search. Those visits end when search engines drop the pages.",
		Fix: restoreOrRedirect,
		Site: func(s *Site, about func(*URL) Report) {
			for u, fate := range s.clicked {
				if fate == PageLost && !u.retired {
					about(u)(s.lossRoot(u), hadClicks.With(message.Number(u.Given.MostClicks()), whyLost(u)))
				}
			}
		},
	},
	&Check{
		ID: "page-lost", Severity: Warning, Needs: EarlierPages, Signs: OfLoss,
		Title: "Pages that could be indexed and now cannot",
		Step:  "Bring back %[1]s, which could be found before",
		When: "A page that could be indexed in an earlier audit is not listed, cannot be indexed and has not moved. " +
			"It is watched until it returns or moves, is accepted, or a year has passed. One that a redirect map retires is left out.",
		Why: "Search engines drop these pages, and what they had earned in links and rankings passes to no other page.",
		Fix: restoreOrRedirect,
		Site: func(s *Site, about func(*URL) Report) {
			for r := range s.Recall(s.Inventory.Pages) {
				// An older loss of a listed page is no news for the sitemap's being unreadable.
				listed := r.Now.Listed() || r.Was.Watched() && s.seemsListed(r.Now)
				if r.Fate == PageLost && !listed && !r.Now.retired {
					about(r.Now)(s.lossRoot(r.Now), whyLost(r.Now))
				}
			}
		},
	},
)

// isClicked reports whether a URL has clicks, and is on the site or on its old host.
func (u *URL) isClicked() bool {
	return u.Given.MostClicks() > 0 && (u.OnSite || u.onOldHost())
}

// clicked yields the site's URLs that have clicks, each with its fate.
func (s *Site) clicked(yield func(*URL, Fate) bool) {
	for _, u := range s.URLs {
		if !u.isClicked() {
			continue
		}
		fate, _ := s.FateOf(u)
		if !yield(u, fate) {
			return
		}
	}
}

func (s *Site) countClicked() (checked, unchecked int) {
	for _, fate := range s.clicked {
		checked += oneIf(fate != PageUnknown)
		unchecked += oneIf(fate == PageUnknown)
	}
	return checked, unchecked
}

// lossRoot is the rule or tag that did it. Pages that were taken away share one root, wherever they were and whatever they answer.
func (s *Site) lossRoot(u *URL) Root {
	if hidden := s.HiddenSuccessor(u); hidden != nil {
		u = hidden
	}
	switch u.Verdict {
	case Blocked:
		root := u.Rule.root()
		root.Fix = lostBlockFix.With()
		return root
	case Noindex:
		return Root{What: message.Literal(u.Noindex), Fix: lostNoindexFix.With(), Sources: u.noindexFrom}
	case ServerError:
		return Root{What: failingPages.With(), Fix: lostFailingFix.With()}
	case Canonicalised:
		return Root{What: disownedPages.With(), Fix: lostCanonicalFix.With(), Sources: u.canonicalSources()}
	}
	return Root{What: removedPages.With()}
}

// whyLost gives a page's own reason, and that of the page that it leads to if that cannot be indexed either.
func whyLost(u *URL) message.Message {
	if u.Blocked() {
		return u.Rule.quoted
	}
	if u.soft404 {
		return showsError.With()
	}
	if end, _ := u.successor(); end != nil && end != u && end.Verdict != Indexable {
		return leadsToLoss.With(u.Reason(), end.Reason())
	}
	return u.Reason()
}
