// Dist builds what a release publishes: an archive for each system, an .rbz for Extension Manager,
// and their checksums. The same source gives the same bytes. Run it from the repository's root.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/trysquare/trysquare/installer/pe"
	"github.com/trysquare/trysquare/internal/version"
	"github.com/trysquare/trysquare/ruby"
)

// sketchUpTargets are the systems that SketchUp runs on. Linux gets an archive for the simulator.
const sketchUpTargets = "windows-amd64,darwin-amd64,darwin-arm64"

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	archives := flag.String("archives", sketchUpTargets+",linux-amd64", "the OS-ARCH pairs that get an archive")
	bundled := flag.String("rbz", sketchUpTargets, "the OS-ARCH pairs that go into the .rbz")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*out, strings.Split(*archives, ","), strings.Split(*bundled, ",")); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(out string, archives, bundled []string) (err error) {
	programs := map[string][]byte{}
	for _, target := range slices.Concat(archives, bundled) {
		if programs[target] == nil {
			if programs[target], err = compile(target); err != nil {
				return err
			}
		}
	}
	artifacts := map[string][]byte{}
	for _, target := range archives {
		members, err := archiveMembers(target, programs[target])
		if err != nil {
			return err
		}
		name, pack := fmt.Sprintf("trysquare-%s-%s.tar.gz", version.Version, target), packTar
		if isWindows(target) {
			name, pack = strings.TrimSuffix(name, "tar.gz")+"zip", packZip
		}
		if artifacts[name], err = pack(members); err != nil {
			return err
		}
	}
	maps.DeleteFunc(programs, func(target string, _ []byte) bool { return !slices.Contains(bundled, target) })
	if artifacts["trysquare-"+version.Version+".rbz"], err = packExtension(programs); err != nil {
		return err
	}
	return publish(out, artifacts)
}

func isWindows(target string) bool { return strings.HasPrefix(target, "windows-") }

func programName(target string) string {
	if isWindows(target) {
		return "trysquare.exe"
	}
	return "trysquare"
}

func compile(target string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "trysquare-dist-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	system, processor, _ := strings.Cut(target, "-")
	path := filepath.Join(scratch, programName(target))
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/trysquare")
	build.Env, build.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("building %s: %w", target, err)
	}
	return os.ReadFile(path)
}

// localLink captures the file of a Markdown link that is no URL.
var localLink = regexp.MustCompile(`\]\(([^):#]+)[)#]`)

// archiveMembers has the install page and all that its links lead to, each at its path in the repository.
func archiveMembers(target string, program []byte) ([]member, error) {
	members := []member{{programName(target), program, 0o755}}
	names := []string{"LICENSE", "docs/install.md"}
	for i := 0; i < len(names); i++ {
		text, err := os.ReadFile(names[i])
		if err != nil {
			return nil, err
		}
		members = append(members, member{names[i], text, 0o644})
		for _, link := range localLink.FindAllSubmatch(text, -1) {
			if linked := path.Join(path.Dir(names[i]), string(link[1])); !slices.Contains(names, linked) {
				names = append(names, linked)
			}
		}
	}
	return members, nil
}

// packExtension makes the .rbz: one root file and one folder, with the programs by target inside that.
func packExtension(programs map[string][]byte) ([]byte, error) {
	var members []member
	err := fs.WalkDir(ruby.Extension, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(ruby.Extension, path)
		members = append(members, member{path, content, 0o644})
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, target := range slices.Sorted(maps.Keys(programs)) {
		folder := "trysquare/bin/" + target + "/"
		members = append(members, member{folder + programName(target), programs[target], 0o755})
		if isWindows(target) {
			members = append(members, member{folder + "trysquare-sidecar.exe", pe.With(programs[target], pe.Windowed), 0o755})
		}
	}
	return packZip(members)
}

func publish(out string, artifacts map[string][]byte) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(artifacts)) {
		if err := os.WriteFile(filepath.Join(out, name), artifacts[name], 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(artifacts[name]), name)
		log.Printf("%5.1f MB  %s", float64(len(artifacts[name]))/1e6, filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}
