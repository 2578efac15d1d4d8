package live

// The bits of Origin.SysFlag that say how a producer compressed the body.
const (
	Compressed      = 0x1
	CompressionType = 0x700
	// Zlib is a value of CompressionType. Clients that know no other compression leave it 0.
	Zlib = 0x300
)
