package server

import (
	"bytes"
	"context"

	"github.com/mqlab/mqlab/web"
)

const defaultLang = "en"

// sandboxPage is /sandbox/ in either host.
func sandboxPage(ctx context.Context, room *web.Room, host web.Host) ([]byte, error) {
	var page bytes.Buffer
	err := web.Page(web.PageOptions{Room: room, Lang: defaultLang, Root: "../", Host: host}).Render(ctx, &page)
	return page.Bytes(), err
}
