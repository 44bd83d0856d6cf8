package accesslog

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"net/netip"
	"slices"
	"strings"
)

// A format is the broad kind of a log. Servers that share a site's load write the same, and a CDN in front of them often another.
type format uint8

const (
	textLines format = iota
	namedColumns
	jsonLines
)

func formatOf(request string, p *parser) format {
	switch {
	case strings.HasPrefix(strings.TrimLeft(request, "\ufeff \t"), "{"):
		return jsonLines
	case p.columns != nil:
		return namedColumns
	}
	return textLines
}

const (
	// mostPairable bounds the memory of tiers. Hits beyond it may count twice.
	mostPairable = 500_000
	// Servers that share a load have like hits in one second only by chance. So many, and one hit in so many, are no chance.
	fewestEchoes = 10
	echoOneIn    = 50
)

// tiers tells a request that a CDN and the load balancer or server behind it have each logged.
type tiers struct {
	// pairable holds the hits that a later file may have too.
	pairable map[uint64]likeHits
	// inOrder is set if the files come by their first time, and each runs forwards.
	inOrder bool
	// file is the one in hand. No later file can have a hit from before rememberFrom.
	file         *logFile
	rememberFrom int64
	hits         int
	// echoes holds the hits that another file of the same format had. Only their number shows whether they count.
	echoes []count
}

// likeHits are requests that differ in nothing that is logged.
type likeHits struct {
	// first is the file that had one first, and latest the one that had one last.
	first, latest *logFile
	// count is the most that any file has had, and inLatest how many of them latest has had.
	count, inLatest uint32
}

// in returns the hits as a file finds them.
func (h likeHits) in(file *logFile) likeHits {
	if h.latest != file {
		h.latest = file
		h.inLatest = 0
	}
	h.first = cmp.Or(h.first, file)
	return h
}

// A hit is what two logs say alike of one request.
type hit struct {
	crawler int
	sender  netip.Addr
	target  string
	status  uint16
}

var hitSeed = maphash.MakeSeed()

func newTiers(files []*logFile) tiers {
	// A CDN's export may be in any order.
	mayBeUnsorted := func(f *logFile) bool { return f.layout.backwards || f.layout.format != files[0].layout.format }
	return tiers{pairable: map[uint64]likeHits{}, inOrder: !slices.ContainsFunc(files, mayBeUnsorted)}
}

// begin takes the next file, and those that follow it. Logs that were only rotated leave next to nothing to remember.
func (t *tiers) begin(file *logFile, later []*logFile) {
	t.file = file
	switch {
	case len(later) == 0:
		t.rememberFrom = math.MaxInt64
	case t.inOrder:
		t.rememberFrom = later[0].layout.firstTime - jitter
	default:
		t.rememberFrom = math.MinInt64
	}
}

// pair returns another file that had the hit, or nil. One may give the second in which it began, and one in which it ended.
func (t *tiers) pair(e *entry, crawler int, sender netip.Addr) *logFile {
	t.hits++
	if !sender.IsValid() || len(t.pairable) == 0 && e.time < t.rememberFrom {
		return nil
	}
	key := maphash.Comparable(hitSeed, hit{crawler, sender, e.url(), e.status}) + uint64(e.time)
	for _, near := range [...]uint64{key, key - 1, key + 1} {
		if like := t.pairable[near].in(t.file); like.inLatest < like.count {
			like.inLatest++
			t.pairable[near] = like
			return like.first
		}
	}
	if e.time >= t.rememberFrom {
		t.remember(key)
	}
	return nil
}

func (t *tiers) remember(key uint64) {
	if len(t.pairable) == mostPairable {
		t.makeRoom()
	}
	like := t.pairable[key].in(t.file)
	like.count++
	like.inLatest++
	t.pairable[key] = like
}

// makeRoom forgets the hits that a second file has had, and the others too if that frees little.
func (t *tiers) makeRoom() {
	maps.DeleteFunc(t.pairable, func(_ uint64, like likeHits) bool { return like.latest != like.first })
	if len(t.pairable) > mostPairable*9/10 {
		clear(t.pairable)
	}
}

func (t *tiers) addEcho(c count) {
	if len(t.echoes) < mostPairable {
		t.echoes = append(t.echoes, c)
	}
}

// chanceEchoes returns the echoes if they are so few that each was a request of its own.
func (t *tiers) chanceEchoes() []count {
	if len(t.echoes) >= fewestEchoes && len(t.echoes)*echoOneIn >= t.hits {
		return nil
	}
	return t.echoes
}
