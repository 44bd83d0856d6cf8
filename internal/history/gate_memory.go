package history

import (
	"path/filepath"
	"slices"

	"seoaudit/check"
)

// What the history remembers of gates, so that a failure holds until the site is mended or the cause accepted.

// A gateSummary is how a run fared in a gate.
type gateSummary struct {
	FailOn  check.Severity `json:"fail_on"`
	NewOnly bool           `json:"new_only"`
	Failed  bool           `json:"failed"`
	// Passed is unset too for a run that left something unverified, or was stopped before the gate.
	Passed bool `json:"passed"`
	Sample bool `json:"sample,omitempty"`
}

// clears reports whether the run passed a gate that is at least as strict as the one in hand, and saw as much.
func (g gateSummary) clears(gate Gate, sample bool) bool {
	return g.Passed && g.FailOn <= gate.FailOn && (sample || !g.Sample)
}

// runsBefore returns the summaries of the live site's earlier runs, oldest first. Their folders may have been deleted.
func (e *Edition) runsBefore() []runSummary {
	own := slices.IndexFunc(e.runs, func(run runSummary) bool { return run.Started.Equal(e.judged.Run.Started) })
	return slices.DeleteFunc(slices.Clone(e.runs[:own]), func(run runSummary) bool { return !run.Comparable })
}

// baselines returns the folders of the runs that a gate may compare with, newest first, and whether the last such run is deleted.
// A run that did not pass its gate is none. Nor is one that follows a new fault and was not put to the test,
// as it would let that fault through.
func (e *Edition) baselines(gate Gate) (dirs []string, lastDeleted bool) {
	dirOf := map[string]string{}
	for _, dir := range e.site.Earlier() {
		dirOf[filepath.Base(dir)] = dir
	}
	hasBaseline, failing := false, false
	for _, run := range e.runsBefore() {
		switch {
		case run.Gate.clears(gate, isSample(e.judged.Run)):
			failing = false
		case run.Gate.FailOn > 0 && !run.Gate.Passed:
			failing = failing || hasBaseline && run.Gate.Failed && run.Gate.NewOnly
			continue
		case failing:
			continue
		}
		hasBaseline = true
		dir, kept := dirOf[run.Name]
		// A later run may have taken a deleted one's name.
		lastDeleted = !kept || !findRun(e.runs, run.Name).Started.Equal(run.Started)
		if !lastDeleted {
			dirs = append(dirs, dir)
		}
	}
	slices.Reverse(dirs)
	return dirs, lastDeleted
}

func findingDigest(judged *check.Site, f *check.Finding) string {
	key := judged.Key(f)
	if key.Subject.IsZero() {
		return digest(key.Check.ID + " " + key.URL)
	}
	return digest(key.Check.ID + " " + key.URL + " " + key.Subject.ID())
}

// recordGate notes how the run fared. Passing a laxer gate does not undo a failure.
func (e *Edition) recordGate(f *file, run *runSummary, result GateResult) {
	if run.Gate.Failed && run.Gate.FailOn < result.FailOn && !result.Caught() {
		return
	}
	coverage := e.judged.Coverage
	run.Gate = gateSummary{
		FailOn: result.FailOn, NewOnly: result.NewOnly, Failed: result.Caught(), Sample: isSample(e.judged.Run),
		Passed: !result.Caught() && !coverage.Inconclusive && !coverage.Unverified && !coverage.CutShort,
	}
	if f.takesPagesOf(e) {
		f.watch(e, e.judged.CarriedPages())
	}
	if !result.NewOnly || !run.Comparable || len(e.site.Later()) > 0 {
		return
	}
	if run.Gate.Passed && !run.Gate.Sample {
		f.Tolerated = nil
	}
	f.Tolerated = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Tolerated, e.tolerated))))
}
