package check

import (
	"math/bits"

	"seoaudit/platform"
)

// Platform returns what the site runs on, with its plugins: the platform of the home page, or else of most pages.
// It is empty if that is unsure, as it is where those pages bear the marks of two platforms.
func (s *Site) Platform() platform.Set { return s.platform }

func (s *Site) findPlatform() platform.Set {
	pages := 0
	counts := map[platform.Set]int{}
	withPlugins := map[platform.Set]platform.Set{}
	for _, u := range s.URLs {
		if u.html && u.OnSite {
			pages++
			counts[u.Marks.Base()]++
			withPlugins[u.Marks.Base()] |= u.Marks
		}
	}
	base := s.Home.Marks.Base()
	for other, count := range counts {
		if base == 0 && 2*count > pages {
			base = other
		}
	}
	if bits.OnesCount32(uint32(base)) != 1 {
		return 0
	}
	return withPlugins[base]
}

// countStockBlocks counts the unread URLs that only links name, and that the platform blocks on every site, such as /wp-admin/.
// They are not worth a client's attention.
func (s *Site) countStockBlocks() (count int) {
	isStock := map[*Rule]bool{}
	for _, u := range s.URLs {
		if !u.OnSite || !u.Blocked() || u.Read() || u.Listed() || u.Given != nil || u.Known != nil || u.onlyLogged {
			continue
		}
		if _, tested := isStock[u.Rule]; !tested {
			isStock[u.Rule] = s.platform.IsStock(u.robots.line(u.Rule.Line).Value)
		}
		count += oneIf(isStock[u.Rule])
	}
	return count
}

// IsHTML reports whether the URL answered with a page whose markup was read.
func (u *URL) IsHTML() bool { return u.html }
