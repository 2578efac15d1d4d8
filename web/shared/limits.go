package shared

import "time"

// The limits of a Hub, in whichever host. docs/hosting.md lists them.
const (
	// MaxOwnerPages and MaxAudiencePages bound the loaded pages that a room remembers.
	// At the limit, a new one replaces the longest gone, if any is gone.
	MaxOwnerPages    = 16
	MaxAudiencePages = 1000

	// MaxAudienceMessageBytes takes the place of room.MaxMessageBytes for an audience.
	MaxAudienceMessageBytes = 16 << 10
	maxAudienceSendBytes    = 512

	// Rates are per second. Each allows a burst of burstSeconds' worth.
	ownerActionRate    = 200 // of a room's owners together, by page or by HTTP
	audienceActionRate = 10  // of one page
	pageSendRate       = 1   // of one page of an audience; all its HTTP requests count as one page
	audienceSendRate   = 10  // of a whole audience
	burstSeconds       = 5

	// unseenTime is how long a room plays on while no page paints its frames. worker.js has the same.
	unseenTime = 2 * time.Second
	// requestTime is how long a command of the HTTP API waits for the clock to arrive.
	requestTime = 20 * time.Second
	// clockSaveInterval is how often a room is stored when only its clock has moved.
	clockSaveInterval = 5 * time.Second
)
