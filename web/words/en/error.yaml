# An error carries its own English, so only zh/error.yaml has a text for each code.
error.line: 'line {line}: {text}'
