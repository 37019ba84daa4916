package model

import "slices"

func (c *compiler) setIdentity(t *Table, spec TableSpec) {
	if !t.Positioned {
		if spec.Identity != nil {
			c.fail(t.Name, "identity", "goes only with position; other rows are known by their key")
		}
		return
	}
	for _, name := range spec.Identity {
		if t.ColumnIndex(name) < t.KeyColumns {
			c.fail(t.Name, "identity", "%s must be among its columns, and not its position", name)
		}
	}
	for i := t.KeyColumns; i < len(t.Columns); i++ {
		name := t.Columns[i].Name
		translated := slices.Contains(spec.Translate, name)
		retires := slices.ContainsFunc(spec.OnDrop, func(c Constant) bool { return c.Column == name })
		if !slices.Contains(spec.Identity, name) && (spec.Identity != nil || translated || retires) {
			continue
		}
		t.Identity = append(t.Identity, i)
		if !translated && name != languageColumn {
			t.SharedIdentity = append(t.SharedIdentity, i)
		}
	}
}
