package crawl

import (
	"time"

	"seoaudit/record"
)

// Progress is how far an audit has come.
type Progress struct {
	// Stage names the work in hand, such as "sitemaps" or "pages".
	Stage string
	// Total is 0 for work that cannot be counted.
	Done, Total int
	// Confirming counts the pages that have been asked for, and are not Done until their answer has recurred.
	Confirming int `json:",omitempty"`
	// Repeated counts those of them that have been asked for again. They are judged in batches, so Done rises in leaps.
	Repeated int `json:",omitempty"`
	// Growing is set while links are followed, which add to Total.
	Growing bool `json:",omitempty"`
	// Waiting is set while the site is given time to recover.
	Waiting bool `json:",omitempty"`
	// Delayed is set while a Crawl-delay sets the pace.
	Delayed bool `json:",omitempty"`
}

// The stages of a crawl, in order.
const (
	RobotsStage   = "robots"
	SitemapsStage = "sitemaps"
	ClicksStage   = "clicks"
	PlanningStage = "planning"
	PagesStage    = "pages"
	CodeStage     = "scripts"
	EndingStage   = "ending"
)

// beginStage starts a stage. The frontier counts sitemaps and pages, so their total is left at 0.
func (c *crawler) beginStage(stage string, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stage = Progress{Stage: stage, Total: total}
}

// advance counts one piece of the stage as done.
func (c *crawler) advance() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stage.Done++
}

// progress returns how far the crawl has come. The caller holds mu.
func (c *crawler) progress() Progress {
	p, f := c.stage, &c.frontier
	if p.Stage == SitemapsStage || p.Stage == PagesStage {
		p.Done, p.Total = f.progress.Done, f.progress.Total
	}
	if p.Stage == PagesStage {
		p.Confirming, p.Repeated = f.progress.Confirming, f.progress.Repeated
		p.Growing = c.run.FollowedLinks
		begun := p.Done + f.working + len(f.retries)
		// A sample ends before the queue does.
		if (f.budget > 0 || c.settings.MaxURLs > 0) && f.budget < p.Total-begun {
			p.Total, p.Growing = begun+max(0, f.budget), false
		}
	}
	for _, o := range c.siteOrigins() {
		p.Waiting = p.Waiting || o.recovering.Load() || c.Client.IsResting(o.name+"/")
		p.Delayed = p.Delayed || c.Client.IsDelayed(o.name)
	}
	return p
}

// siteOrigins returns those of the site's origins that the crawl has met. The caller holds mu.
func (c *crawler) siteOrigins() (origins []*origin) {
	for name, o := range c.origins {
		if c.run.Site.Contains(name) || len(c.run.Home) == 0 {
			origins = append(origins, o)
		}
	}
	return origins
}

// notePace keeps the pace in the run, for the report and for later sittings and runs. The caller holds mu.
func (c *crawler) notePace() {
	var limits []record.PaceLimit
	for _, o := range c.siteOrigins() {
		if limit, ok := c.Client.PaceLimit(o.name + "/"); ok {
			limits = append(limits, limit)
		}
	}
	c.run.PaceLimits = record.CurrentLimits(time.Now(), c.run.PaceLimits, limits)
	// The site's origin and its Crawl-delay are not known yet.
	if c.stage.Stage == RobotsStage {
		return
	}
	home := c.homeOrigin.name
	pace := record.Pace{Interval: c.Client.Interval(home)}
	if earlier := c.run.Pace; earlier != nil {
		pace.Interval = min(pace.Interval, earlier.Interval)
	}
	if limit, ok := c.Client.PaceLimit(home + "/"); ok {
		pace.HeldTo = limit.Rate
	}
	c.run.Pace = &pace
}
