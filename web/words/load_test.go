package words

import (
	"maps"
	"testing"
)

func TestEachLanguageLoadsWholeFromItsJSON(t *testing.T) {
	for _, c := range catalogs {
		want := c.texts()
		c.texts = func() map[string]string { return nil }
		if err := Load(JSON(c.lang)); err != nil || len(want) == 0 || !maps.Equal(c.texts(), want) {
			t.Errorf("%s loads %d texts of %d: %v", c.lang, len(c.texts()), len(want), err)
		}
	}
}

func TestAWrongFileIsRefusedAndChangesNothing(t *testing.T) {
	want := english.texts()
	for _, data := range []string{"", "<!DOCTYPE html>", "{}", `{"lang":"en"}`, `{"lang":"fr","texts":{"a":"b"}}`, string(JSON("en")[:1000])} {
		if err := Load([]byte(data)); err == nil || !maps.Equal(english.texts(), want) {
			t.Errorf("%.40q gives %v, and leaves %d texts of %d", data, err, len(english.texts()), len(want))
		}
	}
}
