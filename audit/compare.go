package audit

import (
	"seoaudit/check"
	"seoaudit/internal/history"
)

// Compare judges two finished runs, and compares them. The earlier is judged for the later one's crawler,
// so that a change of crawler fixes nothing, and is reduced first, so that only one is ever whole in memory.
func Compare(earlierDir, laterDir string) (*Result, *history.Changes, error) {
	run, err := history.Inspect(laterDir)
	if err != nil {
		return nil, nil, err
	}
	earlier, err := judge(earlierDir, run.Settings.Crawler)
	if err != nil {
		return nil, nil, err
	}
	earlier = earlier.Reduced()
	later, err := Open(laterDir, check.Options{Beside: earlier})
	if err != nil {
		return nil, nil, err
	}
	return later, history.Compare(earlier, later.Site), nil
}
