package simulator

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const filePath = "/files/hotels"

// packers holds each compression by name. Their options are constant, so making one cannot fail.
var packers = map[string]func(io.Writer) io.WriteCloser{
	"zstd": func(w io.Writer) io.WriteCloser {
		packer, _ := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
		return packer
	},
	"gzip": func(w io.Writer) io.WriteCloser {
		packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		return packer
	},
	"none": func(w io.Writer) io.WriteCloser { return unpacked{w} },
}

type unpacked struct{ io.Writer }

func (unpacked) Close() error { return nil }

type fileKey struct{ language, compression string }

func fileKeyOf(call Call) fileKey {
	return fileKey{cmp.Or(call.Language, "en"), cmp.Or(call.Compression, "zstd")}
}

// fileProblem says why a call names no file, if it does not.
func fileProblem(call Call) string {
	switch {
	case call.badBody:
		return "the body must be a JSON object"
	case !Speaks(call.Language):
		return "unknown language"
	case packers[fileKeyOf(call).compression] == nil:
		return "compression must be zstd, gzip or none"
	}
	return ""
}

// ExpireLinks makes every link given so far answer 403.
func (s *Simulator) ExpireLinks() { s.change(func(c *catalogue) { c.linkEpoch++ }) }

func (c *catalogue) sign(call Call) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, c.APIKey, c.linkEpoch, fileKeyOf(call))))
}

func (c *catalogue) dumpReply(call Call) (status int, body []byte) {
	if problem := fileProblem(call); problem != "" {
		return http.StatusBadRequest, errorBody(problem)
	}
	if call.Endpoint == DumpFile {
		return http.StatusOK, bytes.Clone(c.file(call).content)
	}
	key := fileKeyOf(call)
	query := url.Values{"language": {key.language}, "compression": {key.compression}, "signature": {c.sign(call)}}
	return http.StatusOK, append(appendText(nil, `{"data":{"url":`, call.origin+filePath+"?"+query.Encode()), "}}"...)
}

// dumpFile is a packed file. Its ETag changes only with its content.
type dumpFile struct {
	content []byte
	etag    string
}

func (c *catalogue) file(call Call) dumpFile {
	key := fileKeyOf(call)
	once, _ := c.cache.files.LoadOrStore(key, sync.OnceValue(func() dumpFile {
		var content bytes.Buffer // Writing to it cannot fail.
		packer := packers[key.compression](&content)
		_ = c.writeDump(packer, key.language)
		_ = packer.Close()
		return dumpFile{content.Bytes(), fmt.Sprintf(`"%x"`, sha256.Sum256(content.Bytes()))}
	}))
	return once.(func() dumpFile)()
}

func (f dumpFile) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("ETag", f.etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(f.content))
}
