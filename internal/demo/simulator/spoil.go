package simulator

// spoilers make the bad nights on which every reply is valid, and its content is wrong.
var spoilers = map[string]func(*Hotel){
	"placeholders": func(h *Hotel) { h.Name, h.Address.Latitude, h.Address.Longitude = "TEST", new(0.0), new(0.0) },
	"images":       func(h *Hotel) { h.Images = h.Images[:len(h.Images)/10] },
	"omissions":    func(h *Hotel) { h.Address, h.Reviews = Address{}, h.Reviews[:0] },
}

func (c *catalogue) spoil(h *Hotel, number int) {
	if c.Spoil != "" && number >= c.SpoilFrom {
		spoilers[c.Spoil](h)
	}
}
