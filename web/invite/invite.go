// Package invite makes the page of a shared room, with its link and QR code. It is apart from package web
// so that the QR library stays out of the page's WASM. It is not for outside use.
package invite

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/mqlab/mqlab/web"
	"github.com/mqlab/mqlab/web/stage"
)

// Page returns all but the Room of a shared room's page. Site is the URL of the site's root as the audience
// reaches it, and alone is the path of the page that runs a fork.
func Page(site *url.URL, room, lang, alone string) (web.PageOptions, error) {
	address := web.Address{Lang: lang, Path: "rooms/" + room + "/"}
	venue := stage.Sharing{
		RoomID: room, Alone: address.Links().Home + alone,
		Link: site.JoinPath(address.URL()).String(), OnlyHere: IsLoopback(site.Hostname()),
	}
	code, err := qrcode.New(venue.Link, qrcode.Medium)
	if err != nil {
		return web.PageOptions{}, err
	}
	modules := code.Bitmap()
	venue.QRPath, venue.QRSize = path(modules), len(modules)
	return web.PageOptions{Address: address, Host: web.Host{Socket: address.Socket(room), Sharing: venue}}, nil
}

// IsLoopback asks no DNS, so any name but localhost counts as reaching further.
func IsLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

func path(modules [][]bool) string {
	var d strings.Builder
	for y, row := range modules {
		for x, dark := range row {
			if dark {
				_, _ = fmt.Fprintf(&d, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return d.String()
}
