package history

import (
	"slices"

	"seoaudit/check"
	"seoaudit/record"
)

// PageChanges is what became of the pages that could be indexed. Each list is ordered by address.
// Where no page is Unchecked, the number of indexable pages has changed by Gained less Lost and Moved.
type PageChanges struct {
	// Before counts the pages that could be indexed in the earlier run, or when they were last checked before it.
	Before int
	// Lost pages could be indexed and now cannot, moves aside. Gained ones are the reverse, with new pages.
	Lost, Moved, Gained []PageChange
	// Unchecked pages could be indexed, and the later run could not tell.
	Unchecked []PageChange
	// Opened gives the earlier verdict of the pages that were blocked or noindex, and can be indexed at a new address.
	Opened map[*check.URL]check.Verdict
}

// LostUnretired returns the lost pages without those that the redirect map retires.
func (c PageChanges) LostUnretired() []PageChange {
	return slices.DeleteFunc(slices.Clone(c.Lost), func(p PageChange) bool { return p.Retired() })
}

// A PageChange is a URL of the later run, whose verdict and reason say what did it.
type PageChange struct {
	*check.URL
	// To is where a moved page is now.
	To *check.URL
	// Clicks are from the user's lists, in whichever run and period had the most.
	Clicks int
}

func comparePages(earlier, later *check.Site) (c PageChanges) {
	inventory := inventoryBetween(earlier, later)
	gained := map[*check.URL]bool{}
	for _, now := range later.URLs {
		if now.CanRank() && couldNotBeIndexed(earlier.Find(now.Address)) {
			gained[now] = true
		}
	}
	for r := range later.Recall(inventory.Pages) {
		// The inventory knows better than the earlier run, which may not have seen the page.
		if r.Was.Watched() {
			gained[r.Now] = true
			continue
		}
		delete(gained, r.Now)
		c.Before++
		change := PageChange{URL: r.Now, To: r.To, Clicks: max(r.Was.Clicks, r.Now.Given.MostClicks())}
		switch r.Fate {
		case check.PageLost:
			c.Lost = append(c.Lost, change)
		case check.PageMoved:
			c.Moved = append(c.Moved, change)
		case check.PageUnknown:
			c.Unchecked = append(c.Unchecked, change)
		}
	}
	for _, now := range later.URLs {
		if gained[now] && now.CanRank() && later.Owns(now) {
			c.Gained = append(c.Gained, PageChange{URL: now, Clicks: now.Given.MostClicks()})
		}
	}
	return c
}

// inventoryBetween prefers the later run's own, on which its findings rest, if that was taken from the earlier run.
func inventoryBetween(earlier, later *check.Site) record.Inventory {
	if own := later.Inventory; own.Since.Equal(earlier.Run.Started) && own.Crawler == later.Crawler.Token {
		return own
	}
	return earlier.NextInventory()
}

// couldNotBeIndexed is true of a URL that the earlier run did not have, too.
func couldNotBeIndexed(was *check.URL) bool {
	return was == nil || was.State == record.NotDue && !was.Listed() || was.Verdict.Known() && !was.CanRank()
}
