// Package record writes stored records as clients read them, and reads the messages that producers send.
package record

import (
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"math"
	"net/netip"
	"strings"

	"github.com/mqlab/mqlab/engine/live"
)

// The bits of a record's sysFlag, beside those for compression.
const (
	multiTag    = 0x2
	transaction = 0xC
	committed   = 0x8
	bornHostV6  = 0x10
	storeHostV6 = 0x20
)

const (
	magic = 0xDAA320A7
	// fixedSize is a record with no body, topic or properties, between two IPv4 hosts.
	fixedSize = 91
)

// Size is how many bytes Append adds.
func Size(r *live.Record, store netip.AddrPort) int {
	return fixedSize + len(originOf(r, store).BornIP) + store.Addr().BitLen()/8 - 8 + len(r.Body) + len(r.Topic) + fitting(r.Properties).Size()
}

// Append adds a record as a broker at that address holds it.
func Append(b []byte, r *live.Record, store netip.AddrPort) []byte {
	origin, properties, be := originOf(r, store), fitting(r.Properties), binary.BigEndian
	b = be.AppendUint32(b, uint32(Size(r, store)))
	b = be.AppendUint32(b, magic)
	b = be.AppendUint32(b, crc32.ChecksumIEEE(r.Body)&math.MaxInt32)
	b = be.AppendUint32(b, uint32(r.Queue))
	b = be.AppendUint32(b, uint32(origin.Flag))
	b = be.AppendUint64(b, uint64(r.Offset))
	b = be.AppendUint64(b, uint64(r.Position))
	b = be.AppendUint32(b, sysFlag(r, origin, store))
	b = be.AppendUint32(append(be.AppendUint64(b, uint64(origin.BornTimestamp)), origin.BornIP...), uint32(origin.BornPort))
	b = appendHost(be.AppendUint64(b, uint64(r.WallTime)), store)
	b = be.AppendUint32(b, uint32(r.ReconsumeTimes))
	b = be.AppendUint64(b, 0) // preparedTransactionOffset, which no client acts on
	b = append(be.AppendUint32(b, uint32(len(r.Body))), r.Body...)
	b = append(append(b, byte(len(r.Topic))), r.Topic...)
	b = be.AppendUint16(b, uint16(properties.Size()))
	for _, p := range properties {
		b = append(append(append(append(b, p.Name...), endOfName...), p.Value...), endOfValue...)
	}
	return b
}

// originOf makes one up for a simulated producer's message.
func originOf(r *live.Record, store netip.AddrPort) live.Origin {
	if r.Origin != nil {
		return *r.Origin
	}
	return live.Origin{BornTimestamp: r.WallTime, BornIP: store.Addr().AsSlice(), BornPort: store.Port()}
}

// fitting leaves out what a record's 16-bit length cannot hold. Only a simulated producer can send that much.
func fitting(properties live.Properties) live.Properties {
	for size := properties.Size(); size > math.MaxInt16; properties = properties[:len(properties)-1] {
		size -= properties[len(properties)-1:].Size()
	}
	return properties
}

func sysFlag(r *live.Record, origin live.Origin, store netip.AddrPort) uint32 {
	flag := uint32(origin.SysFlag) & (live.Compressed | live.CompressionType | multiTag)
	if origin.SysFlag&transaction != 0 && r.Properties.Value(live.Transactional) == "" {
		flag |= committed
	}
	if len(origin.BornIP) == 16 {
		flag |= bornHostV6
	}
	if store.Addr().Is6() {
		flag |= storeHostV6
	}
	return flag
}

func appendHost(b []byte, host netip.AddrPort) []byte {
	ip := host.Addr().As16()
	return binary.BigEndian.AppendUint32(append(b, ip[16-host.Addr().BitLen()/8:]...), uint32(host.Port()))
}

// OffsetID is the offsetMsgId of the record at a position. Tools dial the address in it.
func OffsetID(store netip.AddrPort, position int64) string {
	id := binary.BigEndian.AppendUint64(appendHost(make([]byte, 0, 28), store), uint64(position))
	return strings.ToUpper(hex.EncodeToString(id))
}
