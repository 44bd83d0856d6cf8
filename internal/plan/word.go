package plan

import (
	"regexp"
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
)

var (
	ifWanted   = message.Define("step.if-wanted", "If the restriction is still wanted, %[1]s.")
	ifUnwanted = message.Define("step.if-unwanted", "If it is not wanted, delete it.")
	ifFound    = message.DefinePlural("step.if-found", "If the page should be found, %[2]s.", "If the pages should be found, %[2]s.")
	wasFound   = message.DefinePlural("step.was-found",
		"The page could be found before, so this looks like a mistake: %[2]s.",
		"These pages could be found before, so this looks like a mistake: %[2]s.")
	keepNoindex = message.DefinePlural("step.keep-noindex",
		"If the page should stay out of search, keep the noindex and take the page out of the sitemap.",
		"If the pages should stay out of search, keep the noindex and take them out of the sitemap.")
	createRobots = message.Define("step.create-robots", "Create /robots.txt with these lines: %[1]s.")
	appendLines  = message.Define("step.append-lines", "Add %[1]s at the end of robots.txt.")
	asSentence   = message.Define("step.sentence", "%[1]s.")
	refusedSite  = message.Define("step.refused-site", "Stop turning %[1]s away from the whole site")
	wastedOn     = message.Define("step.wasted-on", "Stop the crawler spending its visits on addresses like %[1]s")
	bringBack    = message.Define("step.bring-back", "Bring back %[1]s")
	hiddenSite   = message.Define("step.hidden-site", "Remove the noindex that hides %[1]s from search")
)

// word gives a step its title and its advice.
func (p *planner) word(step *Step) {
	lead := step.Causes[0]
	wording := lead.Check.Wording
	step.Title = wording.Step.With(p.place(step))
	// What one kind of loss says of its pages, such as that they had visitors, need not be true of the others.
	if isLoss(lead) && len(p.pagesOf(causesOf(step, lead.Check.ID)...)) < len(step.Pages) {
		step.Title = bringBack.With(p.place(step))
	}
	step.Why, step.Confirm = wording.Why, wording.Confirm
	step.Action = advice(step.Causes)
	switch id := lead.Check.ID; {
	case slices.ContainsFunc(step.Causes, isBlock):
		p.wordBlock(step)
	case id == "site-noindex":
		step.Title = hiddenSite.With(p.place(step))
		step.Edit = noindexEdit([]*check.URL{p.site.Home})
		if step.Edit != nil {
			step.Action = sentence(describeEdit(step.Edit))
		}
	case id == "sitemap-url-noindex":
		wordNoindex(step)
	case id == "crawler-refused" && lead.SiteWide():
		step.Title = refusedSite.WithText(p.site.Crawler.Name)
	case id == "crawl-wasted":
		step.Title = wastedOn.With(lead.Root.What.Args()...)
	case id == "robots-missing", id == "sitemap-not-declared":
		p.wordDeclaration(step)
	case id == "robots-misspelt-directive", id == "robots-sitemap-relative":
		p.wordCorrection(step)
	case id == "sitemap-url-redirect":
		p.wordMoves(step)
	case id == "hreflang-invalid":
		wordCodes(step)
	case lead.Root.Mend != check.Mend{}:
		wordMend(step)
	}
}

// choices holds the checks whose advice is a choice between the sitemap and the page.
var choices = []string{"sitemap-url-noindex", "sitemap-url-canonicalised", "sitemap-url-redirect"}

// advice gives each fix of some causes once, but none that the first cause overrules or explains.
func advice(causes []*check.Cause) message.Message {
	var fixes []message.Message
	for i, c := range causes {
		overruled := slices.Contains(settling, causes[0].Check.ID) && slices.Contains(choices, c.Check.ID)
		if i == 0 || !isLoss(c) && !overruled && !slices.Contains(fixes, c.Fix) {
			fixes = append(fixes, c.Fix)
		}
	}
	return message.Join(fixes...)
}

// adviceBeyond is advice for a step's causes that are not yet dealt with.
func adviceBeyond(step *Step, dealtWith func(*check.Cause) bool) message.Message {
	return advice(slices.DeleteFunc(slices.Clone(step.Causes), func(c *check.Cause) bool { return isLoss(c) || dealtWith(c) }))
}

