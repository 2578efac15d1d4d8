// Package web paces a world and turns it into pages and frames. It is not for outside use.
//
// All of it works on the state of one Room, so it is one package. A file's name begins with its subject:
//
//	room      a world and its pace: seeks, Undo, what is narrated, the work that a browser saves, a list of scenes, its memory
//	viewer    one page's link to a room, and its frames; protocol has their format
//	control   what a page can ask for besides a command
//	hall      a room with many pages: seats, an audience's rights, the HTTP API, the records to store
//	lesson    a room that follows a lesson
//	figure    a room that stops at each caption
//	live      a room that only looks at the world of real clients
//	workshop  the Scenario tab and what-if runs
//	host      the page around a room, and where that page finds it
package web
