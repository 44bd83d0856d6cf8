package check

import "seoaudit/record"

// A MapResult is how a row of a redirect map fared.
type MapResult string

// The results. A row has the first that fits.
const (
	MapUnverified  MapResult = "unverified" // also a pattern, which is not tested
	MapMissing     MapResult = "missing"
	MapWrongTarget MapResult = "wrong-target"
	MapBadTarget   MapResult = "bad-target"
	MapBlocked     MapResult = "blocked"
	MapTemporary   MapResult = "temporary"
	MapChain       MapResult = "chain"
	MapOK          MapResult = "ok"
)

// A MapRow is a row of the user's redirect map, with what the site does.
type MapRow struct {
	record.Mapping
	// From and Expected are its two addresses. From is nil for a pattern, and Expected for a pattern or a retired address.
	From, Expected *URL
	// EndsAt is where From leads, after Hops redirects. It is nil if that is unknown.
	EndsAt *URL
	Hops   int
	Result MapResult
	// Clicks are the old address's, from the user's lists or an earlier run.
	Clicks int
	// NoReplacement is set if the result is MapOK but the old page is lost all the same, as the map sends it to the home page or the like.
	NoReplacement bool
	// AwaitsSiteNoindex is set if the result is MapBadTarget only because a noindex hides the whole site.
	AwaitsSiteNoindex bool
}

// Works reports whether the row does as the map says, and that costs no page which the map means to keep.
func (row *MapRow) Works() bool { return row.Result == MapOK && !row.NoReplacement }
