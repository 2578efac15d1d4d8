package frame

import "encoding/binary"

// Cursor reads big-endian fields from bytes that nobody vouches for. Past their end it reads zeros, and says so in Short.
type Cursor struct {
	Rest  []byte
	Short bool
}

// Take reads so many bytes, without copying them.
func (c *Cursor) Take(n int) []byte {
	if n < 0 || n > len(c.Rest) {
		c.Rest, c.Short = nil, true
		return nil
	}
	taken := c.Rest[:n:n]
	c.Rest = c.Rest[n:]
	return taken
}

// Int16 reads a Java short.
func (c *Cursor) Int16() int {
	if b := c.Take(2); b != nil {
		return int(int16(binary.BigEndian.Uint16(b)))
	}
	return 0
}

// Int32 reads a Java int.
func (c *Cursor) Int32() int {
	if b := c.Take(4); b != nil {
		return int(int32(binary.BigEndian.Uint32(b)))
	}
	return 0
}
