package record

import (
	"slices"
	"strings"
	"time"

	"seoaudit/page"
)

// An Inventory holds the pages that a run is to account for, as earlier runs knew them.
type Inventory struct {
	// Since is the start of the run that it was taken from. It is zero if only the site's history was left.
	Since time.Time `json:"since,omitzero"`
	// Crawler is the one for which the pages could be indexed.
	Crawler string `json:"crawler"`
	// Origin is that of the run that the user chose, if it was taken from one.
	Origin string `json:"origin,omitempty"`
	// Pages is ordered by address.
	Pages []KnownPage `json:"pages,omitempty"`
}

// OldOrigins returns the origins off a run's site on which the run that the user chose has pages.
func (inv *Inventory) OldOrigins(run *Run) map[string]bool {
	origins := map[string]bool{}
	for _, known := range inv.Pages {
		if known.AnyHost && !run.Site.Contains(known.URL) {
			origins[page.Origin(known.URL)] = true
		}
	}
	return origins
}

// PlaceMap returns a run's map with its old paths on the site of the run that the user chose, if that is another.
func (inv *Inventory) PlaceMap(rows []Mapping, run *Run) []Mapping {
	moved := run.Since != "" && inv.Origin != "" && !run.Site.Contains(inv.Origin+"/")
	// Before the launch, only staging has the redirects.
	if !moved || run.Settings.Staging != "" {
		return rows
	}
	rows = slices.Clone(rows)
	for i, row := range rows {
		if !row.Pattern && strings.HasPrefix(row.Old, "/") {
			rows[i].Old = inv.Origin + row.Old
		}
	}
	return rows
}

// A KnownPage is a page that could be indexed when it was last checked, or that has been watched since it was lost.
type KnownPage struct {
	URL    string `json:"url"`
	Title  string `json:"title,omitempty"`
	Clicks int    `json:"clicks,omitempty"`
	// Listed is set if a sitemap listed it when they could last be read.
	Listed bool `json:"listed,omitempty"`
	// ByParameter is set if it had the home page's path, and a parameter made it another page, as in /?p=12.
	ByParameter bool `json:"by_parameter,omitempty"`
	// AnyHost is set if the page is from a run that the user chose. It is then due even on a host that is not the site's.
	AnyHost bool `json:"any_host,omitempty"`
	// FailedGate is set if it is one of many whose loss failed a gate. That loss is still news, so the gate fails again.
	FailedGate bool `json:"failed_gate,omitempty"`
	// TextHash is kept only with ByParameter. Half of the hash fits beside the flags, and takes no more memory.
	TextHash uint32 `json:"text_hash,omitempty"`
	// Lost is the start of the run that found it lost, and nil for any other page. A time itself would take a third of each page's memory.
	Lost *time.Time `json:"lost,omitempty"`
}

// Watched reports whether the page had already been lost.
func (p *KnownPage) Watched() bool { return p.Lost != nil }
