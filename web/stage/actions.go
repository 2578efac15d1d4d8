package stage

import (
	"encoding/json"

	"github.com/a-h/templ"
)

// Command makes a button or a form send a command. Fields are name, value pairs. A form adds its own
// fields, and the name and value of the button that sent it: dotted names nest, empty fields are left out,
// and number fields and checkboxes keep their type.
//
//	<button { Command("kill", "node", name)... }>
func Command(op string, fields ...any) templ.Attributes {
	return templ.Attributes{"data-command": object(append([]any{"op", op}, fields...))}
}

// Control makes an element send one of the controls of package web. A button or a field sends its value.
// A form sends a JSON object of the fields given here and its own, gathered as for Command.
func Control(name string, fields ...any) templ.Attributes {
	attributes := templ.Attributes{"data-control": name}
	if len(fields) > 0 {
		attributes["data-fields"] = object(fields)
	}
	return attributes
}

// Choose makes a form or a button set entries of ViewModel.Choices: the text fields given here, and a form's own.
// First it forgets every entry whose name starts with the prefix, since an empty field is not sent.
func Choose(prefix string, fields ...any) templ.Attributes {
	attributes := Control("choose", append([]any{"", prefix}, fields...)...)
	attributes["value"] = attributes["data-fields"]
	return attributes
}

func object(pairs []any) string {
	fields := map[string]any{}
	for i := 0; i+1 < len(pairs); i += 2 {
		fields[pairs[i].(string)] = pairs[i+1]
	}
	text, err := json.Marshal(fields)
	if err != nil {
		panic(err) // the values are a view's own
	}
	return string(text)
}
