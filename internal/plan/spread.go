package plan

import (
	"seoaudit/check"
	"seoaudit/message"
)

// A fault is what a check's causes in different folders have in common.
type fault struct {
	check  *check.Check
	origin string
	what   message.Message
}

func faultOf(c *check.Cause) fault { return fault{c.Check, c.Root.Origin, c.Root.What} }

// A spread counts the site's open pages, and how many of them have each fault.
type spread struct {
	pages   int
	byFault map[fault]int
}

// isOpenPage leaves out pages with a noindex or a block, as it may be meant in one folder and not in another.
func isOpenPage(u *check.URL) bool {
	return u.OnSite && u.IsHTML() && (u.Verdict == check.Indexable || u.Verdict == check.Canonicalised)
}

func (p *planner) measureSpread(causes []*check.Cause) spread {
	s := spread{pages: countPages(p.site.URLs, isOpenPage), byFault: map[fault]int{}}
	for _, c := range causes {
		if !c.Root.InRobots && !isLoss(c) {
			s.byFault[faultOf(c)] += countPages(p.pages[c], isOpenPage)
		}
	}
	return s
}

// bonds ties a fault on nine pages in ten to itself in other folders, and to other such faults with the same signs.
func (s spread) bonds(c *check.Cause) []bond {
	f := faultOf(c)
	switch pages := s.byFault[f]; {
	case pages < templatePages || 10*pages < 9*s.pages:
		return nil
	case c.Check.Signs != 0:
		return []bond{{kind: everyPage, origin: f.origin, number: uint64(c.Check.Signs)}}
	}
	return []bond{{kind: everyPage, origin: f.origin, check: f.check, what: f.what}}
}
