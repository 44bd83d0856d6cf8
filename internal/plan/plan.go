package plan

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"seoaudit/check"
	"seoaudit/internal/fix"
)

// A planner holds what the steps of one site share.
type planner struct {
	site *check.Site
	host stack
	// pages holds the pages that each cause affects.
	pages map[*check.Cause][]*check.URL
	// proposals returns the edits of robots.txt that the fix files hold.
	proposals func() (safe, ifRanking *fix.Proposal)
	// entryEdits returns the edits of sitemap entries that the fix files hold.
	entryEdits   func() map[*check.URL]fix.Edit
	overreaching map[int]map[*check.URL]bool
}

// Make returns the plan for those of a site's causes that have not been accepted.
func Make(site *check.Site, open []*check.Cause) *Plan {
	host := recognise(site)
	plan := &Plan{Platform: host.names(), host: host}
	p := &planner{
		site: site, host: host, pages: map[*check.Cause][]*check.URL{}, overreaching: fix.Overreaching(site),
		proposals:  sync.OnceValues(func() (safe, ifRanking *fix.Proposal) { return fix.Proposals(site) }),
		entryEdits: sync.OnceValue(func() map[*check.URL]fix.Edit { return entryEdits(site) }),
	}
	var causes []*check.Cause
	for _, c := range open {
		if c.Check.OftenMeant || host.leavesAlone(c) {
			plan.Aside = append(plan.Aside, c)
			continue
		}
		causes = append(causes, c)
		p.pages[c] = site.Affected(c)
	}
	for _, group := range p.join(causes) {
		step := p.newStep(group)
		if step.Causes[0].Check.ID == "site-noindex" && site.HiddenWhole() {
			p.coverHiddenSite(step)
		}
		p.word(step)
		host.advise(step)
		if step.URLs == 1 {
			step.Action = reword(step.Action, forOnePage)
		}
		plan.Steps = append(plan.Steps, step)
	}
	p.rank(plan.Steps)
	return plan
}

func (p *planner) newStep(causes []*check.Cause) *Step {
	slices.SortStableFunc(causes, func(a, b *check.Cause) int {
		return cmp.Or(cmp.Compare(precedence(b), precedence(a)), cmp.Compare(b.Check.Severity, a.Check.Severity))
	})
	step := &Step{ID: causes[0].ID, Causes: causes, Pages: p.pagesOf(causes...)}
	step.URLs = len(step.Pages)
	// A lost page's clicks in an earlier run count too, which only its finding knows.
	best := map[*check.URL]int{}
	for _, c := range causes {
		step.Severity = max(step.Severity, c.Check.Severity)
		step.URLs = max(step.URLs, c.Root.Reach)
		for _, f := range c.Findings {
			best[f.URL] = max(best[f.URL], f.Clicks())
		}
	}
	for _, u := range step.Pages {
		step.Clicks += max(best[u], u.Given.MostClicks())
	}
	step.Owner = p.owner(step)
	return step
}

// coverHiddenSite gives a step every page that the whole site's noindex hides. One that has moved counts once, at its new address.
func (p *planner) coverHiddenSite(step *Step) {
	pages := slices.DeleteFunc(step.Pages, func(u *check.URL) bool { return p.site.HiddenSuccessor(u) != nil })
	for _, u := range p.site.URLs {
		if p.site.HasSiteNoindex(u) {
			pages = append(pages, u)
		}
	}
	step.Pages = byAddress(pages)
	step.URLs = len(step.Pages)
}

// settling holds the checks that find a plain mistake. Their advice replaces the choice that the sitemap's checks offer.
var settling = []string{
	"site-noindex", "render-removes-noindex", "canonical-to-home", "canonical-downgrade", "canonical-loop", "canonical-target-broken",
	"redirect-loop", "redirect-location-invalid",
}

// precedence is highest for the cause that explains the others of its step, and so names it.
func precedence(c *check.Cause) int {
	switch id := c.Check.ID; {
	case isLoss(c):
		return 0
	case c.Check.SiteWide:
		return 4
	case id == "sitemap-url-blocked":
		return 3
	case slices.Contains(settling, id), id == "robots-missing":
		return 2
	}
	return 1
}

func isLoss(c *check.Cause) bool { return c.Check.Signs&check.OfLoss != 0 }

// pagesOf returns the pages of some causes, each once, by address.
func (p *planner) pagesOf(causes ...*check.Cause) []*check.URL {
	var pages []*check.URL
	for _, c := range causes {
		pages = append(pages, p.pages[c]...)
	}
	return byAddress(pages)
}

// byAddress sorts pages, and keeps each once.
func byAddress(pages []*check.URL) []*check.URL {
	slices.SortFunc(pages, func(a, b *check.URL) int { return strings.Compare(a.Address, b.Address) })
	return slices.Compact(pages)
}

// causesOf returns a step's causes of some checks.
func causesOf(step *Step, checks ...string) (causes []*check.Cause) {
	for _, c := range step.Causes {
		if slices.Contains(checks, c.Check.ID) {
			causes = append(causes, c)
		}
	}
	return causes
}

func countPages(pages []*check.URL, test func(*check.URL) bool) (n int) {
	for _, u := range pages {
		if test(u) {
			n++
		}
	}
	return n
}

// templatePages is how many pages must share a fault before it is taken for a template's.
const templatePages = 3

func (p *planner) owner(step *Step) check.Owner {
	lead := step.Causes[0]
	inTags := lead.Check.Page != nil || signs(lead)&(check.OfNoindex|check.OfCanonical) != 0
	inMenu := func(u *check.URL) bool {
		return u.Inlinks >= templatePages && 2*int(u.Inlinks) > p.site.All[check.Indexable]
	}
	switch {
	case lead.Root.InRobots:
	case inTags && (len(step.Pages) >= templatePages || lead.Root.Sources&check.FromHeader != 0):
		return check.Developer
	case strings.HasPrefix(lead.Check.ID, "link-") && slices.ContainsFunc(step.Pages, inMenu):
		return check.Developer
	}
	return lead.Check.Owner
}
