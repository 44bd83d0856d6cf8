// Command bench reproduces the figures in docs/performance.md. It builds the audit
// command, serves generated sites with known faults on loopback, and prints each
// scenario's median cost. It fails if any run's findings are not the site's.
//
//	go run ./internal/bench [-runs 3] [-scale 1] SCENARIO...
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A cost is what one command took.
type cost struct {
	wall, cpu time.Duration
	peakMB    int
}

// A bench is one run of one scenario.
type bench struct {
	bin, dir string
	seed     uint64
	scale    int
	// profileTo, unless empty, is where the CPU profile of a feature is written.
	profileTo string
	results   *results
}

type results struct {
	names []string
	costs map[string][]cost
}

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 3, "runs of each scenario, each with another seed")
	scale := flag.Int("scale", 1, "multiplies each scenario's size")
	profile := flag.String("cpuprofile", "", "write the CPU profile of a feature's run through the Go API to this absolute path")
	encodedJob := flag.String("job", "", "do this job through the Go API, as the scenarios do")
	flag.Parse()
	if *encodedJob != "" {
		if err := doJob(*encodedJob); err != nil {
			log.Fatal(err)
		}
		return
	}
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(name string) bool { return scenarios[name] == nil }) {
		log.Fatal("name some scenarios: ", strings.Join(slices.Sorted(maps.Keys(scenarios)), " "))
	}
	work, err := os.MkdirTemp("", "audit-bench-")
	if err == nil {
		err = cmp.Or(run(work, flag.Args(), *runs, *scale, *profile), os.RemoveAll(work))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(work string, names []string, runs, scale int, profile string) error {
	if err := build(work, "audit", "cmd/audit"); err != nil {
		return err
	}
	fmt.Printf("%-44s %9s %9s %8s\n", "", "wall s", "CPU s", "peak MB")
	for _, name := range names {
		r := &results{costs: map[string][]cost{}}
		for seed := range runs {
			b := &bench{bin: work, dir: filepath.Join(work, "run"), seed: uint64(seed + 1), scale: scale, profileTo: profile, results: r}
			if err := os.Mkdir(b.dir, 0o777); err != nil {
				return err
			}
			if err := cmp.Or(scenarios[name](b), os.RemoveAll(b.dir)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		for _, name := range r.names {
			costs := r.costs[name]
			wall := median(costs, func(c cost) float64 { return c.wall.Seconds() })
			cpu := median(costs, func(c cost) float64 { return c.cpu.Seconds() })
			peak := median(costs, func(c cost) float64 { return float64(c.peakMB) })
			fmt.Printf("%-44s %9.3f %9.3f %8.0f\n", name, wall, cpu, peak)
		}
	}
	return nil
}

func median(costs []cost, value func(cost) float64) float64 {
	return value(slices.SortedFunc(slices.Values(costs), func(a, b cost) int { return cmp.Compare(value(a), value(b)) })[len(costs)/2])
}

func build(bin, name, source string) error {
	cmd := exec.Command("go", "build", "-C", source, "-trimpath", "-o", filepath.Join(bin, name), ".")
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

// measure runs a built program and records its cost under a name.
func (b *bench) measure(name, program string, args ...string) error {
	return b.measureProgram(name, filepath.Join(b.bin, program), args...)
}

func (b *bench) measureProgram(name, path string, args ...string) error {
	var stderr strings.Builder
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Stderr = b.dir, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", name, err, &stderr)
	}
	if b.results.costs[name] == nil {
		b.results.names = append(b.results.names, name)
	}
	state := cmd.ProcessState
	b.results.costs[name] = append(b.results.costs[name], cost{time.Since(start), state.UserTime() + state.SystemTime(), peakMB(state)})
	return nil
}
