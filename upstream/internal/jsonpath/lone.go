package jsonpath

// takesLone reports whether an object here can only be meant as a list of one.
// Where paths also read it as an object, it stays one.
func (s *shape) takesLone() bool {
	return s.mustBe == Array || s.usedAsList && !s.usedAsObject && len(s.fields) == 0
}

// TakesLone reports whether an object that stands for the path's Container is a list of one.
// The schema must be sealed, and the path have a ListPath.
func (s *Schema) TakesLone(p *Path) bool {
	return s.LoneItems && s.containerOf(p).takesLone()
}

// lone keeps an object as an array's only item. An empty one is an empty list.
func (s *scanner) lone(at int, of *shape) int {
	if c, end := token(s.in, at+1); c == '}' && s.in[at] == '{' {
		return end + 1
	}
	return s.value(at, of.items, 0, 0)
}
