package plan

import (
	"slices"
	"strings"

	"seoaudit/check"
	"seoaudit/message"
	"seoaudit/platform"
)

// partsByCheck gives the part that is edited for the checks whose ids start so. The first that fits counts.
var partsByCheck = []struct {
	start string
	part  platform.Part
}{
	{"robots-unreachable", platform.Server},
	{"robots-forbidden", platform.Server},
	{"robots-redirect-broken", platform.Redirects},
	{"robots-", platform.Robots},
	{"sitemap-not-declared", platform.Robots},
	{"sitemap-blocked", platform.Robots},
	{"sitemap-url-server-error", platform.Server},
	{"sitemap-", platform.Sitemap},
	{"not-in-sitemap", platform.Sitemap},
	{"directive", platform.Noindex},
	{"canonical-", platform.Canonical},
	{"duplicate-content", platform.Canonical},
	{"redirect-downgrade", platform.Server},
	{"redirect-", platform.Redirects},
	{"map-", platform.Redirects},
	{"many-pages-lost", platform.Redirects},
	{"clicked-page-lost", platform.Redirects},
	{"page-lost", platform.Redirects},
	{"host-variants", platform.Server},
	{"home-page-failing", platform.Server},
	{"soft-404-site", platform.Server},
	{"content-type-wrong", platform.Server},
	{"link-fragment-route", platform.Template},
	{"link-", platform.Content},
	{"orphan-page", platform.Content},
	{"crawler-refused", platform.Server},
	{"listed-never-crawled", platform.Content},
}

// partsBySource gives the part that is edited for a signal from each source.
var partsBySource = []struct {
	source check.Sources
	part   platform.Part
}{
	{check.FromRobotsFile, platform.Robots},
	{check.FromCanonicalTag, platform.Canonical},
	{check.FromRobotsTag, platform.Noindex},
	{check.FromHreflangTag, platform.Hreflang},
	{check.FromHeader, platform.Headers},
	{check.FromSitemap, platform.Sitemap},
}

// partsOf returns the parts that a cause's signals came from, or else the usual one for its check.
func partsOf(c *check.Cause) (parts []platform.Part) {
	if c.Root.InRobots && c.Check.Owner != check.Hosting {
		return []platform.Part{platform.Robots}
	}
	for _, row := range partsBySource {
		if c.Root.Sources&row.source != 0 {
			parts = append(parts, row.part)
		}
	}
	if len(parts) > 0 {
		return parts
	}
	return []platform.Part{usualPart(c.Check)}
}

func usualPart(k *check.Check) platform.Part {
	for _, row := range partsByCheck {
		if strings.HasPrefix(k.ID, row.start) {
			return row.part
		}
	}
	return platform.Template
}

// partLabels say which edit a place is for, in a step that has several.
var partLabels = map[platform.Part]message.Code{
	platform.Robots:    message.Define("where.for-robots", "For robots.txt: %[1]s"),
	platform.Sitemap:   message.Define("where.for-sitemap", "For what the sitemap lists: %[1]s"),
	platform.Noindex:   message.Define("where.for-noindex", "For the noindex or other robots tag: %[1]s"),
	platform.Canonical: message.Define("where.for-canonical", "For the canonical: %[1]s"),
	platform.Hreflang:  message.Define("where.for-hreflang", "For the language links: %[1]s"),
	platform.Redirects: message.Define("where.for-redirects", "For redirects: %[1]s"),
	platform.Template:  message.Define("where.for-template", "For the pages' code: %[1]s"),
	platform.Content:   message.Define("where.for-content", "For links: %[1]s"),
	platform.Headers:   message.Define("where.for-headers", "For the HTTP header: %[1]s"),
	platform.Server:    message.Define("where.for-server", "For the server's answer: %[1]s"),
}

// advise fills in where a step's edit is made, and rewords what cannot be done that way there.
func (s stack) advise(step *Step) {
	var places, labelled []message.Message
	add := func(part platform.Part, place message.Message) {
		if !slices.Contains(places, place) {
			places = append(places, place)
			labelled = append(labelled, partLabels[part].With(place))
		}
	}
	for _, c := range step.Causes {
		for _, part := range partsOf(c) {
			add(part, s.where(part, c))
		}
	}
	host := s.behind(platform.Sitemap, step.Causes[0])
	// A sitemap that the platform writes follows the page's own settings.
	isCovered := host.Writer(platform.Sitemap) != nil && slices.Contains(places, host.Where(platform.Noindex))
	if editsSitemap(step.Action) && !isCovered {
		add(platform.Sitemap, host.Where(platform.Sitemap))
	}
	step.Where = places[0]
	if len(places) > 1 {
		step.Where = message.Join(labelled...)
	}
	s.spareSitemap(step)
	s.spareRobots(step)
}

var inNextConfig = message.Define("where.next-config", "In the Next.js project: htmlLimitedBots in next.config.")

func (s stack) where(part platform.Part, c *check.Cause) message.Message {
	if s.isManaged(c, c.Root.Line) {
		return platform.Cloudflare.Where(platform.Robots)
	}
	if c.Check.ID == "metadata-streamed" {
		return inNextConfig.With()
	}
	return s.behind(part, c).Where(part)
}
