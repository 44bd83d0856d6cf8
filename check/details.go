package check

import (
	"reflect"

	"seoaudit/record"
)

// Details holds the signals that few of a site's URLs have. Those with none share one value, so callers must not change it.
type Details struct {
	// Noindex quotes the tag or header that says so, and is empty without one.
	Noindex string
	// Redirect is the next hop.
	Redirect   *URL
	Given      *record.Given
	Failure    *record.Failure
	Alternates []Alternate
	// Google is nil unless Search Console inspected the URL.
	Google *record.Inspection
	// Rendering is nil unless the page's scripts were to be run.
	Rendering *Rendering
	// Crawls is nil without access logs.
	Crawls *Crawls

	// canonicalFrom is empty unless a header gives a canonical.
	noindexFrom, canonicalFrom Sources
}

var noDetails = &Details{}

// Unmet returns the URL for an address that a run has not recorded.
func Unmet(address string, onSite bool) *URL {
	return &URL{Details: noDetails, Address: address, Verdict: NotFetched, OnSite: onSite, Depth: -1, rank: -1}
}

// ownDetails is the only way to set one of a URL's details.
func (u *URL) ownDetails() *Details {
	if u.Details == noDetails {
		u.Details = &Details{}
	}
	return u.Details
}

// clone returns a copy whose details can be set without changing the original's.
func (u *URL) clone() *URL {
	copied := *u
	if u.Details != noDetails {
		copied.Details = copyOf(u.Details)
	}
	return &copied
}

// checkNoDetails stops a detail that was set without ownDetails from being reported of every URL.
func checkNoDetails() {
	if !reflect.ValueOf(*noDetails).IsZero() {
		panic("a URL's detail was set without ownDetails")
	}
}
