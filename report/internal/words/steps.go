package words

import (
	"seoaudit/check"
	"seoaudit/internal/plan"
	"seoaudit/message"
)

// StepExtent says how far a step reaches: in pages where it can, else as its first cause does.
func StepExtent(step *plan.Step) message.Message {
	if CountsPages(step) {
		return Pages(step.URLs)
	}
	return Extent(step.Causes[0])
}

// CountsPages is false for a fault in a file that affects no known page, and for one of the whole site that only its home page shows.
// Nor are the addresses that waste the crawler's hits pages.
func CountsPages(step *plan.Step) bool {
	if step.Causes[0].Check.Needs&check.ReadHits != 0 {
		return false
	}
	onlyAtHome := WholeSite(step.Causes[0]) && step.URLs == 1
	return len(step.Pages) > 0 && !onlyAtHome
}
