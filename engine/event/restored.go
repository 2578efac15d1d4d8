package event

// Restored is the Result of a Stored event that tells of a record which room live read back from its journal.
// Its Reason is as it was, or "spent" for a parked record that has done its work.
const Restored = "restored"
