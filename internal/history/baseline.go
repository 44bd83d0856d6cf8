package history

import (
	"errors"
	"iter"
	"path/filepath"
	"slices"

	"seoaudit/check"
	"seoaudit/internal/store"
	"seoaudit/record"
	"seoaudit/robots"
)

// mostRunsBack is how many runs are judged in search of one that could check a finding: a year of monthly audits.
const mostRunsBack = 12

// past finds and judges the runs before one. It needs nothing of that run that grows with the site.
type past struct {
	site    Site
	run     *record.Run
	crawler string
	runs    []runSummary
	// compared is kept so that it is judged once.
	compared *keptRun
	// leftOut holds the folders of the runs that could not be read.
	leftOut []string
}

// A keptRun is the run in a folder, judged for a crawler and reduced.
type keptRun struct {
	dir, crawler string
	site         *check.Site
}

// ReadAhead judges the run that a finished one will be compared with, and keeps it reduced.
// Called before that one is judged, it saves holding both in memory. It changes no result.
// It returns what it keeps, which is nil without such a run.
func (s *Site) ReadAhead(run *record.Run) *check.Site {
	s.readAhead = &keptRun{}
	crawler, err := robots.Lookup(run.Settings.Crawler)
	if err != nil {
		return nil // judging the run reports it
	}
	p := past{site: *s, run: run, crawler: crawler.Token, runs: s.peek().Runs, compared: s.readAhead}
	p.site.Notice = func(string) {} // the comparison meets the same troubles, and reports them
	p.comparisonRun()
	return s.readAhead.site
}

// Changes compares with the newest run that saw the live site as fully as this one, or else the newest that saw it at all.
// A run that the user chose takes their place. It returns nil if there is no such run.
func (e *Edition) Changes() *Changes {
	earlier := e.comparisonRun()
	if earlier == nil {
		return nil
	}
	if e.run.Since != "" {
		return Compare(earlier, e.judged)
	}
	all := slices.Collect(e.judged.Faults())
	return compare(earlier, e.judged, newAmong(all, e.judged, e.judgedRuns(e.site.Earlier())))
}

func (p *past) comparisonRun() *check.Site {
	if p.run.Since != "" {
		return p.chosenRun()
	}
	var samples []string
	for dir, run := range p.liveRuns(p.site.Earlier()) {
		if seesLess(run, p.run) {
			samples = append(samples, dir)
		} else if earlier := p.judgeAndKeep(dir); earlier != nil {
			return earlier
		}
	}
	for _, dir := range samples {
		if earlier := p.judgeAndKeep(dir); earlier != nil {
			return earlier
		}
	}
	return nil
}

// isSample reports whether the user chose to leave some of the site's pages unfetched.
func isSample(run *record.Run) bool {
	s := run.Settings
	return s.NoPages || s.MaxURLs > 0 || len(s.Include) > 0
}

func seesLess(run, than *record.Run) bool { return isSample(run) && !isSample(than) }

// liveRuns yields those of the runs that saw the live site.
func (p *past) liveRuns(dirs []string) iter.Seq2[string, *record.Run] {
	return func(yield func(string, *record.Run) bool) {
		for _, dir := range dirs {
			run, err := Inspect(dir)
			switch {
			case errors.Is(err, store.ErrInUse):
			case err != nil:
				p.leaveOut(dir, err)
			case p.sawLiveSite(dir, run) && !yield(dir, run):
				return
			}
		}
	}
}

func (p *past) sawLiveSite(dir string, run *record.Run) bool {
	if summary := findRun(p.runs, filepath.Base(dir)); summary != nil && !summary.Comparable {
		return false
	}
	return !run.Finished.IsZero() && run.Wall == nil && run.OfLiveSite()
}

// judgedRuns judges each live run only when it is asked for. It stops at mostRunsBack, samples aside.
func (p *past) judgedRuns(dirs []string) iter.Seq[*check.Site] {
	return func(yield func(*check.Site) bool) {
		judged := 0
		for dir, run := range p.liveRuns(dirs) {
			earlier := p.judge(dir)
			if earlier == nil {
				continue
			}
			if !seesLess(run, p.run) {
				judged++
			}
			if !yield(earlier) || judged == mostRunsBack {
				return
			}
		}
	}
}

// judge judges an earlier run for this one's crawler, so that a change of crawler fixes nothing. It returns nil if that is of no use.
func (p *past) judge(dir string) *check.Site {
	if dir == p.compared.dir && p.crawler == p.compared.crawler {
		return p.compared.site
	}
	earlier, err := p.site.Judge(dir, p.crawler)
	if err != nil {
		p.leaveOut(dir, err)
		return nil
	}
	if earlier.Coverage.Inconclusive {
		return nil
	}
	return earlier.Reduced()
}

func (p *past) judgeAndKeep(dir string) *check.Site {
	earlier := p.judge(dir)
	if earlier != nil {
		*p.compared = keptRun{dir, p.crawler, earlier}
	}
	return earlier
}

func (p *past) leaveOut(dir string, err error) {
	if !slices.Contains(p.leftOut, dir) {
		p.leftOut = append(p.leftOut, dir)
		p.site.notice("An earlier run is left out of the comparison: %s.", err)
	}
}

// newAmong returns the findings that were absent from the last run that could check them, or that no run could check.
// The earlier runs come newest first, and no more are taken than are needed.
//
// A sample can show that a finding was absent. That it had one counts only if the next full run could not check it.
func newAmong(findings []*check.Finding, later *check.Site, earlierRuns iter.Seq[*check.Site]) map[*check.Finding]bool {
	isNew := map[*check.Finding]bool{}
	if len(findings) == 0 {
		return isNew
	}
	pending := slices.Clone(findings)
	inSample := map[*check.Finding]bool{}
	for earlier := range earlierRuns {
		had := heldBy(earlier, later)
		look := earlier.SecondLook(later)
		sample := seesLess(earlier.Run, later.Run)
		pending = slices.DeleteFunc(pending, func(f *check.Finding) (settled bool) {
			switch {
			case sample && (inSample[f] || had(f)):
				inSample[f] = true
				return false
			case had(f):
				return true
			case look.Missed(f):
				return !sample && inSample[f]
			}
			isNew[f] = true
			return true
		})
		if len(pending) == 0 {
			break
		}
	}
	for _, f := range pending {
		isNew[f] = !inSample[f]
	}
	return isNew
}

// heldBy returns the test of whether a later run's finding held in an earlier one.
func heldBy(earlier, later *check.Site) func(*check.Finding) bool {
	keys := keysOf(earlier, later)
	moves := later.MovesSince(earlier)
	for f := range earlier.Faults() {
		keys[moves.Follow(earlier.KeyAgainst(later, f))] = true
	}
	return func(f *check.Finding) bool {
		// What the earlier run's version could not have found, or it did not ask Google, is not known to be new.
		return keys[later.KeyAgainst(earlier, f)] || earlier.StillHolds(f) || earlier.CouldNotSee(later, f) || earlier.DidNotInspect(f)
	}
}

func keysOf(site, against *check.Site) map[check.Key]bool {
	keys := map[check.Key]bool{}
	for f := range site.Faults() {
		keys[site.KeyAgainst(against, f)] = true
	}
	return keys
}
