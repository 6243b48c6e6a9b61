package call

// The two calls that `trysquare selftest` makes besides the tools. No MCP client is offered them, or can make them.
const (
	// Probe runs the set of probes that its arguments, a JSON string, name.
	Probe = "selftest/probe"
	// Fingerprint gives a digest of each part of the model's state.
	Fingerprint = "selftest/fingerprint"
)
