package check

import (
	"regexp"
	"slices"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/robots"
)

var (
	overrules       = message.Define("root.overrules", "%[1]s overrules %[2]s")
	tagFault        = message.Define("evidence.tag-fault", "%[1]s — %[2]s")
	expiryDates     = message.Define("root.expiry-dates", "unavailable_after")
	oneEngineOnly   = message.Define("evidence.one-engine-only", "%[1]s applies to %[2]s but not to %[3]s")
	oversizedHTML   = message.Define("root.oversized-html", "Oversized HTML")
	pastTwoMiB      = message.Define("evidence.past-two-mi-b", "The HTML goes on past 2 MiB")
	scriptCount     = message.DefinePlural("evidence.script-count", "%[1]d script", "%[1]d scripts")
	leftToScripts   = message.Define("root.left-to-scripts", "Content left to scripts")
	wordsAndScripts = message.DefinePlural("evidence.words-and-scripts",
		"%[1]d word of text and %[2]s",
		"%[1]d words of text and %[2]s")
	misspeltDirective = message.Define("directive.misspelt", "engines ignore “%[1]s”; the directive is %[2]s")
	curlyQuotes       = message.Define("directive.curly-quotes", "engines ignore a tag with curly quotes")
	insideNoscript    = message.Define("directive.inside-noscript", "inside <noscript>, where engines may or may not read it")
	withoutCommas     = message.Define("directive.without-commas", "directives must be parted by commas")
	unreadableDate    = message.Define("directive.unreadable-date", "the date is in no common format")
	miswrittenRobots  = message.Define("root.miswritten-robots", "Miswritten robots tags")
	streamedMetadata  = message.Define("root.streamed-metadata", "Next.js streams metadata into the body (htmlLimitedBots)")
	streamedOn        = message.Define("evidence.streamed-on", "The audit got metadata in the body of %[1]s")
	mislabelledHTML   = message.Define("root.mislabelled-html", "HTML served as %[1]s")
	removeHeaderFix   = message.Define("fix.remove-noindex-header", "Remove the noindex from the X-Robots-Tag header.")
	closedByText      = message.Define("head.closed-by-text", "%[1]s; stray text closed the head before it")
	closedByElement   = message.Define("head.closed-by-element", "%[1]s; <%[2]s> closed the head before it")
)

