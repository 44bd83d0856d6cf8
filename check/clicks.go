package check

import (
	"slices"

	"seoaudit/page"
)

// ClickPeriods sets the site's clicks in two periods side by side.
type ClickPeriods struct {
	// URLs counts those with clicks in either period.
	URLs, Earlier, Later int
	// Lost is the pages that cannot be indexed and have not moved, Refused the others that turn the crawler away,
	// Restored those that an earlier audit found lost, and Unchecked those whose fate is unknown.
	Lost, Refused, Restored, Unchecked ClickFall
	// CoversSite is false if no URL is on a host that serves the site's pages, as in the export of a domain that it has left.
	CoversSite bool
	// HasSuperseded says that some pages are left out, because their clicks are of other periods.
	HasSuperseded bool
}

// A ClickFall is some pages, and how many fewer clicks they had in the later period.
type ClickFall struct{ Pages, Clicks int }

// Fall is negative if the clicks rose.
func (p *ClickPeriods) Fall() int { return p.Earlier - p.Later }

// MixesClickPeriods reports whether lists of different periods were given, whose clicks cannot be added up.
func (s *Site) MixesClickPeriods() bool {
	return slices.ContainsFunc(s.URLs, func(u *URL) bool { return u.isClicked() && u.Given.Uncompared })
}

// ClickPeriods returns nil unless the clicks of an earlier period are known, and all the others are of the period after it.
func (s *Site) ClickPeriods() *ClickPeriods {
	if s.MixesClickPeriods() {
		return nil
	}
	var p ClickPeriods
	refused := map[*URL]bool{}
	for f := range s.Findings() {
		if f.Cause.Check.Refusal {
			refused[f.URL] = true
		}
	}
	for u, fate := range s.clicked {
		if u.Given.Superseded {
			p.HasSuperseded = true
			continue
		}
		if page.Origin(u.Address) == s.Origin || u.OnSite && fate == PageKept {
			p.CoversSite = true
		}
		p.URLs++
		p.Earlier += u.Given.EarlierClicks
		p.Later += u.Given.Clicks
		switch {
		case fate == PageLost:
			p.Lost.add(u)
		case refused[u]:
			p.Refused.add(u)
		case fate == PageUnknown:
			p.Unchecked.add(u)
		case fate == PageKept && u.Known != nil && u.Known.Watched():
			p.Restored.add(u)
		}
	}
	if p.Earlier == 0 {
		return nil
	}
	return &p
}

func (f *ClickFall) add(u *URL) {
	f.Pages++
	f.Clicks += u.Given.EarlierClicks - u.Given.Clicks
}
