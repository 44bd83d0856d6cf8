package plan

import (
	"slices"

	"seoaudit/check"
	"seoaudit/message"
)

// groups is a set of causes, by index, in disjoint groups. Each holds the index of an earlier member, or its own.
type groups []int

func (g groups) first(i int) int {
	for g[i] != i {
		g[i] = g[g[i]]
		i = g[i]
	}
	return i
}

func (g groups) unite(a, b int) {
	a, b = g.first(a), g.first(b)
	g[max(a, b)] = min(a, b)
}

// A bond is something that makes one decision of all the causes that have it.
type bond struct {
	kind   bondKind
	origin string
	check  *check.Check
	what   message.Message
	place  string
	number uint64
}

type bondKind uint8

const (
	sameLine bondKind = iota
	sameRule          // but for its language folder
	newRobotsFile
	siteNoindex
	atLaunch
	sameText
	noCanonical // which one line in the shared head gives to every kind of page
	sameSection // of several languages
	sameSize    // of several languages, whose addresses may be translated
	translations
	everyPage // which the site's one template gives a fault
)

// join parts the causes into those of each step, and keeps their order.
func (p *planner) join(causes []*check.Cause) (joined [][]*check.Cause) {
	g := make(groups, len(causes))
	holders := map[bond]int{}
	spread := p.measureSpread(causes)
	for i, c := range causes {
		g[i] = i
		for _, b := range append(p.bonds(c), spread.bonds(c)...) {
			if holder, held := holders[b]; held {
				g.unite(holder, i)
			} else {
				holders[b] = i
			}
		}
	}
	p.joinByPages(causes, g)
	joinLosses(causes, g)

	position := make([]int, len(causes))
	for i, c := range causes {
		first := g.first(i)
		if first == i {
			position[i] = len(joined)
			joined = append(joined, nil)
		}
		joined[position[first]] = append(joined[position[first]], c)
	}
	return joined
}

// declaring holds the checks that one robots.txt with a Sitemap line clears.
var declaring = []string{"robots-missing", "robots-wrong-name", "sitemap-not-declared", "sitemap-none"}

func (p *planner) bonds(c *check.Cause) []bond {
	origin := c.Root.Origin
	switch id := c.Check.ID; {
	case slices.Contains(declaring, id):
		return []bond{{kind: newRobotsFile, origin: origin}}
	case id == "staging-closed":
		return []bond{{kind: atLaunch}}
	case c.Root.InRobots:
		return p.robotsBonds(c)
	case p.lostToSiteNoindex(c):
		return []bond{{kind: siteNoindex, origin: p.site.Origin, what: c.Root.What}}
	case (id == "site-noindex" || id == "sitemap-url-noindex") && p.site.HiddenWhole():
		return []bond{{kind: siteNoindex, origin: origin, what: c.Root.What}}
	case id == "canonical-missing":
		return []bond{{kind: noCanonical, origin: origin}}
	case id == "duplicate-content" && c.Root.In != "":
		// A page and its copy in another folder are one choice.
		bonds := p.languageBonds(c)
		for _, u := range p.pages[c] {
			bonds = append(bonds, bond{kind: sameText, number: u.TextHash()})
		}
		return bonds
	}
	return p.languageBonds(c)
}

func (p *planner) lostToSiteNoindex(c *check.Cause) bool {
	onlyResult := isLoss(c) || c.Check.ID == "map-target-bad"
	return onlyResult && p.site.HiddenWhole() && c.Root.What == message.Literal(p.site.Home.Noindex)
}

// joinLosses makes one step of the losses that have one root and that nothing else explains, as their advice is the same.
func joinLosses(causes []*check.Cause, g groups) {
	explained := map[int]bool{}
	for i, c := range causes {
		if !isLoss(c) {
			explained[g.first(i)] = true
		}
	}
	holders := map[bond]int{}
	for i, c := range causes {
		if explained[g.first(i)] || c.Root.InRobots {
			continue
		}
		root := bond{origin: c.Root.Origin, what: c.Root.What}
		if holder, held := holders[root]; held {
			g.unite(holder, i)
		} else {
			holders[root] = i
		}
	}
}

func (p *planner) robotsBonds(c *check.Cause) []bond {
	line := c.Root.Line
	// One slip on many lines is an edit of its own, and must not tie those lines together.
	if line == 0 || c.Root.What.IsZero() && slices.ContainsFunc(c.Findings, func(f check.Finding) bool { return f.Line != line }) {
		return nil
	}
	bonds := []bond{{kind: sameLine, origin: c.Root.Origin, number: uint64(line)}}
	if c.Check.ID == "sitemap-url-blocked" && c.Root.Origin == p.site.Origin {
		_, rest := check.CutLanguage(p.site.HomeRobots().File.Lines[line-1].Value)
		if rest != "/" {
			bonds = append(bonds, bond{kind: sameRule, place: rest})
		}
	}
	return bonds
}

var verdictSigns = map[check.Verdict]check.Signs{
	check.Noindex: check.OfNoindex, check.Canonicalised: check.OfCanonical, check.Redirect: check.OfRedirect,
	check.Broken: check.OfFailure, check.ServerError: check.OfFailure,
}

// signs returns what a cause is about. For lost pages, that is what has become of them.
func signs(c *check.Cause) check.Signs {
	if !isLoss(c) {
		return c.Check.Signs
	}
	all := check.OfLoss
	for _, f := range c.Findings {
		all |= verdictSigns[f.URL.Verdict]
	}
	return all
}

// joinByPages joins each cause to the one that has the same sign on most of the same pages.
// A page has no more causes than there are checks, so the time grows as the findings do.
func (p *planner) joinByPages(causes []*check.Cause, g groups) {
	about := make([]check.Signs, len(causes))
	causesAt := map[*check.URL][]int{}
	for i, c := range causes {
		about[i] = signs(c)
		if about[i] == 0 {
			continue
		}
		for _, u := range p.pages[c] {
			causesAt[u] = append(causesAt[u], i)
		}
	}
	for i, c := range causes {
		shared := map[int]int{}
		for _, u := range p.pages[c] {
			for _, other := range causesAt[u] {
				if other != i && about[i]&about[other] != 0 {
					shared[other]++
				}
			}
		}
		for other, n := range shared {
			if p.alike(c, causes[other], n) {
				g.unite(i, other)
			}
		}
	}
}

// alike reports whether two causes with a sign and some pages in common are one decision.
func (p *planner) alike(c, other *check.Cause, shared int) bool {
	size := len(p.pages[c])
	switch {
	case c.Root.InRobots && other.Root.InRobots:
		return false // their lines decide
	case isLoss(c) && !isLoss(other) && shared == size:
		return true // it only says again what the other does
	}
	return 2*shared > max(size, len(p.pages[other]))
}
