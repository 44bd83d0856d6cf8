package check

import (
	"slices"

	"seoaudit/message"
	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/robots"
)

var (
	notStaging      = message.Define("skipped.not-staging", "The audit is of the live site.")
	stagingCannot   = message.Define("skipped.staging", "Only the live site can answer this.")
	noLaunchRobots  = message.Define("skipped.no-launch-robots", "The robots.txt that will go live is not known.")
	removeAtLaunch  = message.Define("root.remove-at-launch", "Remove at launch: %[1]s")
	closesAllOfCopy = message.Define("evidence.closes-staging", "%[1]s covers all of staging, and was set aside")
	launchRobotsGap = message.Define("gap.launch-robots",
		"Staging's robots.txt blocks everything and no audit of the live one is stored, so no page was tested against robots.txt.")
	giveLaunchRobots = message.Define("advice.launch-robots",
		"Audit the live site first, or pass the file that will go live with --robots.")
)

var stagingChecks = topic("Staging", Check{Owner: Developer, Source: noindexGuide},
	&Check{
		ID: "staging-closed", Severity: Notice, Needs: Staging, SiteWide: true,
		Title:   "What closes staging must be removed at launch",
		Step:    "At launch, remove what keeps search engines out of staging",
		When:    "With --staging, one noindex is on nearly every page, or robots.txt disallows all. The audit sets it aside.",
		Why:     "It rightly keeps staging out of search. If it goes live with the site, the whole site drops out of search.",
		Fix:     "Keep it on staging, and make sure that the live site does not get it.",
		Confirm: "Audit the live site straight after the launch.",
		Site: func(s *Site, about func(*URL) Report) {
			for _, c := range s.closures() {
				about(c.subject)(Root{What: removeAtLaunch.WithText(c.text), Sources: c.source}, closesAllOfCopy.WithText(c.text))
			}
		},
	},
)

// A closure is a rule or a tag that closes all of staging, and was set aside.
type closure struct {
	text    string
	subject *URL
	source  Sources
}

func (s *Site) closures() (all []closure) {
	if rule := s.Run.Staging.ClosedBy; rule != "" {
		all = append(all, closure{quote(rule), s.HomeRobots().URL, FromRobotsFile})
	}
	for _, t := range s.setAside {
		all = append(all, closure{parseTag(t).text, s.Home, robotsSource(t)})
	}
	return all
}

// ClosedBy quotes the rule and the tags that close all of staging, and were set aside.
func (s *Site) ClosedBy() (texts []string) {
	for _, c := range s.closures() {
		texts = append(texts, c.text)
	}
	return texts
}

func (s *Site) lacksLaunchRobots() bool {
	return s.Run.Staging.Source() == record.NoRobots && !s.HomeRobots().Draft
}

// lackingOnStaging says why staging cannot answer a check with these needs, if it cannot.
func (n Need) lackingOnStaging(s *Site) message.Message {
	switch {
	case s.Run.Settings.Staging != "" && n&Twins != 0:
		return stagingCannot.With()
	case n&(RobotsAnswer|Rules|RobotsLines) != 0 && s.lacksLaunchRobots():
		return noLaunchRobots.With()
	}
	return nothing
}

func directs(t page.Tag, test func(robots.Directive) bool) bool {
	return t.Counts() && slices.ContainsFunc(t.Directives(), test)
}

// A cover follows one kind of tag, headers or meta tags, over all pages.
type cover struct {
	// home holds the home page's tags, or the first page's until that is seen.
	home []page.Tag
	// closed counts the pages with a noindex of this kind.
	pages, closed int
	// byText and byBan count the pages that carry each tag.
	byText map[page.Tag]int
	byBan  map[page.Ban]int
}

func isNoindex(t page.Tag) bool { return directs(t, saysNoindex) }

func (c *cover) add(tags []page.Tag, isHome bool) {
	if c.pages == 0 {
		c.byText = map[page.Tag]int{}
		c.byBan = map[page.Ban]int{}
	}
	if isHome || c.pages == 0 {
		c.home = tags
	}
	c.pages++
	if slices.ContainsFunc(tags, isNoindex) {
		c.closed++
	}
	for i, t := range tags {
		if !slices.Contains(tags[:i], t) {
			c.byText[t]++
		}
		if !slices.ContainsFunc(tags[:i], t.BansLike) {
			c.byBan[t.Ban()]++
		}
	}
}