var directiveChecks = topic("Directives",
	Check{Needs: Content, Owner: Developer, Source: metaSpec,
		Confirm: inspect + `"Indexing allowed?" should give the answer that you intend.`},
	&Check{
		ID: "site-noindex", Severity: Error, Needs: HomePage, Source: noindexGuide, SiteWide: true, Signs: OfNoindex,
		Title: "The home page is marked noindex",
		Step:  "Remove the noindex that hides the home page from search",
		When:  "The home page has a noindex for the crawler.",
		Why: "The site's most important page is kept out of search. Often a setting from before the launch is still on, " +
			"and covers every page.",
		Fix: `Remove the noindex. In WordPress, untick "Discourage search engines from indexing this site".`,
		Site: func(s *Site, about func(*URL) Report) {
			if s.Home.Noindex != "" {
				quoted := message.Literal(s.Home.Noindex)
				root := Root{What: quoted, Sources: s.Home.noindexFrom}
				if root.Sources == FromHeader {
					root.Fix = removeHeaderFix.With()
				}
				about(s.Home)(root, quoted)
			}
		},
	},
	&Check{
		ID: "directives-conflict", Severity: Warning, Signs: OfNoindex,
		Title: "Pages that say both index and noindex",
		Step:  "Settle the opposite instructions to search engines on %[1]s",
		When:  "An explicit index and a noindex both address the crawler under the same name.",
		Why: "The noindex wins, so a page that looks indexable in one place is not. Usually two plugins, " +
			"or the server and a template, disagree.",
		Fix: "Decide whether the pages should rank, and remove the directive that says otherwise.",
		Page: func(p *Page, report Report) {
			if p.Noindex == "" || p.scriptsChangeNoindex() || p.Seen.StreamedNotFound {
				return
			}
			if no, yes := p.contradiction(); no != nil {
				evidence := message.Literal(no.text)
				if no.text != yes.text {
					evidence = overrules.WithText(no.text, yes.text)
				}
				report(inFolder(evidence, p.URL).from(robotsSource(no.Tag)|robotsSource(yes.Tag)), evidence)
			}
		},
	},
	&Check{
		ID: "directive-misspelt", Severity: Warning,
		Title: "Directives that search engines may not understand",
		Step:  "Correct the miswritten instruction to search engines on %[1]s",
		When: "A directive is a near miss that engines ignore (no-index, curly quotes, the wrong attribute), " +
			"or in a form that they may ignore (no commas, inside <noscript>, an unreadable date).",
		Why: "A directive that is not understood does nothing, so a page that was meant to stay out of search can be indexed.",
		Fix: `Check that the directive is still wanted, then write it with straight quotes and commas, outside <noscript>: ` +
			`<meta name="robots" content="noindex, nofollow">.`,
		Page: func(p *Page, report Report) {
			if slices.ContainsFunc(p.Seen.Dropped, isLostRestriction) && p.Noindex == "" {
				report(inFolder(miswrittenRobots.With(), p.URL), p.dropped(page.RobotsSignal))
			}
			for _, t := range p.tags {
				if fault := t.misspelling(p.site.Crawler); !fault.IsZero() {
					root := t.root(p)
					root.Mend = t.mend(fault)
					report(root, tagFault.With(message.Text(t.text), fault))
				}
			}
		},
	},
	&Check{
		ID: "directive-expired", Severity: Warning, Owner: Editor, Signs: OfNoindex,
		Title: "Pages past their expiry date",
		Step:  "Renew or retire %[1]s, now past the expiry date",
		When:  "An unavailable_after date has passed.",
		Why:   "Google drops a page after that date, as if it were noindex.",
		Fix:   "If the pages are still current, remove the date or move it on. If not, take them out of the sitemap.",
		Page: func(p *Page, report Report) {
			if p.Noindex == "" {
				return
			}
			if t := findTag(p.tags, p.site.Crawler, expiredBy(p.Seen.Time)); t != nil {
				report(inFolder(expiryDates.With(), p.URL).from(robotsSource(t.Tag)), message.Literal(t.text))
			}
		},
	},
	&Check{
		ID: "directive-outside-head", Severity: Notice, Signs: OfNoindex,
		Title: "Robots tags in the body of the page",
		Step:  "Move the instruction to search engines into the head of %[1]s",
		When:  "A robots meta tag stands in the body, and Next.js did not stream it there.",
		Why:   "Google obeys it there, but other engines may not, and it is easily overlooked.",
		Fix:   "Move the tag into the <head>.",
		Page: func(p *Page, report Report) {
			if p.Seen.NextJS || p.Seen.StreamedNotFound {
				return
			}
			if i := slices.IndexFunc(p.tags, func(t *tag) bool { return t.Source == page.Body && t.counts() }); i >= 0 {
				report(p.tags[i].root(p), closedEarly(message.Literal(p.tags[i].text), p.Seen.HeadEndedBy))
			}
		},
	},
	&Check{
		ID: "metadata-streamed", Severity: Notice, Needs: Content | OtherPages,
		Source: Source{"Next.js: htmlLimitedBots", "https://nextjs.org/docs/app/api-reference/config/next-config-js/htmlLimitedBots"},
		Title:  "Metadata that Next.js may send outside the head",
		Step:   "Make sure that Next.js gives search engines the metadata in the head",
		When: "Next.js sent the audit a title, description, canonical, hreflang or robots tag in the body. One finding for the site. " +
			"The other checks read these tags as if they were in the head.",
		Why: "Google reads canonicals and language links only in the <head>. Next.js decides for each visitor where to put them, " +
			"and the audit cannot see what Googlebot gets.",
		Fix: "Name Googlebot and seoaudit in htmlLimitedBots. Setting it replaces Next.js's own list, " +
			"so name Bingbot and the link-preview bots too, or use /.*/ for all visitors.",
		Confirm: "Audit again: with seoaudit in the list, this notice is gone.",
		Site: func(s *Site, about func(*URL) Report) {
			if pages := s.dropped.streamed; pages.count > 0 {
				about(s.Home)(Root{What: streamedMetadata.With(), Reach: int(pages.count)}, streamedOn.With(s.describe(pages)))
			}
		},
	},
	&Check{
		ID: "noindex-one-engine", Severity: Warning, Owner: SEO, Signs: OfNoindex,
		Title: "Pages hidden from one search engine only",
		Step:  "Decide whether %[1]s should be found in both Google and Bing",
		When:  "Googlebot and Bingbot get different answers on noindex.",
		Why:   "The page is in one engine's results and missing from the other's, which is rarely what was meant.",
		Fix:   `Address all engines with name="robots", or remove the noindex.`,
		Page: func(p *Page, report Report) {
			google, bing := p.noindexFor(googlebot), p.noindexFor(bingbot)
			switch {
			case google != nil && bing == nil:
				report(google.root(p), oneEngineOnly.WithText(google.text, googlebot.Name, bingbot.Name))
			case google == nil && bing != nil:
				report(bing.root(p), oneEngineOnly.WithText(bing.text, bingbot.Name, googlebot.Name))
			}
		},
	},
	&Check{
		ID: "nofollow-page", Severity: Notice, Needs: Rules | Content, Owner: SEO,
		Title: "Pages whose links are not followed",
		Step:  "Let search engines follow the links on %[1]s",
		When:  "An indexable page is nofollow.",
		Why:   "Search engines ignore every link on these pages, including those to the rest of the site.",
		Fix:   `Remove the nofollow from the page, and put rel="nofollow" on single links where needed.`,
		Page: func(p *Page, report Report) {
			if p.Verdict == Indexable && p.nofollow {
				t := findTag(p.tags, p.site.Crawler, saysNofollow)
				report(t.root(p), message.Literal(t.text))
			}
		},
	},
	&Check{
		ID: "html-too-large", Severity: Warning, Source: googlebotPage,
		Title:   "Pages too large to be read in full",
		Step:    "Make %[1]s small enough for Google to read in full",
		When:    "The HTML is over 2 MiB.",
		Why:     "Googlebot reads no further than that, so text, links and tags after it do not count.",
		Fix:     "Move inline scripts, styles, images and data into files of their own, or split the page.",
		Confirm: "Save the page's source: it should be under 2 MB.",
		Page: func(p *Page, report Report) {
			if p.Seen.HTML && p.Seen.Truncated {
				report(inFolder(oversizedHTML.With(), p.URL), pastTwoMiB.With())
			}
		},
	},
	&Check{
		ID: "content-type-wrong", Severity: Warning, MinExtractor: 4, Owner: Hosting,
		Source: Source{"Google: File types indexable by Google", googleDocs + "crawling-indexing/indexable-file-types"},
		Title:  "Pages that are not served as HTML",
		Step:   "Serve %[1]s as HTML",
		When: "A crawlable address without a noindex answers with an HTML document under another Content-Type. " +
			"Addresses that end like other files, such as .txt, are left out.",
		Why:     "Browsers download the page or show its source, and search engines may not read its text, tags and links.",
		Fix:     "Send the header Content-Type: text/html.",
		Confirm: "Open one of the URLs in a browser: it should show as a page.",
		Page: func(p *Page, report Report) {
			if p.Seen.Mislabelled && !p.Blocked() && p.Noindex == "" && !namesOtherFile(p.Address) {
				report(inFolder(mislabelledHTML.WithText(p.Seen.ContentType), p.URL), message.Literal("Content-Type: "+p.Seen.ContentType))
			}
		},
	},
	&Check{
		ID: "js-shell", Severity: Warning, Needs: Content | RawPages, Source: scriptGuide,
		Title: "Pages that are empty until scripts run",
		Step:  "Send the text of %[1]s without waiting for scripts",
		When: "A page has scripts but almost no text or links, and --render is off. Checks on its text, " +
			"missing canonical or links are not run.",
		Why: "Google runs scripts later and not always in full, and most other crawlers never do. " +
			"What the scripts add was not part of this audit.",
		Fix:     "Render the main content, links and tags on the server.",
		Confirm: "View the page's source: its text should be there.",
		Page: func(p *Page, report Report) {
			if !p.shell || p.site.Run.Settings.Render || p.Blocked() || p.Noindex != "" {
				return
			}
			// An error screen is short of words for another reason, which soft-404-page reports.
			if _, errorSigns := p.soft404Signs(); errorSigns.IsZero() {
				scripts := counted(scriptCount, p.Seen.Scripts)
				report(inFolder(leftToScripts.With(), p.URL), wordsAndScripts.With(message.Number(p.Seen.Words), scripts))
			}
		},
	},
)

