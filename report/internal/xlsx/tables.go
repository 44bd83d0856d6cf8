package xlsx

import (
	"iter"
	"seoaudit/internal/history"
	input "seoaudit/internal/input/table"
	"slices"
	"strings"

	"seoaudit/message"

	"seoaudit/check"
	"seoaudit/page"
	"seoaudit/record"
	"seoaudit/report/internal/model"
	"seoaudit/report/internal/words"
)

var (
	blockedInSitemapAbout = message.Fixed("sheet.blocked-in-sitemap.about",
		"Sitemap URLs that robots.txt blocks, and what each block hides")
	findingsAbout      = message.Fixed("sheet.findings.about", "Every finding with its evidence, worst cause first")
	affectedPagesAbout = message.Fixed("sheet.affected-pages.about",
		"Pages that a step affects through a file or a rule, besides those under Findings")
	allURLsAbout  = message.Fixed("sheet.all-urls.about", "Every URL that is listed or was due, with its verdict")
	sitemapsAbout = message.Fixed("sheet.sitemaps.about",
		"Each sitemap file, with the verdicts of the URLs that it lists")
	redirectsAbout  = message.Fixed("sheet.redirects.about", "Every redirect, and where it ends")
	canonicalsAbout = message.Fixed("sheet.canonicals.about", "Pages whose canonical names another URL")
	hreflangAbout   = message.Fixed("sheet.hreflang.about",
		"Pages with language alternates, merged from tags, headers and sitemaps")
	unverifiedAbout = message.Fixed("sheet.unverified.about",
		"URLs that the audit could not read, which is no finding against the site")
	renderingAbout = message.Fixed("sheet.rendering.about",
		"Each page as the server sent it, beside the same page after its scripts ran")
)

func urlsWhere(r *model.Report, keep func(*check.URL) bool) iter.Seq[*check.URL] {
	return func(yield func(*check.URL) bool) {
		for _, u := range r.URLs {
			if keep(u) && !yield(u) {
				return
			}
		}
	}
}

// The columns of the sheet on rendering come in pairs.
var (
	rawHeading      = message.Define("column.raw", "Raw %[1]s")
	renderedHeading = message.Define("column.rendered", "Rendered %[1]s")
	titleAspect     = message.Fixed("column.raw-or-rendered.title", "title")
	wordsAspect     = message.Define("column.raw-or-rendered.words", "words (to %[1]d)")
	linksAspect     = message.Fixed("column.raw-or-rendered.links", "links")
)

type urlField = field[*check.URL]

var (
	urlColumn       = urlField{input.ColumnURL, link, func(u *check.URL) cell { return text(u.Address) }}
	verdictColumn   = urlField{words.ColumnVerdict, verdict, func(u *check.URL) cell { return say(words.Verdict(u.Verdict)) }}
	reasonColumn    = urlField{words.ColumnReason, plain, func(u *check.URL) cell { return say(u.Reason()) }}
	statusColumn    = urlField{words.ColumnStatus, count, func(u *check.URL) cell { return numIf(u.Status > 0, u.Status) }}
	titleColumn     = urlField{words.ColumnTitle, plain, func(u *check.URL) cell { return text(u.Title) }}
	sitemapColumn   = urlField{words.ColumnSitemap, plain, func(u *check.URL) cell { return text(words.SitemapOf(u)) }}
	inSitemapColumn = urlField{words.ColumnInSitemap, plain, func(u *check.URL) cell { return yesNo(u.Listed()) }}
	inlinksColumn   = urlField{words.ColumnInlinks, count, func(u *check.URL) cell { return num(u.Inlinks) }}
)

// detailTables returns the tables of the workbook, in order.
func detailTables(r *model.Report) []table {
	return []table{
		redirectMapTable(r),
		unmappedTable(r),
		pageChangesTable(r),
		whatIfTable(r),
		whatIfCrawlersTable(r),
		changesTable(r),
		verdictChangesTable(r),
		googleDisagreesTable(r),
		blockedTable(r),
		findingsTable(r),
		affectedPagesTable(r),
		urlsTable(r),
		onPageTable(r),
		rulesTable(r),
		crawlersTable(r),
		botsTable(r),
		crawledTable(r),
		hitsByDayTable(r),
		sitemapsTable(r),
		googleSitemapsTable(r),
		linksTable(r),
		redirectsTable(r),
		canonicalsTable(r),
		hreflangTable(r),
		renderingTable(r),
		unverifiedTable(r),
	}
}

func blockedTable(r *model.Report) table {
	return newTable(words.SheetBlockedInSitemap, blockedInSitemapAbout,
		urlsWhere(r, func(u *check.URL) bool { return u.Listed() && u.Blocked() }),
		urlColumn,
		urlField{words.ColumnRule, plain, func(u *check.URL) cell { return text(u.Rule.Text) }},
		urlField{words.ColumnLine, count, func(u *check.URL) cell { return num(u.Rule.Line) }},
		urlField{words.ColumnTheBlockHides, plain, hiddenKind},
		urlField{words.ColumnEvidence, plain, hiddenEvidence},
		statusColumn, titleColumn, sitemapColumn)
}

