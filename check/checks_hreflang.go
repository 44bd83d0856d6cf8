package check

import "seoaudit/message"

var (
	hreflangToServerError   = message.Define("root.hreflang-to-server-error", "Hreflang to server-error pages")
	hreflangToBroken        = message.Define("root.hreflang-to-broken", "Hreflang to broken pages")
	hreflangToRedirect      = message.Define("root.hreflang-to-redirect", "Hreflang to redirect pages")
	hreflangToNoindex       = message.Define("root.hreflang-to-noindex", "Hreflang to noindex pages")
	hreflangToCanonicalised = message.Define("root.hreflang-to-canonicalised", "Hreflang to canonicalised pages")
	invalidHreflang         = message.Define("root.invalid-hreflang", "Invalid hreflang")
	oneWayHreflang          = message.Define("root.one-way-hreflang", "One-way hreflang")
	noLinkBack              = message.Define("hreflang.no-link-back", "no link back")
	repeatedHreflang        = message.Define("root.repeated-hreflang", "Repeated hreflang codes")
	alsoNames               = message.Define("evidence.also-names", "%[1]s and also %[2]s")
	noHreflangToItself      = message.Define("root.no-hreflang-to-itself", "No hreflang to the page itself")
	namesOnly               = message.Define("evidence.names-only", "It names only %[1]s")
)

// eachAlternate makes a check that reports, once for a page, the alternates for which a test finds a fault.
// The first of them gives the root, unless that is a block, which is often meant and would then hide the others.
func eachAlternate(root func(u *URL, a Alternate) Root, fault func(u *URL, a Alternate) message.Message) func(*URL, Report) {
	return func(u *URL, report Report) {
		if !u.OnSite {
			return
		}
		var first []message.Message
		var cause Root
		var sources Sources
		total := 0
		for _, a := range u.Alternates {
			text := fault(u, a)
			if text.IsZero() {
				continue
			}
			total++
			sources |= a.source
			if total == 1 || cause.InRobots && !a.Target.Blocked() {
				cause = root(u, a)
			}
			if total <= 3 {
				first = append(first, withRemark.With(message.Text(a.String()), text))
			}
		}
		if total > 0 {
			report(cause.from(sources), message.List(first, total))
		}
	}
}

func byTemplate(what message.Code) func(*URL, Alternate) Root {
	return func(u *URL, _ Alternate) Root { return inFolder(what.With(), u) }
}

// byTarget is the rule that blocks an alternate, or else what is wrong with it.
func byTarget(u *URL, a Alternate) Root {
	if a.Target.Blocked() {
		return a.Target.Rule.root()
	}
	return inFolder(hreflangRoots[a.Target.Verdict].With(), u)
}

var hreflangRoots = map[Verdict]message.Code{
	ServerError: hreflangToServerError, Broken: hreflangToBroken, Redirect: hreflangToRedirect,
	Noindex: hreflangToNoindex, Canonicalised: hreflangToCanonicalised,
}

var hreflangChecks = topic("Hreflang",
	Check{Needs: Rules | Content | CountedHreflang, Owner: Developer, Source: hreflangSpec,
		Confirm: "View the source of a page and of each alternate: all should carry the same full set of hreflang links."},
	&Check{
		ID: "hreflang-invalid", Severity: Warning, Needs: Hreflang, Signs: OfHreflang,
		Title: "Language links that search engines ignore",
		Step:  "Correct the language links on %[1]s",
		When: "An hreflang has a bad language, script or region (en-UK, en_US, es-IC), or a relative or unusable URL. " +
			"Or it is outside the head, miswritten or has a media attribute, and no link that counts says the same.",
		Why: "Searchers may be shown the version for another language or country.",
		Fix: "Use a language code, optionally with a hyphen and a country code (en, en-GB), and a full URL.",
		Site: func(s *Site, about func(*URL) Report) {
			reportAll(s.dropped.hreflang, about)
			badCodes := eachAlternate(byTemplate(invalidHreflang), func(_ *URL, a Alternate) message.Message { return a.fault })
			for _, u := range s.sorted {
				badCodes(u, about(u))
			}
		},
	},
	&Check{
		ID: "hreflang-no-return", Severity: Warning, Signs: OfHreflang,
		Title: "Language links that are not returned",
		Step:  "Make the other language versions link back to %[1]s",
		When:  "An indexable page names an indexable alternate that does not point back.",
		Why:   "Google ignores a pair of language versions unless each names the other.",
		Fix:   "Give every version the same full set of hreflang links.",
		URL: eachAlternate(byTemplate(oneWayHreflang), func(u *URL, a Alternate) message.Message {
			return when(u.Unreturned(a), noLinkBack)
		}),
	},
	&Check{
		ID: "hreflang-target-bad", Severity: Warning, Signs: OfHreflang,
		Title: "Language links to pages that cannot be indexed",
		Step:  "Point the language links on %[1]s at pages that can be found",
		When:  "An indexable page's alternate is not indexable. An x-default may redirect.",
		Why:   "Search engines cannot show that version, so its audience gets another one.",
		Fix: "Point each hreflang link at the final, indexable address of that version, and remove it if the version is gone. " +
			"If a redirect by language hides the version, keep the link and remove the redirect.",
		URL: eachAlternate(byTarget, func(u *URL, a Alternate) message.Message {
			v := a.Target.Verdict
			if u.Verdict != Indexable || v == Indexable || !v.Known() || v == Redirect && a.folded == "x-default" {
				return nothing
			}
			return a.Target.Reason()
		}),
	},
	&Check{
		ID: "hreflang-conflict", Severity: Warning, Needs: Hreflang | CountedHreflang, Signs: OfHreflang,
		Title: "One language points to two pages",
		Step:  "Keep one link for each language on %[1]s",
		When:  "One hreflang code names two URLs, across a page's tags, headers and sitemap entries.",
		Why:   "Search engines cannot tell which page is meant for that audience.",
		Fix:   "Keep one URL for each code, and declare hreflang in one place only.",
		URL: func(u *URL, report Report) {
			if len(u.Alternates) < 2 || !u.OnSite {
				return
			}
			seen := make(map[string]*URL, len(u.Alternates))
			for _, a := range u.Alternates {
				if other := seen[a.folded]; other != nil && other.Address != a.Target.Address {
					report(inFolder(repeatedHreflang.With(), u).from(u.hreflangSources()), alsoNames.WithText(a.String(), other.Address))
					return
				}
				seen[a.folded] = a.Target
			}
		},
	},
	&Check{
		ID: "hreflang-no-self", Severity: Notice, Signs: OfHreflang,
		Title: "Pages missing from their own language links",
		Step:  "Complete the language links on %[1]s with the page's own language",
		When:  "An indexable page is not among its own alternates.",
		Why:   "Google asks each version to list itself as well as the others.",
		Fix:   "Add an hreflang link for the page's own language and address.",
		URL: func(u *URL, report Report) {
			if u.OnSite && u.Verdict == Indexable && len(u.Alternates) > 0 && !u.names(u) && !u.lacksHreflang {
				named := message.ListText([]string{u.Alternates[0].String()}, len(u.Alternates))
				report(inFolder(noHreflangToItself.With(), u).from(u.hreflangSources()), namesOnly.With(named))
			}
		},
	},
)
