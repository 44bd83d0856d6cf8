package crawl

import (
	"container/heap"
	"slices"
	"time"

	"seoaudit/record"
)

const (
	// Retries are made in rounds, so that they share their checks of the host. A round begins
	// this long after the first retry is due: later while there is other work, and soon when there is none.
	busyRoundDelay = cacheTime
	idleRoundDelay = 100 * time.Millisecond
	// These bound the retries between two checks. Trouble costs a whole batch its try.
	smallestBatch = 8
	largestBatch  = 64
	// mostUnconfirmed answers bring on a round, as an interruption would lose them.
	mostUnconfirmed = 128
)

// A visit is the fetching of one page, over all its tries.
type visit struct {
	attempt
	id   record.ID
	task task
	// origin is nil until the visit has begun.
	origin *origin
	// page is made of the last answer, if that may turn out final. follow says whether its links are then due.
	page   *record.Page
	follow bool
	// reserved is the part of a sample that is kept for the page's targets.
	reserved int
	retryAt  time.Time
	// repeated is set once the progress counts a second try.
	repeated bool
}

func (v *visit) wasPostponed() bool { return !v.retryAt.IsZero() }

// postpone schedules another try.
func (f *frontier) postpone(v *visit, wait time.Duration) {
	if !v.wasPostponed() {
		f.progress.Confirming++
	}
	v.page, v.retryAt = nil, time.Now().Add(wait)
	heap.Push(&f.retries, v)
	if wait <= firstWait {
		f.unconfirmed++
	}
}

// untilRound returns the time left until the next round. There must be a retry.
func (f *frontier) untilRound() time.Duration {
	if f.unconfirmed >= mostUnconfirmed || f.working == 0 && len(f.round) == 0 && !f.hasFresh() {
		return time.Until(f.retries[0].retryAt) + idleRoundDelay
	}
	return time.Until(f.retries[0].retryAt) + busyRoundDelay
}

// wait sleeps until there may be work.
func (f *frontier) wait() {
	if len(f.retries) > 0 {
		timer := time.AfterFunc(f.untilRound(), f.wake)
		defer timer.Stop()
	}
	f.ready.Wait()
}

// startRound shares out the retries that are due, or all of them. Those that need a check of their host go in batches.
func (f *frontier) startRound(workers int, all bool) {
	f.unconfirmed = 0
	decisive := map[*origin][]*visit{}
	for now := time.Now(); len(f.retries) > 0 && (all || !f.retries[0].retryAt.After(now)); {
		v := heap.Pop(&f.retries).(*visit)
		if v.origin.isDecisive(&v.attempt) {
			decisive[v.origin] = append(decisive[v.origin], v)
		} else {
			f.round = append(f.round, []*visit{v})
		}
	}
	for _, visits := range decisive {
		size := min(max(smallestBatch, (len(visits)+workers-1)/workers), largestBatch)
		f.round = slices.AppendSeq(f.round, slices.Chunk(visits, size))
	}
	f.ready.Broadcast()
}

// retries is a heap, earliest first.
type retries []*visit

func (r retries) Len() int           { return len(r) }
func (r retries) Less(i, j int) bool { return r[i].retryAt.Before(r[j].retryAt) }
func (r retries) Swap(i, j int)      { r[i], r[j] = r[j], r[i] }
func (r *retries) Push(x any)        { *r = append(*r, x.(*visit)) }

func (r *retries) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}
