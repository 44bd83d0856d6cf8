package words

import (
	"seoaudit/check"
	"seoaudit/internal/fix"
	"seoaudit/message"
)

var actionLabels = map[fix.Action]message.Message{
	fix.Decide:  message.Fixed("entry.action.decide", "Decide"),
	fix.Replace: message.Fixed("entry.action.replace", "Replace"),
	fix.Remove:  message.Fixed("entry.action.remove", "Remove"),
}

// Why a sitemap's entry gets its action. The first argument is what has been said of it so far.
var (
	endsAt       = message.Define("entry.why.ends-at", "%[1]s; it ends at %[2]s")
	miswrittenOf = message.Define("entry.why.miswritten", "%[1]s; it seems to be a miswritten address of %[2]s")
	unfitTarget  = message.Define("entry.target.unfit", "%[1]s, which cannot be indexed (%[2]s)")

	faultRemarks = map[fix.Reason]message.Code{
		fix.Gone:               message.Define("entry.why.gone", "%[1]s; list it again if the page is restored"),
		fix.CanonicalLeadsBack: message.Define("entry.why.leads-back", "%[1]s, which redirects back to this page"),
		fix.EndlessRedirect:    message.Define("entry.why.endless", "%[1]s; the redirects never reach a page, at least without cookies"),
	}
	targetRemarks = map[fix.Reason]message.Code{
		fix.LanguageRedirect:    message.Define("entry.target.language", "%[1]s, which may be another language version"),
		fix.ProvisionalRedirect: message.Define("entry.target.provisional", "%[1]s, but nothing shows that the move is for good"),
		fix.Interstitial: message.Define("entry.target.interstitial",
			"%[1]s, which may only stand in front of the page, as an age check or a login does"),
		fix.CatchAll:        message.Define("entry.target.catch-all", "%[1]s, as several unrelated entries do"),
		fix.TargetCanonical: message.Define("entry.target.canonical", "%[1]s, whose canonical must be changed to name that address too"),
		fix.TargetListed:    message.Define("entry.target.listed", "%[1]s, which is listed already"),
		fix.TargetAdded:     message.Define("entry.target.added", "%[1]s, which an earlier row adds"),
		fix.TargetOffSite:   message.Define("entry.target.off-site", "%[1]s, which is on another site"),
		fix.TargetUnread:    message.Define("entry.target.unread", "%[1]s, which the audit did not read"),
	}
)

// What to do if an entry's page should rank.
var (
	liftBlock    = message.Fixed("entry.rank.lift", "Lift the block.")
	liftAndIndex = message.Fixed("entry.rank.lift-and-index", "Lift the block and remove the noindex.")
	liftAndServe = message.Fixed("entry.rank.lift-and-serve",
		"Lift the block, and make the address serve the page itself with its own canonical.")
	keepAndRepair = message.Fixed("entry.rank.repair-redirects",
		"Keep the entry, and repair the redirects so that they reach the page without cookies.")
	keepAndServe = message.Fixed("entry.rank.every-visitor",
		"Keep the entry, and serve this version to every visitor, whatever their language or country.")
	keepAndEnd    = message.Fixed("entry.rank.keep-and-end-redirect", "Keep the entry, and end the redirect.")
	keepAndPoint  = message.Fixed("entry.rank.keep-and-point", "Keep the entry, and point its canonical at itself.")
	checkTarget   = message.Define("entry.rank.check-target", "Check %[1]s, and list it instead if it is the page.")
	makeIndexable = message.Define("entry.rank.make-indexable",
		"Make the page indexable, at this address or at %[1]s, and list that address.")
	openPage      = message.Fixed("entry.rank.open", "Open the page to everyone.")
	pointAtItself = message.Fixed("entry.rank.point", "Point its canonical at itself.")
	removeNoindex = message.Fixed("entry.rank.remove-noindex", "Remove the noindex.")
	repairError   = message.Fixed("entry.rank.repair", "Repair the error.")
	restorePage   = message.Fixed("entry.rank.restore", "Restore the page.")
	endRedirect   = message.Fixed("entry.rank.end-redirect", "End the redirect, so that this address serves the page.")
	tellSupport   = message.Define("entry.rank.tell-support", "Report the miswritten address to %[1]s's support.")
	serveItself   = message.Fixed("entry.rank.serve-itself",
		"Keep the entry, and make its address serve the page itself. If it has moved, list its own new address.")
	serveCookieless = message.Fixed("entry.rank.without-cookies",
		"Keep the entry, and serve the page itself to visitors without cookies. If it has moved, list its own new address.")
)