func hiddenKind(u *check.URL) cell {
	kind, _ := words.Hidden(u)
	return say(kind)
}

func hiddenEvidence(u *check.URL) cell {
	_, evidence := words.Hidden(u)
	return say(evidence)
}

func findingsTable(r *model.Report) table {
	type f = field[*check.Finding]
	return newTable(words.SheetFindings, findingsAbout, r.Findings(),
		f{history.ColumnSeverity, severity, func(f *check.Finding) cell { return say(words.Severity(f.Cause.Check.Severity)) }},
		f{history.ColumnProblem, plain, func(f *check.Finding) cell { return say(f.Cause.Check.Wording.Title) }},
		f{input.ColumnURL, link, func(f *check.Finding) cell { return text(f.URL.Address) }},
		f{words.ColumnEvidence, plain, func(f *check.Finding) cell { return say(f.Evidence) }},
		f{words.ColumnLine, count, func(f *check.Finding) cell { return numIf(f.Line > 0, f.Line) }},
		f{history.ColumnCause, plain, func(f *check.Finding) cell { return say(f.Cause.Label) }},
		f{words.ColumnCheck, plain, func(f *check.Finding) cell { return text(f.Cause.Check.ID) }})
}

// affectedPagesTable lists the pages that a step affects through a file or a rule, as those have no findings of their own.
func affectedPagesTable(r *model.Report) table {
	type row struct {
		step int
		page *check.URL
	}
	rows := func(yield func(row) bool) {
		for i, step := range r.Steps {
			subjects := map[*check.URL]bool{}
			for _, c := range step.Causes {
				for _, f := range c.Findings {
					subjects[f.URL] = true
				}
			}
			for _, page := range step.Pages {
				if !subjects[page] && !yield(row{i + 1, page}) {
					return
				}
			}
		}
	}
	return newTable(words.SheetAffectedPages, affectedPagesAbout, rows,
		field[row]{history.ColumnStep, count, func(r row) cell { return num(r.step) }},
		field[row]{input.ColumnURL, link, func(r row) cell { return text(r.page.Address) }})
}

func urlsTable(r *model.Report) table {
	fields := []urlField{urlColumn, verdictColumn, reasonColumn, statusColumn, titleColumn, sitemapColumn, inlinksColumn}
	if r.Run.FollowedLinks {
		fields = append(fields, urlField{words.DepthLabel, count, func(u *check.URL) cell { return numIf(u.Depth >= 0, u.Depth) }})
	}
	if slices.ContainsFunc(r.URLs, func(u *check.URL) bool { return u.Given != nil && u.Given.Reason != "" }) {
		fields = append(fields, urlField{input.ColumnGoogleReason, plain, func(u *check.URL) cell { return text(given(u).Reason) }})
	}
	fields = append(fields, givenClickColumns(r)...)
	fields = append(fields, googleColumns(r)...)
	fields = append(fields, crawlColumns(r)...)
	return newTable(input.SheetAllURLs, allURLsAbout, slices.Values(r.URLs), fields...)
}

func sitemapsTable(r *model.Report) table {
	type f = field[*check.Sitemap]
	fields := []f{
		{words.ColumnSitemap, link, func(m *check.Sitemap) cell { return text(m.URL.Address) }},
		{words.ColumnKind, plain, func(m *check.Sitemap) cell { return say(words.SitemapState(m)) }},
		{words.ColumnFoundThrough, plain, func(m *check.Sitemap) cell {
			if m.Parent != nil {
				return text(m.Parent.URL.Address)
			}
			return say(m.Via.Message())
		}},
		{words.ColumnReadUTC, date, func(m *check.Sitemap) cell { return when(m.Answer.Time) }},
		{words.ColumnEntries, count, func(m *check.Sitemap) cell { return numIf(m.Read(), m.Answer.Summary.Entries) }},
		{history.ColumnURLs, count, func(m *check.Sitemap) cell { return numIf(m.Read(), m.Verdicts.Total()) }},
	}
	for _, v := range words.VerdictOrder {
		fields = append(fields, f{words.Verdict(v), count, func(m *check.Sitemap) cell { return numIf(m.Read(), m.Verdicts[v]) }})
	}
	return newTable(words.SheetSitemaps, sitemapsAbout, slices.Values(r.Sitemaps), fields...)
}

func linksTable(r *model.Report) table {
	type f = field[check.BadLink]
	return newTable(words.SheetLinks, r.AboutBadLinks(), slices.Values(r.BadLinks()),
		f{words.ColumnSource, link, func(l check.BadLink) cell { return text(l.Source.Address) }},
		f{words.ColumnTarget, link, func(l check.BadLink) cell { return text(l.Target.Address) }},
		f{history.ColumnProblem, plain, func(l check.BadLink) cell { return say(l.Problem()) }})
}

