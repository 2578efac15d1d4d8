package limit

// IsLegalName says whether a name has only the characters that topics and groups may have, and no more of them than longest (LIMIT-3).
func IsLegalName(name string, longest int) bool {
	for _, c := range []byte(name) {
		if legal := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == '%' || c == '|'; !legal {
			return false
		}
	}
	return name != "" && len(name) <= longest
}
