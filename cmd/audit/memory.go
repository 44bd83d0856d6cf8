package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A crawl makes garbage far faster than it keeps data, so a small heap needs more room than the
// default doubling gives it. A million URLs need less, to fit a laptop.
const (
	leastRoom = 48 << 20
	mostRoom  = 128 << 20
	// The room shrinks as the heap nears this size.
	largeHeap = 600 << 20
	// leastPercent keeps the collector's share of the time from growing with the heap.
	leastPercent = 10
)

// tuneCollector sets how far the heap may grow, again after each collection.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// The runtime scales its least heap, 4 MiB, by the same percentage.
	size := max(readBytes("/gc/heap/live:bytes"), 4<<20)
	room := min(max(size/2, leastRoom), mostRoom, largeHeap-size)
	room = max(room, size*leastPercent/100)
	debug.SetGCPercent(int(100 * room / size))
	// Without a limit, the runtime holds on to a tenth more than the heap may take.
	debug.SetMemoryLimit(max(size+room+runtimeOverhead(), largeHeap))
	runtime.AddCleanup(new(*int), func(struct{}) { tuneCollector() }, struct{}{})
}

// runtimeOverhead returns the memory that counts towards the limit, and that objects neither take nor can take.
func runtimeOverhead() int64 {
	overhead := readBytes("/memory/classes/total:bytes")
	for _, class := range []string{"objects", "free", "released"} {
		overhead -= readBytes("/memory/classes/heap/" + class + ":bytes")
	}
	return overhead
}

func readBytes(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