func redirectsTable(r *model.Report) table {
	// A loop has no end.
	atEnd := func(f urlField) func(*check.URL) cell {
		return func(u *check.URL) cell {
			chain := u.Chain()
			if chain.Loops {
				return cell{}
			}
			return f.value(chain.End())
		}
	}
	return newTable(words.SheetRedirects, redirectsAbout, urlsWhere(r, (*check.URL).Redirects),
		urlColumn, statusColumn,
		urlField{words.ColumnRedirectsTo, link, func(u *check.URL) cell { return text(words.Address(u.Redirect)) }},
		urlField{words.ColumnHops, count, func(u *check.URL) cell { return num(len(u.Chain().Hops) - 1) }},
		urlField{words.ColumnEndsAt, link, atEnd(urlColumn)},
		urlField{words.ColumnVerdictThere, verdict, atEnd(verdictColumn)},
		inSitemapColumn, inlinksColumn)
}

func canonicalsTable(r *model.Report) table {
	return newTable(words.SheetCanonicals, canonicalsAbout, urlsWhere(r, (*check.URL).Canonicalised),
		urlColumn, verdictColumn,
		urlField{words.ColumnCanonical, link, func(u *check.URL) cell { return text(u.Canonical.Address) }},
		urlField{words.ColumnVerdictThere, verdict, func(u *check.URL) cell { return say(words.Verdict(u.Canonical.Verdict)) }},
		inSitemapColumn)
}

// hreflangTable has a row for each page, as one for each link would be fifty times as many on a large shop.
func hreflangTable(r *model.Report) table {
	codes := func(keep func(*check.URL, check.Alternate) bool) func(*check.URL) cell {
		return func(u *check.URL) cell {
			var codes []string
			for _, a := range u.Alternates {
				if keep(u, a) {
					codes = append(codes, a.Code())
				}
			}
			return text(strings.Join(codes, ", "))
		}
	}
	return newTable(words.SheetHreflang, hreflangAbout,
		urlsWhere(r, func(u *check.URL) bool { return len(u.Alternates) > 0 }),
		urlColumn, verdictColumn,
		urlField{words.ColumnOwnCode, plain, codes(func(u *check.URL, a check.Alternate) bool { return a.Target == u })},
		urlField{words.ColumnAlternates, count, func(u *check.URL) cell { return num(len(u.Alternates)) }},
		urlField{words.ColumnCodes, plain, codes(func(*check.URL, check.Alternate) bool { return true })},
		urlField{words.ColumnNotIndexable, plain, codes(func(_ *check.URL, a check.Alternate) bool {
			return a.Target.Verdict.Known() && a.Target.Verdict != check.Indexable
		})},
		urlField{words.ColumnNoLinkBack, plain, codes((*check.URL).Unreturned)})
}

func unverifiedTable(r *model.Report) table {
	return newTable(words.SheetUnverified, unverifiedAbout,
		urlsWhere(r, func(u *check.URL) bool { return u.Verdict == check.Unverified }),
		urlColumn, reasonColumn, statusColumn, inSitemapColumn)
}

func given(u *check.URL) record.Given {
	if u.Given == nil {
		return record.Given{}
	}
	return *u.Given
}

func renderingTable(r *model.Report) table {
	scripts := func(u *check.URL) cell { return say(words.RenderingState(u.Rendering)) }
	fields := []urlField{urlColumn, verdictColumn, {words.ColumnScripts, plain, scripts}}
	for _, f := range []field[check.Reading]{
		{message.Literal("noindex"), plain, func(r check.Reading) cell { return text(r.Noindex) }},
		{message.Literal("canonical"), plain, func(r check.Reading) cell { return text(r.Canonical) }},
		{titleAspect, plain, func(r check.Reading) cell { return text(r.Title) }},
		{wordsAspect.With(message.Number(page.MaxWords)), count, func(r check.Reading) cell { return num(r.Words) }},
		{linksAspect, count, func(r check.Reading) cell { return num(r.Links) }},
	} {
		fields = append(fields,
			urlField{rawHeading.With(f.name), f.kind, func(u *check.URL) cell { return f.value(u.Rendering.Raw) }},
			urlField{renderedHeading.With(f.name), f.kind, func(u *check.URL) cell {
				if rendered := words.RenderedReading(u.Rendering); rendered != nil {
					return f.value(*rendered)
				}
				return cell{}
			}})
	}
	blocked := func(u *check.URL) cell { return text(strings.Join(u.Rendering.Blocked, ", ")) }
	fields = append(fields, urlField{words.ColumnBlockedFiles, plain, blocked})
	return newTable(words.SheetRendering, renderingAbout,
		urlsWhere(r, func(u *check.URL) bool { return u.Rendering != nil }), fields...)
}
