package words

import "seoaudit/message"

// The texts that the workbooks or the model use by name, and the HTML templates by code.
var (
	SheetMethod    = message.Fixed("sheet.method.name", "Method")
	MethodVerdicts = message.Fixed("sheet.method.verdicts", "What the verdicts mean")
	MethodNotRun   = message.Fixed("sheet.method.not-run", "Checks that were not run")
	SheetSummary   = message.Fixed("sheet.summary.name", "Summary")
	ReportTitle    = message.Fixed("sheet.summary.title", "Indexability report")
	FromListed     = message.Fixed("sheet.summary.from-listed", "From listed to indexable")
	FromFound      = message.Fixed("sheet.summary.from-found", "From found to indexable")
	CheckedSum     = message.Fixed("sheet.summary.checked", "Checked")
	ListedSum      = message.Fixed("sheet.summary.listed", "Listed in sitemaps")
	FoundSum       = message.Fixed("sheet.summary.found", "URLs found")
	ChecksPassed   = message.Fixed("sheet.summary.checks-passed", "Checks passed")
	EveryCheckRun  = message.Fixed("sheet.summary.every-check-run", "Every check was run.")
	SheetPortfolio = message.Fixed("sheet.portfolio.name", "Portfolio")
	DraftState     = message.Fixed("portfolio.state.draft", "Draft robots.txt")
	StagingState   = message.Fixed("portfolio.state.staging", "Staging")
	NothingLearnt  = message.Fixed("summary.blank",
		"This report therefore says nothing about the site, good or bad. "+
			"The next step is to repeat the audit once it can reach the pages.")

	// FateCounts is keyed as PageFate is.
	FateCounts = map[string]message.Code{
		"lost":      message.DefinePlural("change.pages.count.lost", "%[1]d lost", "%[1]d lost"),
		"moved":     message.DefinePlural("change.pages.count.moved", "%[1]d moved", "%[1]d moved"),
		"gained":    message.DefinePlural("change.pages.count.gained", "%[1]d gained", "%[1]d gained"),
		"unchecked": message.DefinePlural("change.pages.count.unchecked", "%[1]d not checked", "%[1]d not checked"),
	}
)
