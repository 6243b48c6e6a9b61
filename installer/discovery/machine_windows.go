package discovery

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows/registry"
)

const vendorKey = `SOFTWARE\SketchUp`

// ThisMachine reads the registry and the environment.
func ThisMachine() Machine {
	machine := Machine{OS: "windows", UserConfig: os.Getenv("APPDATA"), Registered: map[int]string{}}
	if programs := os.Getenv("ProgramFiles"); programs != "" {
		machine.Roots = []string{filepath.Join(programs, "SketchUp")}
	}
	vendor, err := registry.OpenKey(registry.LOCAL_MACHINE, vendorKey, registry.READ)
	if err != nil {
		return machine
	}
	defer func() { _ = vendor.Close() }()
	names, _ := vendor.ReadSubKeyNames(0) // Those read before an error still count.
	for _, name := range names {
		// Reports spell InstallLocation both as a value and as a key with a default value.
		for _, place := range [][2]string{{name, "InstallLocation"}, {name + `\InstallLocation`, ""}} {
			if folder := text(vendor, place[0], place[1]); folder != "" {
				machine.Registered[YearIn(name)] = folder
			}
		}
	}
	return machine
}

func text(parent registry.Key, path, name string) string {
	key, err := registry.OpenKey(parent, path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer func() { _ = key.Close() }()
	value, _, _ := key.GetStringValue(name) // A missing value reads as empty.
	expanded, _ := registry.ExpandString(value)
	return expanded
}