// nearlyAll allows for static files, which miss the template's tag: one page in ten, or one of at least four.
func (c *cover) nearlyAll(count int) bool {
	without := c.pages - count
	return without*10 <= c.pages || without == 1 && c.pages >= 4
}

// closing returns the home page's tags that are on nearly every page.
// Where a page's own noindex replaces the general one, the home page has the general one.
func (c *cover) closing() []page.Tag {
	if !c.nearlyAll(c.closed) || !slices.ContainsFunc(c.home, isNoindex) {
		return nil
	}
	var tags, sameText, sameBan []page.Tag
	for _, t := range c.home {
		if !isNoindex(t) && !directs(t, saysNofollow) {
			continue
		}
		tags = append(tags, t)
		if c.nearlyAll(c.byText[t]) {
			sameText = append(sameText, t)
		}
		if c.nearlyAll(c.byBan[t.Ban()]) {
			sameBan = append(sameBan, t)
		}
	}
	// The exact text comes first, as it tells the general tag from one that the home page adds.
	for _, common := range [][]page.Tag{sameText, sameBan} {
		if slices.ContainsFunc(common, isNoindex) {
			return common
		}
	}
	return tags
}

// withoutClosing removes the page's wording of each closing tag. A further tag is the page's own, and stays.
func withoutClosing(tags, closing []page.Tag) []page.Tag {
	var general []page.Tag
	for _, t := range closing {
		if slices.Contains(tags, t) {
			general = append(general, t)
		} else if i := slices.IndexFunc(tags, t.BansLike); i >= 0 {
			general = append(general, tags[i])
		}
	}
	return slices.DeleteFunc(tags, func(t page.Tag) bool { return slices.Contains(general, t) })
}

// closingTags returns the tags that close all of staging.
func closingTags(r *record.Record) ([]page.Tag, error) {
	var headers, metas cover
	err := r.Pages(func(p *record.Page) {
		if p.Failure != nil || !p.HTML || p.Refresh != nil || !r.Run.Site.Contains(r.URLs.Identity(p.URL)) {
			return
		}
		var inHeaders, inMarkup []page.Tag
		for _, t := range p.Merged().Tags {
			if t.Source == page.Header {
				inHeaders = append(inHeaders, t)
			} else {
				inMarkup = append(inMarkup, t)
			}
		}
		isHome := p.URL == r.Run.Home[len(r.Run.Home)-1]
		headers.add(inHeaders, isHome)
		metas.add(inMarkup, isHome)
	})
	return append(headers.closing(), metas.closing()...), err
}

// setAside returns a record of staging without the tags that close all of it, and those tags. Any other record stays as it is.
func setAside(r *record.Record) (*record.Record, []page.Tag, error) {
	if r.Run.Settings.Staging == "" {
		return r, nil, nil
	}
	closing, err := closingTags(r)
	if err != nil {
		return nil, nil, err
	}
	strip := func(seen *page.Observation, rendering *record.Rendering) {
		seen.Tags = withoutClosing(seen.Tags, closing)
		if rendering != nil && rendering.Page != nil {
			rendering.Page.Tags = withoutClosing(rendering.Page.Tags, closing)
		}
	}
	if probe := r.Run.MadeUp; probe != nil {
		strip(&probe.Page, probe.Rendering)
	}
	opened := *r
	opened.Pages = func(each func(*record.Page)) error {
		return r.Pages(func(p *record.Page) {
			if r.Run.Site.Contains(r.URLs.Identity(p.URL)) {
				strip(&p.Observation, p.Rendering)
			}
			each(p)
		})
	}
	return &opened, closing, nil
}

// FromElsewhere reports whether the file stands in for the one that staging served.
func (r *Robots) FromElsewhere() bool {
	return r.Known && r.site.Run.Staging.Source() != record.ServedRobots
}
