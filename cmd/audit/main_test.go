package main

import (
	"bytes"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"

	"seoaudit/internal/sitetest"
)

func TestMain(m *testing.M) {
	// Many audits share this heap, so it needs more room than tuneCollector gives one.
	debug.SetGCPercent(400)
	sitetest.Overlap(6)
	m.Run()
}

// ownProcess is set in a process that runs one test for another.
const ownProcess = "SEOAUDIT_TEST_OWN_PROCESS"

// ranInOwnProcess lets a test that changes the working folder or the environment run beside the others.
// It runs the test in a new process and reports true, but in that process it reports false.
func ranInOwnProcess(t *testing.T) bool {
	t.Helper()
	if os.Getenv(ownProcess) != "" {
		return false
	}
	var output bytes.Buffer
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), ownProcess+"=1")
	child.Stdout, child.Stderr = &output, &output
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	t.Parallel()
	if err := child.Wait(); err != nil || !strings.Contains(output.String(), "--- PASS: "+t.Name()+" ") {
		t.Errorf("the test did not pass (%v):\n%s", err, &output)
	}
	return true
}