// foundBefore reports whether most of the pages are known to have been in search, or open to it.
func foundBefore(pages []*check.URL) bool {
	return 2*countPages(pages, func(u *check.URL) bool { return u.Known != nil || u.Given.MostClicks() > 0 }) > len(pages)
}

func wordNoindex(step *Step) {
	lead := step.Causes[0]
	step.Edit = noindexEdit(step.Pages)
	if step.Edit == nil || lead.Fix != lead.Check.Wording.Fix {
		return
	}
	count := message.Number(len(step.Pages))
	opening := ifFound
	if foundBefore(step.Pages) {
		opening = wasFound
	}
	rest := adviceBeyond(step, func(c *check.Cause) bool {
		return c.Check.ID == "sitemap-url-noindex" || c.Check.ID == "directives-conflict"
	})
	step.Action = message.Join(opening.With(count, describeEdit(step.Edit)), rest)
	step.Otherwise = keepNoindex.With(count)
}

var (
	noindexWord = regexp.MustCompile(`(?i)\bnoindex\s*,\s*|\s*,\s*noindex\b`)
	// nofollowWord goes with the noindex, or the links of a page that is to be found would still count for nothing.
	nofollowWord = regexp.MustCompile(`(?i)\bnofollow\s*,\s*|\s*,\s*nofollow\b`)
	// saysNothing matches a tag or header that is left with only what is the default, or what went with the noindex.
	saysNothing = regexp.MustCompile(`(?i)(content="|: )(no)?follow("|$)`)
)

// noindexEdit returns the edit that removes the noindex, or nil unless the pages that have one have the same.
func noindexEdit(pages []*check.URL) *Edit {
	tag := ""
	for _, u := range pages {
		if u.Noindex != "" && tag != "" && u.Noindex != tag {
			return nil
		}
		tag = max(tag, u.Noindex)
	}
	if !strings.Contains(strings.ToLower(tag), "noindex") {
		return nil
	}
	edit := &Edit{Before: []string{tag}}
	indexable := noindexWord.ReplaceAllString(tag, "")
	if rest := nofollowWord.ReplaceAllString(indexable, ""); indexable != tag && !saysNothing.MatchString(rest) {
		edit.After = []string{rest}
	}
	return edit
}

// wordDeclaration is for a robots.txt that is missing, or lacks its Sitemap lines.
func (p *planner) wordDeclaration(step *Step) {
	var lines []string
	for _, c := range causesOf(step, "sitemap-not-declared") {
		for _, f := range c.Findings {
			lines = append(lines, "Sitemap: "+f.URL.Address)
		}
	}
	switch {
	case len(lines) == 0 || len(causesOf(step, "robots-wrong-name")) > 0:
	case step.Causes[0].Check.ID == "robots-missing":
		step.Edit = &Edit{After: append([]string{"User-agent: *", "Disallow:"}, lines...)}
		step.Action = createRobots.With(quoted(step.Edit.After))
	default:
		step.Edit = &Edit{After: lines}
		step.Action = appendLines.With(quoted(lines))
	}
}

// wordMend is for a restriction that a slip has kept from working, and that the site may since have come to do without.
func wordMend(step *Step) {
	root := step.Causes[0].Root
	step.Edit = &Edit{Line: root.Line, Before: []string{root.Mend.Written}, After: []string{root.Mend.Meant}}
	rest := adviceBeyond(step, func(c *check.Cause) bool { return c.Root.Mend == root.Mend })
	step.Action = message.Join(ifWanted.With(describeEdit(step.Edit)), rest)
	step.Otherwise = ifUnwanted.With()
}

// wordCorrection is for slips that the safe proposal corrects.
func (p *planner) wordCorrection(step *Step) {
	lead := step.Causes[0]
	safe, _ := p.proposals()
	if safe == nil || lead.Root.Origin != p.site.Origin {
		return
	}
	var lines []int
	for _, f := range lead.Findings {
		if _, corrected := safe.Lines[f.Line]; !corrected {
			return
		}
		lines = append(lines, f.Line)
	}
	step.Edit = p.robotsEdit(safe, lines)
	rest := adviceBeyond(step, func(c *check.Cause) bool { return c == lead })
	step.Action = message.Join(sentence(describeEdit(step.Edit)), rest)
}

func sentence(clause message.Message) message.Message {
	return asSentence.With(message.Sentence(clause))
}