var (
	fileExtension = regexp.MustCompile(`(?i)\.[a-z]{1,8}$`)
	pageExtension = regexp.MustCompile(`(?i)\.(s?html?|php|aspx?|jsp|cfm)$`)
	restriction   = regexp.MustCompile(`(?i)\b(noindex|nofollow|none)\b`)
)

// namesOtherFile reports whether an address is that of a file which may hold HTML without being a page, as a template does.
func namesOtherFile(address string) bool {
	path, _, _ := strings.Cut(page.Path(address), "?")
	return fileExtension.MatchString(path) && !pageExtension.MatchString(path)
}

func isLostRestriction(d page.Dropped) bool {
	return d.Signal == page.RobotsSignal && restriction.MatchString(d.Text)
}

func (t *tag) root(p *Page) Root {
	return inFolder(message.Literal(t.text), p.URL).from(robotsSource(t.Tag))
}

func noindexRoot(u *URL) Root { return inFolder(message.Literal(u.Noindex), u).from(u.noindexFrom) }

// contradiction returns tags that say noindex and index to the crawler under one name, or nils.
func (p *Page) contradiction() (no, yes *tag) {
	crawler, tried := p.site.Crawler, map[string]bool{}
	no = findTag(p.tags, crawler, func(d robots.Directive) bool {
		if !saysNoindex(d) || !d.Addresses(crawler) || tried[d.Agent] {
			return false
		}
		tried[d.Agent] = true
		yes = findTag(p.tags, crawler, func(other robots.Directive) bool { return other.Name == "index" && other.Agent == d.Agent })
		return yes != nil
	})
	return no, yes
}

