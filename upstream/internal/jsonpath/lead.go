package jsonpath

// Lead returns the names of the members that lead from the root to the path's Container.
// It is false if there is no container, or if anything but names lead there.
func (s *Schema) Lead(p *Path) (names []string, ok bool) {
	for _, step := range p.steps {
		if step.kind != memberStep {
			return names, step.kind == itemsStep
		}
		for name, id := range s.names {
			if id == step.name {
				names = append(names, name)
			}
		}
	}
	return nil, false
}
