package installer

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

const programSuffix = ".exe"

// inUse counts a denied rename too. That is how Windows refuses to move a folder with an open file
// in it, and by then staging has shown the folder to be writable.
func inUse(err error) bool {
	_, renaming := errors.AsType[*os.LinkError](err)
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) ||
		renaming && errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
