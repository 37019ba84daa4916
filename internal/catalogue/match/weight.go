package match

// weight is how much a word tells.
func (w *word) weight() float32 {
	switch w.kind {
	case filler:
		return 0.03
	case lodging, street:
		return 0.12
	case marker, facility:
		return 0.4
	case number:
		return 0.7
	default:
		return [...]float32{1, 0.7, 0.5, 0.4, 0.33, 0.27, 0.2}[w.crowd]
	}
}

// overlap is the weight of a phrase's words that the other phrase has, and has not.
type overlap struct{ found, missing float32 }

func (o *overlap) add(w *word, weight float32) {
	found := weight * float32(w.found) / float32(len(w.text))
	o.found += found
	o.missing += weight - found
}

func (o overlap) share() float32 {
	if o.found == 0 {
		return 0
	}
	return o.found / (o.found + o.missing)
}
