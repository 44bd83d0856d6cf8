package model

import (
	"slices"

	"seoaudit/internal/plan"
	"seoaudit/message"
	"seoaudit/report/internal/words"
)

// A fall in clicks leads the report if it is at least fewestFallen, and one in fallenOneIn of the earlier period's.
const (
	fewestFallen = 20
	fallenOneIn  = 10
)

// withClicks adds two periods of clicks to an opening, and leads with them if they show a drop.
func (r *Report) withClicks(o Opening) Opening {
	p := r.ClickPeriods
	if p == nil {
		if r.site.MixesClickPeriods() {
			o.Points = append(o.Points, words.ClicksMixed)
		}
		return o
	}
	basis := words.ClicksBasis(p)
	isDrop := p.CoversSite && p.Fall() >= fewestFallen && p.Fall()*fallenOneIn >= p.Earlier
	// The verdicts on a draft or on staging cannot explain what happened to the live site.
	canExplain := !r.HomeRobots.Draft && r.Run.Settings.Staging == "" && !r.Coverage.Inconclusive
	if !isDrop || !canExplain {
		o.Points = append(o.Points, message.Join(words.ClicksCompared(p), basis))
		return o
	}
	fell, why := words.ClicksFell(p), words.ExplainFall(p)
	if r.siteIsClosed() {
		return Opening{Lead: o.Lead, Points: slices.Concat([]message.Message{message.Join(fell, why)}, o.Points, []message.Message{basis})}
	}
	return Opening{Lead: fell, Points: slices.Concat([]message.Message{why, o.Lead}, o.Points, []message.Message{basis})}
}

// siteIsClosed reports whether the crawler is kept from the home page or the whole site, which is worse news than any fall in clicks.
func (r *Report) siteIsClosed() bool {
	_, refusedEverywhere := r.refusal()
	return refusedEverywhere || r.site.HiddenWhole() || r.site.Home.Blocked() || r.site.Home.Fails()
}

// StepClicks counts a step's clicks, and names their period if there are two. It says nothing for a step without any.
func (r *Report) StepClicks(step *plan.Step) message.Message {
	switch {
	case step.Clicks == 0:
		return nothing
	case r.ClickPeriods != nil:
		return words.BetterPeriodClicks(step.Clicks)
	}
	return words.Clicks(step.Clicks)
}
