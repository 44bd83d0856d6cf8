package audit_test

import (
	"slices"
	"strings"
	"testing"

	"seoaudit/audit"
	"seoaudit/check"
	"seoaudit/internal/demo"
	"seoaudit/internal/fix"
	"seoaudit/internal/sitetest"
)

func auditDemo(t *testing.T, robots string) *audit.Result {
	t.Helper()
	shop, err := demo.Serve(robots)
	if err != nil {
		t.Fatal(err)
	}
	defer shop.Close()
	o := audit.Options{Out: t.TempDir(), Network: shop.Network()}
	o.Site, o.FollowLinks, o.Rate = demo.Site, true, new(float64)
	result, err := audit.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestServingAProposalClearsWhatItClaims(t *testing.T) {
	t.Parallel()
	before := auditDemo(t, demo.Robots)
	safe, ifRanking := fix.Proposals(before.Site)
	for _, p := range []*fix.Proposal{safe, ifRanking} {
		after := auditDemo(t, string(p.Text))
		_, changes, err := audit.Compare(before.Dir, after.Dir)
		if err != nil || len(p.Clears) == 0 {
			t.Fatalf("%d claims: %v", len(p.Clears), err)
		}
		for _, claimed := range p.Clears {
			if !slices.ContainsFunc(changes.Fixed, func(f *check.Finding) bool {
				return f.Cause.ID == claimed.Cause.ID && f.URL.Address == claimed.URL.Address
			}) {
				t.Errorf("%s on %s is not fixed by:\n%s", claimed.Cause.ID, claimed.URL.Address, p.Diff)
			}
		}
		for _, f := range changes.New {
			if f.Cause.Check.Severity == check.Error {
				t.Errorf("new error %s on %s from:\n%s", f.Cause.ID, f.URL.Address, p.Diff)
			}
		}
		gained, blocked := after.Listed[check.Indexable]-before.Listed[check.Indexable], after.Listed[check.Blocked]
		if p == safe && gained != 0 || p == ifRanking && blocked != 0 || !after.Find(demo.Site+"/cart/").Blocked() {
			t.Errorf("%d more are indexable and %d still blocked after:\n%s", gained, blocked, p.Diff)
		}
	}
}

func TestProposals(t *testing.T) {
	t.Parallel()
	const declared = "Sitemap: {site}/sitemap.xml"
	for name, test := range map[string]struct{ site, robots, safe, ifRanking string }{
		"a healthy site gets none": {"sitemap /\n", "User-agent: *\nDisallow: /cart/\n" + declared, "", ""},
		"opening a page is the owner's choice": {"sitemap /shop/a\npages /shop/a\n",
			"User-agent: *\nDisallow: /shop/\nDisallow: /cart/\n" + declared,
			"", "User-agent: *\nDisallow: /cart/\n" + declared},
		"an emptied group keeps a rule": {"sitemap /shop/a\npages /shop/a\n",
			"User-agent: *\nDisallow: /shop/\nUser-agent: bad\nDisallow: /\n" + declared,
			"", "User-agent: *\nDisallow:\nUser-agent: bad\nDisallow: /\n" + declared},
		"a rule behind a rule goes too": {"sitemap /a/b/c\npages /a/b/c\n",
			"User-agent: *\nDisallow: /a/\nDisallow: /a/b/\nDisallow: /z\n" + declared,
			"", "User-agent: *\nDisallow: /z\n" + declared},
		"a hidden noindex gets an exception": {"sitemap /me/x\n-- /me/x page --\n> X-Robots-Tag: noindex\n",
			"User-agent: *\nDisallow: /me/ # accounts\n" + declared,
			"User-agent: *\nDisallow: /me/ # accounts\nAllow: /me/x$\n" + declared, ""},
		"a blocked copy of a site stays blocked": {"sitemap /a\npages /a\n-- / page --\n<link rel=canonical href={other}/>\n",
			"User-agent: *\nDisallow: /\nAllow: /sitemap.xml\n" + declared,
			"User-agent: *\nDisallow: /\nAllow: /$\nAllow: /sitemap.xml\n" + declared, "User-agent: *\nAllow: /sitemap.xml\n" + declared},
		"a blocked sitemap is opened": {"sitemap /\n", "User-agent: *\nDisallow: /*.xml$\n" + declared,
			"User-agent: *\nDisallow: /*.xml$\nAllow: /sitemap.xml$\n" + declared, ""},
		"scripts are opened by type, and other files by name": {
			"sitemap /\n-- / page --\n<script src=/p/a.js?v=1></script><script src=/p/js.php?x=1></script>{body}<img src=/p/logo.jpg>\n",
			"User-agent: *\nDisallow: /p/\n" + declared,
			"User-agent: *\nDisallow: /p/\nAllow: /p/*.js$\nAllow: /p/*.js?\nAllow: /p/js.php?x=1$\nAllow: /p/logo.jpg$\n" + declared, ""},
		"slips are tidied": {"sitemap /\n", "User-agent: *\nDissallow: /x # old\nSitemap: /sitemap.xml",
			"User-agent: *\nDisallow: /x # old\n" + declared + "\n", ""},
		"an undeclared sitemap is declared": {"sitemap /\n",
			"User-agent: *\nDisallow:", "User-agent: *\nDisallow:\n" + declared + "\n", ""},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				options := map[string]string{"\r\n": "crlf "}[newline]
				site := sitetest.Serve(t, sitetest.Parse(t, test.site+"-- /robots.txt "+options+"--\n"+test.robots+"\n"))
				o := audit.Options{Out: t.TempDir()}
				o.Site = site.Origin
				result, err := audit.Run(t.Context(), o)
				if err != nil {
					t.Fatal(err)
				}
				safe, ifRanking := fix.Proposals(result.Site)
				for i, p := range []*fix.Proposal{safe, ifRanking} {
					got, want := "", strings.ReplaceAll(site.Expand([]string{test.safe, test.ifRanking}[i]), "\n", newline)
					if p != nil {
						got = string(p.Text)
					}
					if got != want {
						t.Errorf("proposal %d is %q, want %q", i, got, want)
					}
				}
			})
		}
	}
}
