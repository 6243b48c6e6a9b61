package lifecycle

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/trysquare/trysquare/tests/rig"
)

// Faults are injected from outside, with ptrace, into the program as it ships. A step is a system call
// that changes the disk. TRYSQUARE_EVERY_STEP=1 tries both faults at each. By default every rename
// gets one of the two, and the other steps are sampled.
func faultsAt(at int, step string) []unix.Errno {
	both := []unix.Errno{kill, unix.ENOSPC}
	switch {
	case os.Getenv("TRYSQUARE_EVERY_STEP") != "":
		return both
	case step == "rename" || at%41 == 5:
		return both[at%2:][:1]
	}
	return nil
}

// kill is the fault that ends the program just before a step.
const kill = unix.Errno(0)

func stepOf(r *unix.PtraceRegs) string {
	switch r.Orig_rax {
	case unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2:
		return "rename"
	case unix.SYS_MKDIRAT, unix.SYS_UNLINKAT, unix.SYS_FSYNC, unix.SYS_FCHMODAT:
		return "other"
	case unix.SYS_OPENAT:
		if r.Rdx&unix.O_CREAT != 0 {
			return "create"
		}
	case unix.SYS_WRITE:
		// Go wakes its own threads with writes of 8 bytes.
		if r.Rdi > 2 && r.Rdx > 8 {
			return "write"
		}
	}
	return ""
}

// trace runs a verb with a fault at one step, counted from 0, and gives the steps seen and the report.
func (m machine) trace(verb string, at int, fault unix.Errno) (steps []string, output string) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	stdout, err := os.Create(filepath.Join(m.TempDir(), "stdout"))
	rig.Must(m, err)
	defer func() { _ = stdout.Close() }()
	command := m.command(verb, "--yes", "--json", "--plugins-dir", m.plugins)
	command.Stdout, command.SysProcAttr = stdout, &syscall.SysProcAttr{Ptrace: true, Setpgid: true}
	rig.Must(m, command.Start())
	defer func() { _ = command.Process.Release() }()
	pid, failing := command.Process.Pid, 0
	for first := true; ; first = false {
		var status unix.WaitStatus
		thread, err := unix.Wait4(-pid, &status, unix.WALL, nil)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		rig.Must(m, err)
		if thread == pid && !status.Stopped() {
			return steps, m.read(stdout.Name())
		}
		if first {
			rig.Must(m, unix.PtraceSetOptions(pid, unix.PTRACE_O_TRACECLONE|unix.PTRACE_O_TRACESYSGOOD|unix.PTRACE_O_EXITKILL))
		}
		signal := status.StopSignal()
		var r unix.PtraceRegs
		if signal == unix.SIGTRAP|0x80 && unix.PtraceGetRegs(thread, &r) == nil {
			if thread == failing {
				r.Rax, failing = -uint64(fault), 0
				rig.Must(m, unix.PtraceSetRegs(thread, &r))
			} else if step := stepOf(&r); step != "" && -r.Rax == uint64(unix.ENOSYS) { // On entry, that is.
				if len(steps) == at && fault == kill {
					rig.Must(m, unix.Kill(pid, unix.SIGKILL))
				} else if len(steps) == at {
					r.Orig_rax, failing = ^uint64(0), thread
					rig.Must(m, unix.PtraceSetRegs(thread, &r))
				}
				steps = append(steps, step)
			}
		}
		if signal&0x7f == unix.SIGTRAP || signal == unix.SIGSTOP {
			signal = 0
		}
		_ = unix.PtraceSyscall(thread, int(signal)) // The thread may have ended.
	}
}

// release is what SketchUp would load.
func (m machine) release() snapshot {
	files := m.snapshot(m.plugins)
	maps.DeleteFunc(files, func(name, _ string) bool { return !strings.HasPrefix(name, "/trysquare") })
	return files
}

func TestAFaultAtAnyStep(t *testing.T) {
	for _, verb := range []string{"install", "upgrade", "uninstall"} {
		t.Run(verb, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			pristine := m.snapshot(m.plugins)
			reset := func() {
				rig.Must(t, os.RemoveAll(string(m.home.Dir)))
				m.unchanged(m.plugins, pristine)
				m.write(m.config("cursor"), `{"mcpServers": {"other": {}}}`)
				if verb != "install" {
					m.old().run(0, "install", "--yes")
				}
			}
			reset()
			before := m.release()
			steps, _ := m.trace(verb, -1, kill)
			after := m.release()
			m.run(0, "uninstall", "--yes")
			if len(steps) < 20 || maps.Equal(before, after) {
				t.Fatalf("the trace saw only %v", steps)
			}
			tried := 0
			for at, step := range steps {
				for _, fault := range faultsAt(at, step) {
					reset()
					tried++
					m.checkFault(fmt.Sprintf("fault %d at step %d (%s)", fault, at, step), verb, at, fault, before, after)
				}
			}
			m.unchanged(m.plugins, pristine)
			t.Logf("%d faults in %d steps", tried, len(steps))
		})
	}
}

func (m machine) checkFault(name, verb string, at int, fault unix.Errno, before, after snapshot) {
	defer func() {
		if m.Failed() {
			m.Log(name)
		}
	}()
	seen, output := m.trace(verb, at, fault)
	if len(seen) <= at {
		m.Fatal("the step never came")
	}
	now := m.release()
	if loads := exists(m.plugin("trysquare.rb")); (loads || fault != kill) && !maps.Equal(now, before) && !maps.Equal(now, after) {
		m.Fatal("neither release is whole")
	} else if loads && !exists(rig.Parse(m, m.read(m.plugin("trysquare.json"))).Str("sidecar")) {
		m.Fatal("the extension has no sidecar")
	}
	if fault != kill && rig.Parse(m, output).Int("exit_code") == 0 && !maps.Equal(now, after) {
		m.Fatalf("success was reported for work not done: %s", output)
	}
	if !rig.Parse(m, m.read(m.config("cursor"))).Has("mcpServers.other") {
		m.Fatal("the client's config is damaged")
	}
	if verb != "uninstall" {
		m.run(0, verb, "--yes").has("verify.artifact.success", "true", "verify.server_path.success", "true", "clients.#", "1")
		if !maps.Equal(m.release(), after) {
			m.Fatal("the next run did not make the new release whole")
		}
	}
	m.run(0, "uninstall", "--yes")
	if exists(m.home.Path("bin")) || strings.Contains(m.read(m.config("cursor")), "trysquare") {
		m.Fatal("uninstall left the program or its entry")
	}
}

func TestABusyFileIsCalledLocked(t *testing.T) {
	m := newMachine(t)
	steps, _ := m.trace("install", -1, kill)
	m.run(0, "uninstall", "--yes")
	rig.Must(t, os.RemoveAll(string(m.home.Dir)))
	last := len(steps) - 1
	for steps[last] != "rename" {
		last--
	}
	_, output := m.trace("install", last, unix.EBUSY)
	report{rig.Parse(t, output), t}.has("exit_code", "50", "status", "requires_restart",
		"steps.2.status", "rolled-back", "steps.2.previous_state_restored", "true")
}
