//go:build !windows

package discovery

import (
	"os"
	"path/filepath"
	"runtime"
)

// ThisMachine knows the two Applications folders of macOS. No other Unix has a SketchUp.
func ThisMachine() Machine {
	machine := Machine{OS: runtime.GOOS}
	if user, err := os.UserHomeDir(); err == nil && runtime.GOOS == "darwin" {
		machine.UserConfig, _ = os.UserConfigDir() // It fails only where the home is unknown.
		machine.Roots = []string{"/Applications", filepath.Join(user, "Applications")}
	}
	return machine
}
