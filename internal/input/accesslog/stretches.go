package accesslog

import (
	"hash/maphash"
	"math/bits"
)

const (
	// fewestInOrder is how many hits in order show that a file is sorted by time. Where it is not, a step back means nothing.
	fewestInOrder = 16
	// mostRemembered bounds the memory of stretches. Hits beyond it may count twice.
	mostRemembered = 250_000
)

// stretches finds the hits that one file holds twice, as it does if logs that overlap were joined.
// A stretch ends where the file's time steps back. Like lines within one are true repeats, and two servers may each have had one,
// so only two hits in a row that an earlier stretch had in a row are taken for a copy.
type stretches struct {
	backwards bool
	// lastTime and lastLine, a hash, are those of the previous hit.
	lastTime int64
	lastLine uint64
	inOrder  int
	// current holds a hash of each pair of hits in this stretch, and earlier those in the others.
	// A file that never steps back is thus spared the cost of a map.
	current []uint64
	earlier map[uint64]bool
}

// repeatsPair reports whether an earlier stretch had this hit and the one before it.
func (s *stretches) repeatsPair(e *entry) bool {
	s.noteTime(e.time)
	line := maphash.String(hitSeed, e.line)
	pair := bits.RotateLeft64(s.lastLine, 1) ^ line
	s.lastLine = line
	if s.earlier[pair] {
		return true
	}
	if len(s.current) == mostRemembered {
		s.current = append(s.current[:0], s.current[mostRemembered/2:]...)
	}
	s.current = append(s.current, pair)
	return false
}

func (s *stretches) noteTime(time int64) {
	stepBack := s.lastTime - time
	if s.backwards {
		stepBack = -stepBack
	}
	s.lastTime = time
	if stepBack <= jitter {
		s.inOrder++
		return
	}
	if s.inOrder >= fewestInOrder {
		s.endStretch()
	}
	s.inOrder = 1
}

func (s *stretches) endStretch() {
	if s.earlier == nil || len(s.earlier)+len(s.current) > mostRemembered {
		s.earlier = make(map[uint64]bool, len(s.current))
	}
	for _, pair := range s.current {
		s.earlier[pair] = true
	}
	s.current = s.current[:0]
}
