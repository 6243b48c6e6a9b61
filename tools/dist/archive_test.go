package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/trysquare/trysquare/tests/rig"
)

func TestNoLinkInAnArchiveIsDead(t *testing.T) {
	t.Chdir("../..")
	members, err := archiveMembers("windows-amd64", nil)
	rig.Must(t, err)
	packed, err := packZip(members)
	rig.Must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	rig.Must(t, err)
	wanted := []string{"trysquare.exe", "LICENSE", "docs/install.md", "docs/troubleshooting.md"}
	for _, m := range members {
		for _, rest := range strings.Split(string(m.content), "](")[1:] {
			if file := rest[:strings.IndexAny(rest, "#)")]; file != "" && !strings.Contains(file, "://") {
				wanted = append(wanted, path.Join(path.Dir(m.name), file))
			}
		}
	}
	for _, name := range wanted {
		if _, err := fs.Stat(archive, name); err != nil {
			t.Error(err)
		}
	}
}
