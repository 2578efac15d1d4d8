package words

import "github.com/mqlab/mqlab/engine/event"

// Error words an error.
func (c *Catalog) Error(err error) string { return err.Error() }

func (c *Catalog) refusal(e event.Event) string { return clip(e.Detail, maxDetail) }
