package pages

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/mqlab/mqlab/web/stage"
)

// Invite returns all but the Room of a shared room's page. Site is the URL of the site's root as the audience
// reaches it, and alone is the path of the page that runs a fork.
func Invite(site *url.URL, id, lang, alone string) (Options, error) {
	address := Address{Lang: lang, Path: "rooms/" + id + "/"}
	sharing := stage.Sharing{
		RoomID: id, Alone: address.Links().Home + alone,
		Link: site.JoinPath(address.URL()).String(), OnlyHere: IsLoopback(site.Hostname()),
	}
	code, err := qrcode.New(sharing.Link, qrcode.Medium)
	if err != nil {
		return Options{}, err
	}
	modules := code.Bitmap()
	sharing.QRPath, sharing.QRSize = qrPath(modules), len(modules)
	return Options{Address: address, Host: Host{Socket: address.Socket(id), Sharing: sharing}}, nil
}

// IsLoopback asks no DNS, so any name but localhost counts as reaching further.
func IsLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

func qrPath(modules [][]bool) string {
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
