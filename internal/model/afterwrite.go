package model

import "strings"

// Function is an SQL function of the user's. Without a Schema it is in the schema of hotelsync's own tables.
type Function struct{ Schema, Name string }

func (c *compiler) nameAfterWrite() {
	given := c.model.Spec.AfterWrite
	if given == "" {
		return
	}
	parts := strings.Split(given, ".")
	valid := len(parts) <= 2 && !strings.HasSuffix(given, ")")
	for _, part := range parts {
		valid = valid && isName(part)
	}
	if !valid {
		c.fail("", "", "has the after_write %q, which is no function's name; write it as shop.refresh, without arguments", given)
		return
	}
	c.model.AfterWrite = &Function{Name: parts[len(parts)-1]}
	if len(parts) == 2 {
		c.model.AfterWrite.Schema = parts[0]
	}
}
