package pg

import "strings"

// Both functions escape a brace, so that Conn.SQL finds no {live} or {sync} in a user's text.

// Ident quotes a name for SQL.
func Ident(name string) string {
	if !strings.Contains(name, "{") {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return `U&"` + strings.NewReplacer(`"`, `""`, `\`, `\\`, `{`, `\007B`).Replace(name) + `"`
}

// Literal quotes a constant for SQL. It takes the type of whatever it meets.
func Literal(text string) string {
	return `E'` + strings.NewReplacer(`'`, `''`, `\`, `\\`, `{`, `\x7B`).Replace(text) + `'`
}
