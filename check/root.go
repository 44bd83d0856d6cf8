package check

import (
	"slices"
	"strings"

	"seoaudit/message"
	"seoaudit/page"
)

var (
	schemeDiffers        = message.Define("differs.scheme", "only the scheme differs")
	hostDiffers          = message.Define("differs.host", "only the host differs")
	schemeAndWwwDiffers  = message.Define("differs.scheme-and-www", "only the scheme and the www differ")
	wwwDiffers           = message.Define("differs.www", "only the www differs")
	parametersDiffers    = message.Define("differs.parameters", "only the parameters differ")
	slashDiffers         = message.Define("differs.slash", "only a trailing slash differs")
	letterCaseDiffers    = message.Define("differs.letter-case", "only letter case differs")
	redirectsNowhere     = message.Define("root.redirects-nowhere", "Redirects to nowhere")
	redirectsToItself    = message.Define("root.redirects-to-itself", "Redirects to the same address")
	redirectsToVariant   = message.Define("root.redirects-to-variant", "Redirects where %[1]s")
	redirectsToHost      = message.Define("root.redirects-to-host", "Redirects to %[1]s")
	redirectsToHome      = message.Define("root.redirects-to-home", "Redirects to the home page")
	redirectsToOthers    = message.Define("root.redirects-to-others", "Redirects to other pages")
	canonicalsToVariant  = message.Define("root.canonicals-to-variant", "Canonicals where %[1]s")
	canonicalsToHost     = message.Define("root.canonicals-to-host", "Canonicals to %[1]s")
	canonicalsToHomeRoot = message.Define("root.canonicals-to-home", "Canonicals to the home page")
	canonicalsToOthers   = message.Define("root.canonicals-to-others", "Canonicals to other pages")
)

// A Root is the one thing that a person would change to clear a finding.
type Root struct {
	// What names it. It is part of the cause's id, so its arguments hold no count, line number or other thing that varies between runs.
	What message.Message
	// In is its folder or family of sitemaps, if the same fault elsewhere would be another job.
	In string
	// Origin is the subject's own when empty.
	Origin string
	// Line goes to the finding. It is no part of a cause's identity, which must survive an edit to the file.
	Line     int
	InRobots bool
	// Sources says where the signals at fault are given, if that may differ between the check's findings. It is no part of the id.
	Sources Sources
	// SiteWide is set if this cause affects the whole site, though others of its check do not.
	SiteWide bool
	// Reach is the number of URLs affected, where that is not the number of findings.
	Reach int
	// affected holds the pages that a fault of robots.txt affects, where they are known.
	affected []*URL
	// Mend, if set, is the exact correction of a slip.
	Mend Mend
	// Fix, if set, is more exact than the check's.
	Fix message.Message

	// label, if set, is shown in place of What, and sitemap in place of In. Neither is part of the id.
	label   message.Message
	sitemap string
}

// A Mend is a line or tag as it is written, and as it was probably meant.
type Mend struct{ Written, Meant string }

// inFolder is the root of a fault that a template or a server rule gives a whole folder.
func inFolder(what message.Message, u *URL) Root { return Root{What: what, In: Folder(u.Address)} }

// Folder returns the first folder of a URL, such as "/blog/", or "/" for a top-level page.
// Folders that are only a number, such as years, count as one.
func Folder(address string) string {
	path, _, _ := strings.Cut(page.Path(address), "?")
	name, rest, _ := strings.Cut(path[1:], "/")
	switch {
	case rest == "" || name == "":
		return "/"
	case strings.Trim(name, "0123456789") == "":
		return "/*/"
	}
	return path[:len(name)+2]
}

// difference names the one way in which two URLs differ. It says nothing if they are unrelated.
func difference(from, to *URL) message.Message {
	fromOrigin, toOrigin := page.Origin(from.Address), page.Origin(to.Address)
	fromPath, toPath := page.Path(from.Address), page.Path(to.Address)
	if fromPath == toPath {
		fromScheme, fromHost, _ := strings.Cut(fromOrigin, "://")
		toScheme, toHost, _ := strings.Cut(toOrigin, "://")
		switch {
		case fromOrigin == toOrigin:
			return nothing
		case fromHost == toHost:
			return schemeDiffers.With()
		case strings.TrimPrefix(fromHost, "www.") != strings.TrimPrefix(toHost, "www."):
			return hostDiffers.With()
		case fromScheme != toScheme:
			return schemeAndWwwDiffers.With()
		}
		return wwwDiffers.With()
	}
	fromFile, fromQuery, _ := strings.Cut(fromPath, "?")
	toFile, toQuery, _ := strings.Cut(toPath, "?")
	switch {
	case fromOrigin != toOrigin:
	case fromFile == toFile:
		return parametersDiffers.With()
	case fromQuery == toQuery && strings.TrimSuffix(fromFile, "/") == strings.TrimSuffix(toFile, "/"):
		return slashDiffers.With()
	case strings.EqualFold(fromPath, toPath):
		return letterCaseDiffers.With()
	}
	return nothing
}

// pointerRoots names the roots of one way in which a URL points to another.
type pointerRoots struct{ nowhere, itself, variant, host, home, other message.Code }

var redirectRoots = pointerRoots{
	nowhere: redirectsNowhere, itself: redirectsToItself, variant: redirectsToVariant,
	host: redirectsToHost, home: redirectsToHome, other: redirectsToOthers,
}

// A canonical that is reported always names another URL.
var canonicalRoots = pointerRoots{
	variant: canonicalsToVariant, host: canonicalsToHost, home: canonicalsToHomeRoot, other: canonicalsToOthers,
}

// between is the root of a redirect or canonical: the rewrite rule if one shows, and else the folders.
func (roots pointerRoots) between(from, to *URL) Root {
	if to == nil {
		return inFolder(roots.nowhere.With(), from)
	}
	how := difference(from, to)
	switch {
	case to == from:
		return inFolder(roots.itself.With(), from)
	case !how.IsZero():
		return Root{What: roots.variant.With(how)}
	case leavesHost(from, to):
		return inFolder(roots.host.WithText(page.Hostname(to.Address)), from)
	case page.Path(to.Address) == "/":
		return inFolder(roots.home.With(), from)
	}
	return inFolder(roots.other.With(), from)
}

// leavesHost goes by the addresses alone, as OnSite changes with the hosts that the user adds.
func leavesHost(from, to *URL) bool {
	fromOrigin, toOrigin := page.Origin(from.Address), page.Origin(to.Address)
	return fromOrigin != toOrigin && !slices.Contains(page.Twins(fromOrigin), toOrigin)
}

// withDifference adds to some evidence how little the two URLs differ, if so.
func withDifference(evidence message.Message, from, to *URL) message.Message {
	if to == nil {
		return evidence
	}
	if how := difference(from, to); !how.IsZero() {
		return withRemark.With(evidence, how)
	}
	return evidence
}