// misspelling says why engines may miss a restriction that the tag seems to give the crawler, if they may.
func (t *tag) misspelling(crawler robots.Crawler) message.Message {
	restricts := func(name string) bool { return strings.HasPrefix(name, "no") || name == "unavailable_after" }
	for _, d := range t.directives {
		_, hasDate := d.Expiry()
		switch {
		case !d.Addresses(crawler):
		case d.Name == "unavailable_after" && !hasDate:
			return unreadableDate.With()
		case !d.Known && restricts(d.Meant()):
			return misspeltDirective.WithText(quote(d.Name), d.Meant())
		case !saysNoindex(d) && !saysNofollow(d):
		case t.Garbled:
			return curlyQuotes.With()
		case t.Source == page.Noscript:
			return insideNoscript.With()
		case d.Spaced:
			return withoutCommas.With()
		}
	}
	return nothing
}

// mend spells a tag's directives as they were meant, if that is its fault.
func (t *tag) mend(fault message.Message) Mend {
	if fault.Code() != misspeltDirective || t.Garbled || t.Source == page.Noscript {
		return Mend{}
	}
	meant := t.text
	for _, d := range t.directives {
		if !d.Known && d.Meant() != "" {
			meant = strings.Replace(meant, d.Name, d.Meant(), 1)
		}
	}
	if meant == t.text {
		return Mend{}
	}
	return Mend{t.text, meant}
}

// closedEarly adds why a tag that its author put in the head is in the body.
func closedEarly(inBody message.Message, by string) message.Message {
	switch by {
	case "":
		return inBody
	case "text":
		return closedByText.With(inBody)
	}
	return closedByElement.With(inBody, message.Text(quote(by)))
}
