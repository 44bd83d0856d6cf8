package words

import (
	"seoaudit/check"
	"seoaudit/message"
)

// BetterPeriodClicks counts clicks where two periods are known.
var BetterPeriodClicks = Counted(message.DefinePlural("clicks.better-period",
	"%[1]d click in the better period", "%[1]d clicks in each page's better period"))

// ClicksMixed says why a report has no totals of clicks.
var ClicksMixed = message.Fixed("clicks.mixed", "The lists of clicks cover different periods, so they are not compared.")

var (
	betterPeriodNote = message.Fixed("clicks.better-period-note",
		"Elsewhere, the clicks of lost pages and of the plan's steps are those of each page's better period.")
	clicksFell = message.Define("clicks.fell",
		"Clicks from search fell by %[3]s, from %[1]d in the earlier period to %[2]d in the later.")
	clicksCompared = message.Define("clicks.compared",
		"Clicks from search came to %[1]d in the earlier period and %[2]d in the later.")
	clicksBasis = message.DefinePlural("clicks.basis",
		"The totals are those of the %[1]d URL whose clicks were compared.",
		"The totals are those of the %[1]d URLs whose clicks were compared.")
	clicksBeforeMove = message.Fixed("clicks.before-move",
		"None of those URLs is at the site's present address, so the totals leave out any clicks there.")
	clicksSuperseded = message.Fixed("clicks.superseded",
		"Some pages that the comparison leaves out have the clicks of another list, which covers other periods.")
	fallOnLost = message.DefinePlural("clicks.fall-on-lost",
		"%[1]d page that cannot be indexed and has not moved accounts for %[3]s of the fall (%[2]s).",
		"%[1]d pages that cannot be indexed and have not moved account for %[3]s of the fall (%[2]s).")
	fallOnRefused = message.DefinePlural("clicks.fall-on-refused",
		"%[1]d page that turns the crawler away accounts for %[3]s of the fall (%[2]s).",
		"%[1]d pages that turn the crawler away account for %[3]s of the fall (%[2]s).")
	fallOnRestored = message.DefinePlural("clicks.fall-on-restored",
		"%[1]d page that was lost and can be indexed again accounts for %[3]s of the fall (%[2]s).",
		"%[1]d pages that were lost and can be indexed again account for %[3]s of the fall (%[2]s).")
	fallOnUnchecked = message.DefinePlural("clicks.fall-on-unchecked",
		"%[1]d page that was not checked accounts for %[3]s of the fall (%[2]s).",
		"%[1]d pages that were not checked account for %[3]s of the fall (%[2]s).")
	fallNotOnLost = message.Define("clicks.fall-not-on-lost", "No page that the audit found lost explains the fall.")
	othersGained  = message.Define("clicks.others-gained", "Gains on other pages hide part of the loss.")
)

// ClicksFell gives the size of a fall.
func ClicksFell(p *check.ClickPeriods) message.Message {
	return clicksFell.With(message.Number(p.Earlier), message.Number(p.Later), Percent(p.Fall(), p.Earlier))
}

// ClicksCompared gives the two totals, for a change that is no news.
func ClicksCompared(p *check.ClickPeriods) message.Message {
	return clicksCompared.With(message.Number(p.Earlier), message.Number(p.Later))
}

// ClicksBasis says what the totals and the report's other counts of clicks stand for.
func ClicksBasis(p *check.ClickPeriods) message.Message {
	sentences := []message.Message{clicksBasis.With(message.Number(p.URLs))}
	if !p.CoversSite {
		sentences = append(sentences, clicksBeforeMove)
	}
	sentences = append(sentences, betterPeriodNote)
	if p.HasSuperseded {
		sentences = append(sentences, clicksSuperseded)
	}
	return message.Join(sentences...)
}

// ExplainFall shares out a fall among the pages that the audit can speak of.
func ExplainFall(p *check.ClickPeriods) message.Message {
	// The shares are of what those pages lost if that is more, so that they never add up to over the whole.
	explained := max(p.Lost.Clicks, 0) + max(p.Restored.Clicks, 0) + max(p.Refused.Clicks, 0) + max(p.Unchecked.Clicks, 0)
	whole := max(p.Fall(), explained)
	share := func(sentence message.Code, part check.ClickFall) message.Message {
		if part.Clicks <= 0 {
			return nothing
		}
		return sentence.With(message.Number(part.Pages), Clicks(part.Clicks), Percent(part.Clicks, whole))
	}
	lost := message.Join(share(fallOnLost, p.Lost), share(fallOnRestored, p.Restored))
	if lost.IsZero() {
		lost = fallNotOnLost.With()
	}
	shares := message.Join(lost, share(fallOnRefused, p.Refused), share(fallOnUnchecked, p.Unchecked))
	if explained > p.Fall() {
		return message.Join(shares, othersGained.With())
	}
	return shares
}
