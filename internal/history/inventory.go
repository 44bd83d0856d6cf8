package history

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"seoaudit/check"
	"seoaudit/internal/secret"
	"seoaudit/page"
	"seoaudit/record"
)

// A watchList holds the lost pages that are being watched, as the run that started at AsOf left them.
type watchList struct {
	AsOf  time.Time          `json:"as_of"`
	Pages []record.KnownPage `json:"pages"`
}

// Inventory returns the pages that a new run is to account for. It needs no s.Run, and changes no file.
// Runs that cannot be read are passed over: the comparison reports them.
func (s Site) Inventory(run *record.Run) record.Inventory {
	inventory := s.inventoryOfRuns(run)
	watched := s.peek().Watched
	if inventory.Since.IsZero() {
		if kept, err := s.keptInventory(); err == nil && kept.Since.Equal(watched.AsOf) && kept.Crawler == run.Settings.Crawler {
			inventory = kept
		}
	}
	inventory.Crawler = run.Settings.Crawler
	if !watched.AsOf.IsZero() && !watched.AsOf.Before(inventory.Since) {
		// The history knows which losses were accepted, and which failed a gate.
		inventory.Pages = slices.DeleteFunc(inventory.Pages, func(p record.KnownPage) bool { return p.Watched() })
		inventory.Pages = withOthers(inventory.Pages, watched.Pages)
	}
	inventory.Pages = stillDue(inventory.Pages, run)
	return inventory
}

// stillDue drops the pages that a run cannot, or need no longer, account for.
func stillDue(pages []record.KnownPage, run *record.Run) []record.KnownPage {
	yearAgo := run.Started.AddDate(-1, 0, 0)
	return slices.DeleteFunc(pages, func(p record.KnownPage) bool {
		// An address that was stored without its secret cannot be requested again.
		return p.Watched() && p.Lost.Before(yearAgo) || secret.HasStandIn(p.URL)
	})
}

// inventoryOfRuns goes back to the run that the new one will be compared with. Samples on the way add the pages that they met first.
func (s Site) inventoryOfRuns(run *record.Run) record.Inventory {
	var inventory, leftInPassing record.Inventory
	for _, dir := range s.Runs {
		earlier, err := Inspect(dir)
		if err != nil || earlier.Finished.IsZero() || earlier.Settings.Staging != "" {
			continue
		}
		useless := earlier.Wall != nil || earlier.Settings.Draft != nil
		if useless && leftInPassing.Pages != nil {
			continue
		}
		judged, err := s.Judge(dir, run.Settings.Crawler)
		switch {
		case err != nil:
			continue
		case useless || judged.Coverage.Inconclusive:
			if leftInPassing.Pages == nil && judged.Inventory.Crawler == run.Settings.Crawler {
				leftInPassing = judged.Inventory
			}
			continue
		}
		next := judged.NextInventory()
		if isSample(earlier) && !isSample(run) && !inventory.Since.IsZero() {
			inventory.Pages = withOthers(inventory.Pages, next.Pages)
			continue
		}
		next.Pages = withOthers(next.Pages, inventory.Pages)
		inventory = next
		// A sample with an inventory has carried on all that earlier runs knew.
		if !isSample(earlier) || isSample(run) && judged.Inventory.Pages != nil {
			break
		}
	}
	if inventory.Since.IsZero() {
		return leftInPassing
	}
	return inventory
}

// withOthers adds the pages of others that pages lacks.
func withOthers(pages, others []record.KnownPage) []record.KnownPage {
	if len(others) == 0 {
		return pages
	}
	has := make(map[string]bool, len(pages))
	for _, p := range pages {
		has[page.Identity(p.URL)] = true
	}
	for _, p := range others {
		if !has[page.Identity(p.URL)] {
			pages = append(pages, p)
		}
	}
	slices.SortFunc(pages, func(a, b record.KnownPage) int { return strings.Compare(a.URL, b.URL) })
	return pages
}

// takesPagesOf reports whether an edition decides which pages are watched: it is of the live site, and no later run has had its say.
func (f *file) takesPagesOf(e *Edition) bool {
	run := findRun(f.Runs, filepath.Base(e.site.Run))
	superseded := f.Watched.AsOf.After(e.judged.Run.Started) && f.Watched.AsOf.Before(time.Now().Add(clockSkew))
	return e.folder == "" && run != nil && run.Comparable && !superseded
}

// watch keeps those of a run's carried pages that it has left lost.
func (f *file) watch(e *Edition, carried []record.KnownPage) {
	judged := e.judged
	run := findRun(f.Runs, filepath.Base(e.site.Run))
	failedGate := map[string]bool{}
	for _, u := range judged.ManyLost() {
		// A run without a gate does not end the failure.
		failedGate[u.Address] = run.Gate.Failed || u.Known.FailedGate
	}
	f.Notes.withdrawReturned(judged)
	accepted := e.acceptedLosses(failedGate)
	f.Watched = watchList{AsOf: judged.Run.Started}
	for _, p := range carried {
		if address := page.Identity(p.URL); p.Watched() && !accepted[address] {
			p.FailedGate = p.FailedGate || failedGate[address]
			f.Watched.Pages = append(f.Watched.Pages, p)
		}
	}
}

// acceptedLosses returns the addresses of the lost pages that somebody has chosen to live with.
// A page that fails a gate as one of many is accepted only as that.
func (e *Edition) acceptedLosses(failedGate map[string]bool) map[string]bool {
	accepted := map[string]bool{}
	for f := range e.judged.Findings() {
		c := f.Cause.Check
		if c.Needs&check.EarlierPages != 0 && (c.SiteWide || !failedGate[f.URL.Address]) && e.Notes.Accepts(f.Cause.ID) {
			accepted[f.URL.Address] = true
		}
	}
	return accepted
}

// withdrawReturned ends the acceptance of a loss for each page that is back, so that losing it again is news.
func (notes storedNotes) withdrawReturned(judged *check.Site) {
	isBack := func(address string) bool {
		u := judged.Find(address)
		return u != nil && u.CanRank()
	}
	for key, note := range notes {
		id, _, _ := strings.Cut(key, " ")
		if c := check.Find(id); c != nil && c.ReportsLoss() {
			note.AcceptedURLs = slices.DeleteFunc(slices.Clone(note.AcceptedURLs), isBack)
			notes[key] = note
		}
	}
}