// What to do if it should vanish.
var (
	removeEntry   = message.Fixed("entry.vanish.remove", "Remove it from the sitemap.")
	removeAndLift = message.Fixed("entry.vanish.remove-and-lift", "Remove it from the sitemap and lift the block.")
	answerGone    = message.Fixed("entry.vanish.gone", "Answer 410 and remove it from the sitemap.")
	addNoindex    = message.Fixed("entry.vanish.noindex", "Add a noindex and remove it from the sitemap.")
	listCanonical = message.Fixed("entry.vanish.canonical", "Replace it in the sitemap with its canonical.")
	movedForGood  = message.Fixed("entry.vanish.permanent",
		"Make the redirect permanent for every visitor, and list its target instead.")
	unpublish = message.Define("entry.vanish.unpublish",
		"Unpublish it in %[1]s, or hide it with a setting there and let crawlers read it.")
	deletePage         = message.Define("entry.vanish.delete", "Delete it in %[1]s, and redirect its address to its replacement.")
	deleteOldPage      = message.Define("entry.vanish.delete-old", "Delete or unpublish the old page in %[1]s, and keep the redirect.")
	keepNoindexAndLift = message.Fixed("entry.vanish.keep-noindex-and-lift",
		"Remove it from the sitemap, keep the noindex, and lift the block until it has dropped out of the index.")
	addNoindexAndLift = message.Fixed("entry.vanish.add-noindex-and-lift",
		"Remove it from the sitemap, add a noindex, and lift the block until it has dropped out of the index.")
)

// Action names what to do about a sitemap entry.
func Action(a fix.Action) message.Message { return actionLabels[a] }

// EntryFault says what is wrong with an entry's page.
func EntryFault(e fix.Edit) message.Message { return Labelled(Verdict(e.URL.Verdict), e.URL.Reason()) }

// ExplainEdit says why an entry gets its action.
func ExplainEdit(e fix.Edit) message.Message {
	why := EntryFault(e)
	if e.Reason == fix.OwnVerdict || e.Reason == fix.BlockHidesNoindex || e.Reason == fix.BlockHidesFault {
		return why
	}
	if remark, ok := faultRemarks[e.Reason]; ok {
		return remark.With(why)
	}
	leads := endsAt
	if e.Miswritten {
		leads = miswrittenOf
	}
	why = leads.With(why, message.Text(e.Target.Address))
	if e.Reason == fix.TargetGone || e.Reason == fix.TargetUnfit {
		return unfitTarget.With(why, e.Target.Reason())
	}
	if remark, ok := targetRemarks[e.Reason]; ok {
		return remark.With(why)
	}
	return why
}

// EditChoices gives both ways for an entry that a person must decide on: if its page should rank, and if it should vanish.
func EditChoices(e fix.Edit) (rank, vanish message.Message) {
	if e.Action != fix.Decide {
		return nothing, nothing
	}
	switch e.Reason {
	case fix.BlockHidesNoindex:
		return liftAndIndex, keepNoindexAndLift
	case fix.BlockHidesFault:
		return liftAndServe, removeAndLift
	case fix.EndlessRedirect:
		return keepAndRepair, answerGone
	case fix.LanguageRedirect:
		return keepAndServe, movedForGood
	case fix.ProvisionalRedirect:
		return keepAndEnd, movedForGood
	case fix.Interstitial:
		return serveCookieless, removeEntry
	case fix.CatchAll:
		return serveItself, removeEntry
	case fix.CanonicalLeadsBack:
		return keepAndPoint, addNoindex
	case fix.TargetUnread:
		return checkTarget.WithText(e.Target.Address), removeEntry
	case fix.TargetUnfit:
		return makeIndexable.WithText(e.Target.Address), removeEntry
	}
	return verdictChoices(e)
}

func verdictChoices(e fix.Edit) (rank, vanish message.Message) {
	switch e.URL.Verdict {
	case check.Broken:
		return openPage, removeEntry
	case check.Canonicalised:
		if e.With == nil {
			return pointAtItself, removeEntry
		}
		return pointAtItself, listCanonical
	case check.Noindex:
		return removeNoindex, removeEntry
	case check.ServerError:
		return repairError, answerGone
	}
	return liftBlock, addNoindexAndLift
}

// PageChoices is EditChoices for any entry of a sitemap that a platform writes, where only the page can be changed.
func PageChoices(e fix.Edit, writer string) (rank, vanish message.Message) {
	hide, retire := unpublish.WithText(writer), deletePage.WithText(writer)
	switch {
	case e.Miswritten:
		return tellSupport.WithText(writer), retire
	case e.Reason == fix.CanonicalLeadsBack:
		return pointAtItself, hide
	case e.Reason == fix.Gone:
		return restorePage, retire
	case e.URL.Verdict == check.Redirect:
		return endRedirect, deleteOldPage.WithText(writer)
	}
	rank, _ = EditChoices(e)
	if e.URL.Verdict == check.ServerError {
		return rank, retire
	}
	return rank, hide
}
