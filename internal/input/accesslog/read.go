// Package accesslog reads servers' access logs, in whatever format they come, into crawlers' totals.
// Nothing that it returns, errors included, holds a visitor's address or request.
package accesslog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"seoaudit/record"
)

// The limits on what is read and kept.
const (
	MaxLineLength = 64 << 10 // bytes; a longer line is unreadable
	MaxUnpacked   = 64 << 30 // bytes of one file; the rest is left unread
	MaxURLs       = 200_000  // distinct pairs of crawler and URL; further hits are counted without their URL
)

// Options say whose lines count, and how crawlers are verified.
type Options struct {
	// Sites are URLs on the hosts whose lines count, as do those of their www twins. With none, every line counts.
	Sites []string
	// Crawler is the token of the audit's crawler, by default Googlebot's. Others may fill only half the room for URLs.
	Crawler string
	// Ranges verifies crawlers. Without it, all hits are claimed.
	Ranges *Ranges
	// Progress, if set, is told how many of the files' bytes have been read.
	Progress func(done, total int64)
}

const askForCombined = `ask the client for the access log in "combined" format, or for the CDN's log with ` +
	"the time, client address, host, method, path with query, status and user agent of each request"

var (
	errEmpty    = errors.New("it holds no requests; " + askForCombined)
	errFormat   = errors.New("it is not an access log in a known format; " + askForCombined)
	errNoAgents = errors.New("it has no user agents, so crawlers cannot be told from visitors; " + askForCombined)
)

type limits struct {
	unpacked     int64
	urls, counts int
}

// A reader is one call of Read.
type reader struct {
	logs     record.Logs
	site     site
	tally    *tally
	limits   limits
	progress progress
	unread   unreadFiles
	// refusal says why a skipped file was of no use, in case no other is of any.
	refusal error
	buffer  []byte
}

// Read reads files, archives and folders of access logs.
func Read(ctx context.Context, paths []string, options Options) (*record.Logs, error) {
	return readWithin(ctx, paths, options, limits{unpacked: MaxUnpacked, urls: MaxURLs, counts: 1_200_000})
}

func readWithin(ctx context.Context, paths []string, options Options, limits limits) (*record.Logs, error) {
	sources, err := findSources(ctx, paths)
	defer sources.close()
	if err != nil {
		return nil, err
	}
	r := &reader{
		site:     newSite(options.Sites),
		tally:    newTally(cmp.Or(options.Ranges, &Ranges{}), cmp.Or(options.Crawler, "googlebot"), limits),
		limits:   limits,
		progress: progress{report: options.Progress},
		buffer:   make([]byte, bufferSize),
	}
	files, err := r.findLogs(ctx, sources.list)
	if err != nil {
		return nil, err
	}
	r.unread = newUnreadFiles(files)
	r.tally.tiers = newTiers(files)
	for i, file := range files {
		r.tally.tiers.begin(file, files[i+1:])
		end := r.progress.done + file.size
		if err := r.readFile(ctx, file); err != nil {
			return nil, fmt.Errorf("%s: %w", file.path, err)
		}
		r.progress.advance(end - r.progress.done)
	}
	switch {
	case r.logs.Files == 0 && r.refusal != nil:
		return nil, r.refusal
	case r.logs.Files == 0:
		return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), errEmpty)
	case r.tally.lines == 0:
		return nil, fmt.Errorf("%s: every line is for another host than %s; ask the client for this site's own log",
			strings.Join(paths, ", "), r.site)
	}
	logs := r.logs
	r.tally.finish(&logs)
	return &logs, nil
}

// findLogs returns the sources that are usable logs, in the order of reading.
func (r *reader) findLogs(ctx context.Context, sources []*source) (files []*logFile, err error) {
	for _, source := range sources {
		layout, err := r.survey(ctx, source)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err == nil {
			files = append(files, &logFile{source: source, layout: layout})
			r.progress.total += source.size
		} else if err := r.skip(source, err); err != nil {
			return nil, fmt.Errorf("%s: %w", source.path, err)
		}
	}
	sortFiles(files)
	return files, nil
}

func (r *reader) readFile(ctx context.Context, file *logFile) error {
	r.unread.remove(file)
	repeated, isCopy := r.repeatedLines(ctx, file)
	if isCopy {
		r.logs.Copies++
		return ctx.Err()
	}
	if repeated == 0 {
		r.logs.Files++
	} else {
		r.logs.Copies++
	}
	return r.count(ctx, file.source, file.layout, repeated)
}

// skip passes over a stray file in a folder or an archive, and refuses one that the user named.
func (r *reader) skip(source *source, reason error) error {
	isStray := errors.Is(reason, errFormat) || errors.Is(reason, errNoAgents)
	switch {
	case errors.Is(reason, errEmpty):
		return nil
	case source.named:
		return reason
	case isStray:
		r.logs.Skipped = append(r.logs.Skipped, source.name)
	case errors.Is(reason, errDamaged):
		r.logs.Cut = append(r.logs.Cut, source.name)
	default:
		return reason
	}
	if r.refusal == nil || errors.Is(reason, errNoAgents) {
		r.refusal = fmt.Errorf("%s: %w", source.path, reason)
	}
	return nil
}

// count adds a file's lines to the totals, but for those at its start that another file had.
func (r *reader) count(ctx context.Context, source *source, layout layout, repeated int) error {
	lines, err := source.lines(ctx, r.buffer, r.limits.unpacked, &r.progress)
	if err != nil {
		return err
	}
	defer lines.close()
	r.tally.stretches = stretches{backwards: layout.backwards}
	var p parser
	var e entry
	for number := 1; ; number++ {
		line, err := lines.next()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.logs.Cut = append(r.logs.Cut, source.name)
			}
			return ctx.Err()
		}
		// A repeated line is parsed too, as it may name the fields.
		kind := p.parse(line, &e)
		if kind == request {
			r.unread.notice(line, e.time, place{source, number})
		}
		if number <= repeated || kind == ignored {
			continue
		}
		if kind != request {
			r.noteUnreadable(source, number)
			continue
		}
		e.line = line
		layout.apply(&e)
		if r.site.has(&e) {
			r.tally.add(&e)
		} else {
			r.logs.OtherHosts++
		}
	}
}

func (r *reader) noteUnreadable(source *source, number int) {
	if r.logs.Unreadable == 0 {
		r.logs.FirstUnreadableFile = source.name
		r.logs.FirstUnreadableLine = number
	}
	r.logs.Unreadable++
}

type progress struct {
	report      func(done, total int64)
	done, total int64
}

func (p *progress) advance(bytes int64) {
	if p.report != nil && bytes > 0 {
		p.done = min(p.done+bytes, p.total)
		p.report(p.done, p.total)
	}
}
