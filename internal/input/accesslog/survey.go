package accesslog

import (
	"context"
	"errors"
	"io"
	"strings"
)

// sampleLines is how many lines decide what a file is.
const sampleLines = 1000

// Servers write a request when it ends, so times that run forwards may step back by jitter seconds.
const jitter = 60

// A layout is what the start of a file shows about all its lines.
type layout struct {
	// firstRequest is the text of the line firstLine, which has the time firstTime.
	firstRequest string
	firstLine    int
	firstTime    int64
	format       format
	// backwards says that the newest lines come first.
	backwards bool
	// hostColumn is the place, from 1, of the host among the fields after the user agent, or 0.
	hostColumn int
	// proxyForwards says that the server's own proxy adds the client's address to what the client sent as forwarded.
	proxyForwards bool
}

func (l layout) apply(e *entry) {
	e.format = l.format
	e.proxyForwards = l.proxyForwards
	if e.host != "" {
		return
	}
	rest := e.extra
	for range l.hostColumn {
		e.host, rest = nextExtra(rest)
	}
}

// survey reads the start of a file, and fails if it is no usable log.
func (r *reader) survey(ctx context.Context, source *source) (layout, error) {
	lines, err := source.lines(ctx, r.buffer, r.limits.unpacked, &progress{})
	if err != nil {
		return layout{}, err
	}
	defer lines.close()
	var s sample
	var p parser
	var e entry
	// Health checks without a user agent can fill the start of a good log.
	for s.lines < sampleLines || s.requests > 0 && s.agents == 0 {
		line, err := lines.next()
		if errors.Is(err, io.EOF) || err != nil && s.agents > 0 {
			break
		}
		if err != nil {
			return layout{}, err
		}
		s.add(p.parse(line, &e), line, &e, &r.site)
	}
	s.format = formatOf(s.firstRequest, &p)
	s.proxyForwards = s.forwarded*10 >= s.proxied*9 && s.forwarded > 0
	switch {
	case s.lines == 0:
		return layout{}, errEmpty
	case (s.requests+s.agentless)*10 < s.lines:
		return layout{}, errFormat
	case s.agents == 0:
		return layout{}, errNoAgents
	}
	return s.layout, nil
}

type sample struct {
	layout
	ignored, lines, requests, agentless, agents int
	// proxied counts the browsers and crawlers that came from a private address, and forwarded those of them with another.
	proxied, forwarded int
}

func (s *sample) add(kind lineKind, line string, e *entry, site *site) {
	if kind == ignored {
		s.ignored++
		return
	}
	s.lines++
	if kind == agentless {
		s.agentless++
	}
	if kind != request {
		return
	}
	s.requests++
	if s.firstRequest == "" {
		s.firstRequest = strings.Clone(line)
		s.firstLine = s.ignored + s.lines
		s.firstTime = e.time
	}
	s.backwards = e.time < s.firstTime-jitter
	// A format with more quoted fields than usual may have the referrer where the agent is expected.
	if !isBlank(e.agent) && !strings.Contains(e.agent[:min(len(e.agent), len("android-app://"))], "://") {
		s.agents++
	}
	if s.hostColumn == 0 && e.host == "" {
		s.hostColumn = site.column(e.extra)
	}
	if peer, ok := parseAddress(e.client); ok && isPrivate(peer) && strings.HasPrefix(e.agent, "Mozilla") {
		s.proxied++
		if _, ok := parseAddress(lastOf(e.forwarded)); ok {
			s.forwarded++
		}
	}
}
