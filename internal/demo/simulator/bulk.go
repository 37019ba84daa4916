package simulator

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
)

// bulkCache holds what pages and files need of one catalogue, and is slow to work out.
type bulkCache struct {
	listing sync.Once
	listed  []int32
	files   sync.Map // fileKey to func() dumpFile
}

func (c *catalogue) listedNumbers() []int32 {
	c.cache.listing.Do(func() {
		for number := 1; number <= c.lastNumber(); number++ {
			if c.listed(number) {
				c.cache.listed = append(c.cache.listed, int32(number))
			}
		}
	})
	return c.cache.listed
}

// appendEntry appends a hotel as pages and files hold it.
func (c *catalogue) appendEntry(b []byte, reused *Hotel, number int, language string) []byte {
	if c.brokenEndpoints(number) != 0 {
		return append(appendID(append(b, `{"id":"`...), number), `","error":"the hotel's record cannot be read"}`...)
	}
	return appendWhole(b, c.generate(reused, number, Details|Content).In(language))
}

func (c *catalogue) page(space *workspace, call Call) (status int, body []byte) {
	from, fromErr := strconv.Atoi(call.From)
	to, toErr := strconv.Atoi(call.To)
	if fromErr != nil || toErr != nil || from < 1 || to < from || to-from >= maxPageSize {
		return http.StatusBadRequest, errorBody("from and to count from 1, and must span 1 to 1000 hotels")
	}
	if !Speaks(call.Language) {
		return http.StatusBadRequest, errorBody("unknown language")
	}
	listed := c.listedNumbers()
	b := append(appendInt(space.body[:0], `{"total":`, new(len(listed))), `,"hotels":[`...)
	for i, number := range listed[min(from-1, len(listed)):min(to, len(listed))] {
		if i > 0 {
			b = append(b, ',')
		}
		b = c.appendEntry(b, &space.hotel, int(number), call.Language)
	}
	space.body = append(b, "]}"...)
	return http.StatusOK, space.body
}

// WriteDump streams the listed hotels as plain JSON Lines, in the order of their ids.
func (s *Simulator) WriteDump(w io.Writer, language string) error {
	if !Speaks(language) {
		return fmt.Errorf("the simulator does not speak %q", language)
	}
	return s.catalogue.Load().writeDump(w, language)
}

func (c *catalogue) writeDump(w io.Writer, language string) error {
	buffered := bufio.NewWriterSize(w, 1<<16)
	var space workspace
	for number := 1; number <= c.lastNumber(); number++ {
		if !c.listed(number) {
			continue
		}
		space.body = append(c.appendEntry(space.body[:0], &space.hotel, number, language), '\n')
		if _, err := buffered.Write(space.body); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
