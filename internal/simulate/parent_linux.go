package simulate

import "syscall"

// endWithParent keeps a killed trysquare from leaving its simulator behind.
func endWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
