// Package version names this release.
package version

// Version is shared by the binary and the extension; both hops refuse a peer with another.
var Version = "0.1.0"
