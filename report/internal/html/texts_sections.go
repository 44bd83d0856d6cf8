package html

import "seoaudit/message"

// The English of the sections on Search Console, logs, the page itself and Content-Signal. The templates name it by its codes.
var _ = []message.Code{
	message.DefinePlural("google.more-rows",
		"%[1]d more row is on the workbook's sheet “%[2]s”.",
		"%[1]d more rows are on the workbook's sheet “%[2]s”."),
	message.Define("google.no-sitemap", "No sitemap of the site has been submitted in Search Console."),
	message.Define("logs.by-folder", "%[1]s's hits by folder"),
	message.Define("logs.by-verdict", "%[1]s's hits by verdict"),
	message.Define("logs.chart", "%[1]s's hits from %[2]s to %[3]s: %[4]d in all, %[5]d refused, and up to %[6]d a day."),
	message.Define("logs.claimed", "Claimed only"),
	message.Define("logs.folder", "Folder"),
	message.Define("logs.heading", "Access logs"),
	message.Define("logs.never", "Never crawled"),
	message.Define("logs.no-lines", "No log for the day"),
	message.Define("logs.peak", "Up to %[1]d a day"),
	message.Define("logs.scale", "Each chart has its own scale, and shows verified hits where there is a list."),
	message.Define("onpage.apart",
		"The notices here are suggestions, and are not counted in the rest of this report. The workbook names every page."),
	message.Define("onpage.fix", "Fix:"),
	message.Define("onpage.lead",
		"Titles, descriptions, headings, images and markup of the pages that can be indexed. None of this keeps a page out of search."),
	message.DefinePlural("onpage.more-causes",
		"%[1]d more cause is in the workbook.", "%[1]d more causes are in the workbook."),
	message.Define("onpage.see", "What was found about titles and markup is under “The page itself”."),
	message.Define("onpage.source", "Source:"),
	message.Define("signals.group", "Group"),
	message.Define("signals.heading", "How content may be used"),
	message.Define("signals.lead",
		"Content-Signal lines in robots.txt state the owner's wishes. They block nothing, and crawlers may ignore them."),
	message.Define("signals.none", "robots.txt has no Content-Signal for these crawlers, so it states no wish."),
}
