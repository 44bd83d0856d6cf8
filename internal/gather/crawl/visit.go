package crawl

import (
	"context"

	"seoaudit/internal/gather/fetch"
	"seoaudit/page"
	"seoaudit/record"
)

// visitAll asks for each URL of a batch before it judges any, so that one check of the host serves them all.
func (c *crawler) visitAll(ctx context.Context, batch []*visit, w *workspace) {
	var doubtful []*visit
	for _, v := range batch {
		if v.origin == nil && !c.begin(ctx, v) {
			continue
		}
		c.ask(ctx, v, w)
		if v.accepted() {
			c.conclude(ctx, v)
		} else {
			c.countSecondTry(v)
			doubtful = append(doubtful, v)
		}
	}
	for _, v := range doubtful {
		c.conclude(ctx, v)
	}
}

// countSecondTry lets the progress move while the rest of a batch is asked for.
func (c *crawler) countSecondTry(v *visit) {
	if !v.wasPostponed() || v.repeated {
		return
	}
	v.repeated = true
	c.mu.Lock()
	defer c.mu.Unlock()
	c.frontier.progress.Repeated++
}

// begin reports whether a fresh URL is to be fetched.
func (c *crawler) begin(ctx context.Context, v *visit) bool {
	url := page.Identity(v.request.URL)
	v.origin = c.origin(url)
	state := c.permit(ctx, v.origin, url, v.task)
	if state == record.Due {
		return true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.frontier.task(v.id).state = state
	c.frontier.progress.Total--
	return false
}

// ask tries a URL once more. If the answer may turn out final, it leaves the page in v.
func (c *crawler) ask(ctx context.Context, v *visit, w *workspace) {
	url, first := page.Identity(v.request.URL), v.tries == 0
	get := func(ctx context.Context, request fetch.Request) answer {
		a := c.getPage(ctx, request, w)
		v.origin.noteHabits(request.URL, &w.observation, &a)
		return a
	}
	v.origin.ask(ctx, &v.attempt, get)
	// Some servers redirect to another spelling of the same URL, which is no redirect to a crawler.
	if to := v.last.location; first && v.last.good() && to != v.request.URL && page.Identity(to) == url {
		v.attempt = attempt{request: fetch.Request{URL: to}}
		v.origin.ask(ctx, &v.attempt, get)
	}
	if first && v.origin.failure() == nil {
		v.origin.watchStreak(ctx, v.last, v.task.reason == isListed)
	}

	v.page = nil
	if !v.accepted() && !v.onTrial {
		c.reserveTargets(v, w)
		c.followEarly(ctx, v, w)
		return
	}
	rendering := c.render(ctx, v.last, w)
	if rendering != nil && ctx.Err() != nil {
		return
	}
	v.follow = c.followsLinks(ctx, url, &record.Page{Observation: w.observation, Rendering: rendering})
	c.mu.Lock()
	defer c.mu.Unlock()
	v.page = c.record(v.id, v.last, w, rendering)
}

// followEarly goes on from an answer before it is confirmed, or each of a chain of such answers would wait its own time.
func (c *crawler) followEarly(ctx context.Context, v *visit, w *workspace) {
	url := page.Identity(v.request.URL)
	if v.last.cached && v.last.good() && v.last.location != "" && c.run.Site.Contains(url) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.addTarget(v.last.location, v.task)
		return
	}
	if !v.last.isPage || !c.followsLinks(ctx, url, &record.Page{Observation: w.observation}) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.addLinks(c.record(v.id, v.last, w, nil), v.task)
}

// reserveTargets keeps room in a sample for what an answer points to, as that is due only once the answer is confirmed.
func (c *crawler) reserveTargets(v *visit, w *workspace) {
	if c.settings.MaxURLs == 0 || v.reserved > 0 || !v.last.good() {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	seen := record.Page{Observation: w.observation}
	seen.Targets(func(url string) {
		if id, known := c.urls.Find(url); c.frontier.budget > 0 && (!known || c.frontier.task(id).state == record.NotDue) {
			c.frontier.budget--
			v.reserved++
		}
	})
}

// conclude stores a URL's answer if it is final, and else schedules another try.
func (c *crawler) conclude(ctx context.Context, v *visit) {
	wait := v.origin.judge(ctx, &v.attempt)
	if ctx.Err() != nil && (!v.accepted() || v.page == nil) {
		return
	}
	// Another site's refusal is far more likely aimed at bots than at the page.
	if wait == 0 && v.last.failure == nil && denied(v.last.status, "") && !c.run.Site.Contains(v.origin.name) {
		v.last.failure = v.last.doubt()
	}
	if wait == 0 {
		v.origin.noteControl(v.request.URL, v.last)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if wait > 0 {
		c.frontier.postpone(v, wait)
		return
	}
	if v.wasPostponed() {
		c.frontier.progress.Confirming--
	}
	if v.repeated {
		c.frontier.progress.Repeated--
	}
	if v.last.failure != nil {
		v.page, v.follow = c.record(v.id, v.last, nil, nil), false
	}
	c.frontier.budget += v.reserved
	c.unsaved.Pages = append(c.unsaved.Pages, v.page)
	c.settle(v.page, v.follow)
}
