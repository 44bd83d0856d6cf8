package check

import "net/http"

// A LostAddress once had a page, and now answers 4xx or leads to the home page.
type LostAddress struct {
	*URL
	Clicks int
	// Mapped is where the user's map sends it, if it has a row there.
	Mapped *URL
}

// LostAddresses returns those of the inventory, the user's lists and the map, by address.
// One that the map retires is gone on purpose, and is left out.
func (s *Site) LostAddresses() []LostAddress {
	rows := map[*URL]MapRow{}
	for _, row := range s.RedirectMap {
		if _, repeated := rows[row.From]; !repeated {
			rows[row.From] = row
		}
	}
	var lost []LostAddress
	for _, u := range s.sorted {
		row, mapped := rows[u]
		wanted := u.Known != nil || u.Given != nil
		if mapped {
			wanted = !row.Retired()
		}
		if wanted && u != s.Home && s.leadsNowhere(u) {
			lost = append(lost, LostAddress{URL: u, Clicks: max(u.mostClicks(u.Known), row.Clicks), Mapped: row.Expected})
		}
	}
	return lost
}

func (s *Site) leadsNowhere(u *URL) bool {
	end := u.Chain().End()
	if end.Fails() {
		return end.Status < http.StatusInternalServerError
	}
	fate, _ := s.FateOf(u)
	isHome := s.isHomePage(end) || s.isLanguageHome(end)
	return fate == PageLost && end != u && isHome && end.CanRank() && !s.CanReplace(end)
}

// CanReplace reports whether a lost address may be sent to a page: one of the site's that can rank, and no home page.
func (s *Site) CanReplace(u *URL) bool {
	isHome := s.showsHomePage(u) || s.isLanguageHome(u)
	return u.CanRank() && s.Owns(u) && !isHome && !s.standsForMissing(u)
}
